"""The fields of a JSON Lines record, replaced in place.

The record is never written anew from parsed values, which would round numbers, merge repeated
keys and change the spacing.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from json.encoder import encode_basestring, encode_basestring_ascii
from typing import NamedTuple

from shorten.batch.formats.json_members import Member, inner_members, parse_members
from shorten.batch.formats.paths import first_key, sibling_key
from shorten.batch.pieces import SPAN_FIELDS, BadRecord, Clash, InputOptions, Record
from shorten.batch.views import Marks, marked
from shorten.result import Result

_KINDS = {bool: "a boolean", float: "a number", str: "a string", list: "an array"}

# A field's value, with the index of its article in place of each string.
Shape = int | None | list["Shape"]
# A span of the line, and what replaces it.
Edit = tuple[int, int, str]


class _Copy(NamedTuple):
    """A value that is written again under `key`, with the results of the articles in it."""

    key: str
    source: Member
    articles: range


class JsonRecord(Record):
    def __init__(self, line: str, options: InputOptions) -> None:
        self._line = line
        self._members = parse_members(line)
        self._strings: list[Member] = []
        self._labels: list[str] = []
        self._copies: list[_Copy] = []
        self.texts: list[str] = []
        try:
            self._shapes = {
                field: self._find(self._members, field, _Search(field, output))
                for field, output in options.outputs()
            }
        except RecursionError:
            raise BadRecord("the field is nested too deeply") from None
        if options.side_field is not None:
            self.side = self._side(options.side_field)

    def shortened(self, results: Sequence[Result]) -> str:
        return self._rewritten(list(map(self._spelled, self._strings, results)))

    def marked(self, results: Sequence[Result], marks: Marks) -> str:
        return self._rewritten(
            [f'"{marked(x.source, x.deleted, marks, _escape)}"' for x in results]
        )

    def with_spans(self, results: Sequence[Result]) -> str:
        """`deleted` has the shape of the field, and with several fields is an object of them."""

        def spans(shape: Shape) -> object:
            if isinstance(shape, list):
                return list(map(spans, shape))
            return None if shape is None else results[shape].deleted

        by_field = {field: spans(shape) for field, shape in self._shapes.items()}
        deleted = by_field if len(by_field) > 1 else by_field.popitem()[1]
        misses = sum(len(result.over_budget) for result in results)
        added = json.dumps(
            dict(zip(SPAN_FIELDS, (deleted, misses), strict=True)), ensure_ascii=False
        )
        return self._rewritten(list(map(self._spelled, self._strings, results)), ", " + added[1:-1])

    def check_room_for_spans(self) -> None:
        for member in self._members:
            if member.key in SPAN_FIELDS:
                raise Clash(f"--spans would overwrite the record's field {member.key!r}")

    def line_finder(self, first: int, article: int) -> Callable[[int], int]:
        return lambda offset: first

    def field_of(self, article: int) -> str:
        return self._labels[article]

    def _find(self, members: list[Member], path: str, search: "_Search") -> Shape:
        member, rest = _member_at(members, path, search.field)
        first = len(self.texts)
        shape = self._descend(member, rest, search)
        if rest is None and search.output is not None:
            key = sibling_key(search.output, search.field, member.key)
            if any(each.key == key for each in members):
                raise Clash(f"--output-field would overwrite the record's field {key!r}")
            self._copies.append(_Copy(key, member, range(first, len(self.texts))))
        return shape

    def _descend(self, member: Member, path: str | None, search: "_Search") -> Shape:
        value = member.value
        if isinstance(value, str) and path is None:
            self.texts.append(value)
            self._strings.append(member)
            self._labels.append(search.field + search.indices)
            return len(self.texts) - 1
        if value is None:
            return None
        if isinstance(value, list):
            return [
                self._descend(item, path, search._replace(indices=f"{search.indices}[{index}]"))
                for index, item in enumerate(inner_members(self._line, member))
            ]
        if isinstance(value, dict) and path is not None:
            return self._find(inner_members(self._line, member), path, search)
        kind = _KINDS.get(type(value), "an object")
        if path is None:
            raise BadRecord(f"the field {search.field + search.indices!r} is {kind}, not a string")
        outer = search.field.removesuffix(f".{path}") + search.indices
        raise BadRecord(f"no field {search.field!r}, since {outer!r} is {kind}")

    def _side(self, field: str) -> str | None:
        member, rest = _member_at(self._members, field, field)
        while rest is not None and isinstance(member.value, dict):
            member, rest = _member_at(inner_members(self._line, member), rest, field)
        if member.value is None or (rest is None and isinstance(member.value, str)):
            return member.value
        raise BadRecord(f"the field {field!r} is not a string")

    def _spelled(self, string: Member, result: Result) -> str:
        """A JSON literal in the field's own style: \\u escapes only if it was all ASCII."""
        literal, text = self._line[string.start : string.end], result.text
        if not result.deleted:
            return literal
        return encode_basestring_ascii(text) if literal.isascii() else encode_basestring(text)

    def _rewritten(self, literals: list[str], more: str = "") -> str:
        """The line with these literals for its articles, and `more` after its last field."""
        line = self._line
        edits = [(x.start, x.end, new) for x, new in zip(self._strings, literals, strict=True)]
        if self._copies:
            edits = [self._copied(copy, edits) for copy in self._copies]
        last = self._members[-1].end
        return _edited(
            line, int(line[0] == "\ufeff"), len(line), [*sorted(edits), (last, last, more)]
        )

    def _copied(self, copy: _Copy, edits: list[Edit]) -> Edit:
        _, _, start, end = copy.source
        value = _edited(self._line, start, end, (edits[index] for index in copy.articles))
        return end, end, f", {encode_basestring(copy.key)}: {value}"


class _Search(NamedTuple):
    """One --field, its --output-field, and the array items entered so far, such as `[2]`."""

    field: str
    output: str | None
    indices: str = ""


def _member_at(members: list[Member], path: str, field: str) -> tuple[Member, str | None]:
    """The member that the path starts with, and the rest of the path."""
    keys = [member.key for member in members]
    if (step := first_key(path, keys)) is None:
        holder = "the record" if path == field else repr(field.removesuffix(f".{path}"))
        listed = ", ".join(repr(key[:40]) for key in keys[:10]) or "no fields"
        raise BadRecord(f"no field {field!r} ({holder} has {listed}); name one with --field")
    key, rest = step
    if keys.count(key) > 1:
        raise BadRecord(f"the field {key!r} appears {keys.count(key)} times")
    return members[keys.index(key)], rest


def _edited(line: str, start: int, end: int, edits: Iterable[Edit]) -> str:
    parts: list[str] = []
    for first, last, text in edits:
        parts += (line[start:first], text)
        start = last
    return "".join([*parts, line[start:end]])


def _escape(text: str) -> str:
    """Text as it stands between JSON's quotes."""
    return encode_basestring(text)[1:-1]
