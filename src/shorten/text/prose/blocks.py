"""Find what may span lines and holds no prose: code blocks, comments and block-level tags."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from shorten.spans import Span
from shorten.text.patterns import deferred

# Only the last run of each length in a line can fail to close, so this stays linear.
CODE_SPAN = r"(?<![`\\])(?P<ticks>`{1,3})(?!`)[^\r\n]+?(?<!`)(?P=ticks)(?!`)"
ATTRIBUTES = r"""(?:[\s.](?:"[^"<]*"|'[^'<]*'|[^<>"']){0,2000}|/)?"""
LINE_START = r"(?<![^\r\n\ufeff])"

_BLOCK_TAGS = (
    "address|article|aside|blockquote|body|br|button|caption|center|col|colgroup|dd|details|div"
    "|dl|doc|dt|fieldset|figcaption|figure|footer|form|h[1-6]|head|header|hr|html|iframe|legend"
    "|li|link|main|meta|nav|ol|option|p|section|select|summary|table|tbody|td|tfoot|th|thead"
    "|title|tr|ul"
)
_OPENING = deferred(
    rf"{LINE_START}(?:[ \t>]|[-*+] |[0-9]{{1,3}}\. ){{0,40}}"
    r"(?P<fence>`{3,}(?![^\r\n]{0,200}`)|~{3,}(?![^\r\n]{0,200}~)|\$\$(?=[ \t]*[\r\n]))"
    rf"|{CODE_SPAN}"
    r"|(?P<comment><!--)"
    rf"|<(?P<raw>script|style|pre|textarea|svg){ATTRIBUTES}>"
    rf"|(?P<wall></?(?:{_BLOCK_TAGS}){ATTRIBUTES}>|<[!?][a-z][^<>]*>)"
    rf"|(?P<tag><[a-z][a-z0-9:-]*{ATTRIBUTES}>)",
    re.IGNORECASE,
)
FRONT_MATTER_KEY = r"""["']?[\w-]+["']? ?[:=]"""
FRONT_MATTER_LINES = 200
_FRONT_MATTER = deferred(
    rf"\ufeff?(---|\+\+\+)\r?\n(?={FRONT_MATTER_KEY})"
    rf"(?:[^\n]*\n){{1,{FRONT_MATTER_LINES}}}?\1(?![^\r\n])"
)
_LIST_OR_TAG = deferred(r'\s*(?:[-*+]\s|[0-9]{1,3}[.)]\s|[<{\["])')


class Block(NamedTuple):
    """One that the text does not close runs to its end, and `awaits` what would close it."""

    start: int
    end: int
    awaits: re.Pattern[str] | None = None


class IndentedCode:
    """Indentation after a blank line is code, but under a list item or a tag it shows nesting."""

    def __init__(self) -> None:
        self.may_nest = False
        self._is_open = False

    def holds(self, line: str, follows_blank: bool) -> bool:
        """Call it for every line that is not blank, in order."""
        if not line.startswith(("    ", "\t")):
            self._is_open = False
            self.may_nest = bool(_LIST_OR_TAG.match(line)) or (self.may_nest and line[0] == " ")
        elif follows_blank and not self.may_nest:
            self._is_open = True
        return self._is_open


def block_spans(text: str) -> Iterator[Span]:
    """In order and without overlap."""
    position = 0
    if text.startswith(("---", "+++", "\ufeff")) and (front_matter := _FRONT_MATTER.match(text)):
        position = front_matter.end()
        yield 0, position
    for start, end, _ in scan_blocks(text, position):
        yield start, end


def scan_blocks(text: str, position: int) -> Iterator[Block]:
    if not any(sign in text for sign in ("<", "```", "~~~", "$$")):
        return
    unclosed: set[re.Pattern[str]] = set()
    while match := _OPENING.search(text, position):
        start, position = match.span()
        if closer := _closer(match):
            if found := None if closer in unclosed else closer.search(text, position):
                position = found.end()
            elif match["fence"] or _stands_apart(text, start, position):
                yield Block(start, len(text), closer)
                return
            else:
                unclosed.add(closer)
        elif not match["wall"] and not (match["tag"] and "\n" in match["tag"]):
            continue
        yield Block(start, position)


def _closer(opening: re.Match[str]) -> re.Pattern[str] | None:
    if fence := opening["fence"]:
        marks = rf"{re.escape(fence[0])}{{{len(fence)},}}"
        return re.compile(rf"{LINE_START}[ \t>]*{marks}[ \t]*(?![^\r\n])")
    if opening["raw"]:
        return re.compile(rf"</{opening['raw'].lower()}\s*>", re.IGNORECASE)
    return re.compile("-->") if opening["comment"] else None


def _stands_apart(text: str, start: int, end: int) -> bool:
    """In mid-sentence, a tag is more likely talked about than opened."""
    before = text[max(0, start - 40) : start].rstrip(" \t")[-1:]
    return before in "\r\n>。" or text[end : end + 1] in ("\r", "\n")
