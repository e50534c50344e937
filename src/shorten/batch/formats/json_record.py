"""One field of a JSON Lines record, replaced in place.

The record is never written anew from parsed values, which would round numbers, merge repeated
keys and change the spacing.
"""

import json
import re
from collections.abc import Callable, Mapping
from json.encoder import encode_basestring, encode_basestring_ascii
from typing import NamedTuple

from shorten.batch.pieces import BadRecord, Record
from shorten.batch.views import Marks, marked
from shorten.result import Result

# Numbers are only stepped over, and int() refuses very long ones.
_decode_at = json.JSONDecoder(parse_int=float).raw_decode
_OPENING = re.compile(r"\ufeff?[ \t]*\{[ \t]*")  # `cat` leaves later files' BOMs in the stream
_COLON = re.compile(r"[ \t]*:[ \t]*")
_COMMA = re.compile(r'[ \t]*,[ \t]*(?=")')
_CLOSING = re.compile(r"[ \t]*\}[ \t\r\n]*\Z")
_KINDS = {type(None): "null", bool: "a boolean", float: "a number", list: "an array"}


class Member(NamedTuple):
    """A key, its value, and the value's place in the line."""

    key: str
    value: object
    start: int
    end: int


class JsonRecord(Record):
    def __init__(self, line: str, members: list[Member], field: Member, text: str) -> None:
        self.line = line
        self.members = members
        self.field = field
        self.text = text

    def shortened(self, result: Result) -> str:
        return self.rewritten(self.spell(result.text), {})

    def marked(self, result: Result, marks: Marks) -> str:
        return self.rewritten(f'"{marked(self.text, result.deleted, marks, _escape)}"', {})

    def line_finder(self, first: int) -> Callable[[int], int]:
        return lambda offset: first

    def spell(self, text: str) -> str:
        """A JSON literal in the field's own style: \\u escapes only if it was all ASCII."""
        literal = self.line[self.field.start : self.field.end]
        if text == self.text:
            return literal
        return encode_basestring_ascii(text) if literal.isascii() else encode_basestring(text)

    def rewritten(self, literal: str, added: Mapping[str, object]) -> str:
        """The line with another literal in the field, and further fields at its end."""
        line, last = self.line, self.members[-1].end
        more = ", " + json.dumps(added)[1:-1] if added else ""
        before = line[: self.field.start].removeprefix("\ufeff")
        return before + literal + line[self.field.end : last] + more + line[last:]


def _escape(text: str) -> str:
    """Text as it stands between JSON's quotes."""
    return encode_basestring(text)[1:-1]


def parse_record(line: str, field: str) -> JsonRecord:
    members = parse_members(line)
    found = [member for member in members if member.key == field]
    if not found:
        keys = ", ".join(repr(member.key[:40]) for member in members[:10]) or "no fields"
        raise BadRecord(f"no field {field!r} (the record has {keys}); name one with --field")
    if len(found) > 1:
        raise BadRecord(f"the field {field!r} appears {len(found)} times")
    value = found[0].value
    if not isinstance(value, str):
        kind = _KINDS.get(type(value), "an object")
        raise BadRecord(f"the field {field!r} is {kind}, not a string")
    return JsonRecord(line, members, found[0], value)


def parse_members(line: str) -> list[Member]:
    """The top-level members of the JSON object that fills the line."""
    opening = _OPENING.match(line)
    if not opening:
        raise BadRecord("not a JSON object; JSON Lines has one whole object on each line")
    members: list[Member] = []
    position = opening.end()
    try:
        while not _CLOSING.match(line, position):
            if members:
                position = _expect(_COMMA, "',' and a key, or the final '}'", line, position)
            if not line.startswith('"', position):
                raise json.JSONDecodeError("Expecting a key in double quotes", line, position)
            key, position = _decode_at(line, position)
            start = _expect(_COLON, "':'", line, position)
            value, position = _decode_at(line, start)
            members.append(Member(key, value, start, position))
    except json.JSONDecodeError as error:
        if not line[error.pos :].strip():
            cause = "the line ends inside the object; JSON Lines has one whole object on each line"
        else:
            cause = f"{error.msg.removesuffix(' at')} at column {error.pos + 1}"
        raise BadRecord(f"broken JSON: {cause}") from None
    except RecursionError:
        raise BadRecord("broken JSON: nested too deeply") from None
    return members


def _expect(pattern: re.Pattern[str], what: str, line: str, position: int) -> int:
    if match := pattern.match(line, position):
        return match.end()
    raise json.JSONDecodeError(f"Expecting {what}", line, position)
