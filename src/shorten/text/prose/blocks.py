"""Find what may span lines and holds no prose: code blocks, comments and block-level tags."""

import re
from collections.abc import Iterator

from shorten.result import Span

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
_OPENING = re.compile(
    rf"{LINE_START}(?:[ \t>]|[-*+] |[0-9]{{1,3}}\. ){{0,40}}"
    r"(?P<fence>`{3,}(?![^\r\n]{0,200}`)|~{3,}(?![^\r\n]{0,200}~)|\$\$(?=[ \t]*[\r\n]))"
    rf"|{CODE_SPAN}"
    r"|(?P<comment><!--)"
    rf"|<(?P<raw>script|style|pre|textarea|svg){ATTRIBUTES}>"
    rf"|(?P<wall></?(?:{_BLOCK_TAGS}){ATTRIBUTES}>|<[!?][a-z][^<>]*>)"
    rf"|(?P<tag><[a-z][a-z0-9:-]*{ATTRIBUTES}>)",
    re.IGNORECASE,
)
_FENCE_LINE = re.compile(r"[\r\n][ \t>]*(`{3,}|~{3,}|\$\$)[ \t]*(?![^\r\n])")
_FRONT_MATTER = re.compile(
    r"\ufeff?(---|\+\+\+)\r?\n(?=[\w-]+ ?[:=])(?:[^\n]*\n){1,200}?\1(?![^\r\n])"
)


def block_spans(text: str) -> Iterator[Span]:
    """In order and without overlap. A fence that is never closed runs to the end."""
    position = 0
    if front_matter := _FRONT_MATTER.match(text):
        position = front_matter.end()
        yield 0, position
    unclosed: set[str] = set()
    while match := _OPENING.search(text, position):
        start, position = match.span()
        if match["fence"]:
            position = _fence_end(text, position, match["fence"])
        elif match["comment"] or match["raw"]:
            closer = "-->" if match["comment"] else rf"</{match['raw'].lower()}\s*>"
            found = None if closer in unclosed else re.compile(closer, re.I).search(text, position)
            if found:
                position = found.end()
            else:
                unclosed.add(closer)
                # In mid-line, the tag is more likely talked about than opened.
                if text[max(0, start - 40) : start].rstrip(" \t")[-1:] in "\r\n>":
                    position = len(text)
        elif not match["wall"] and not (match["tag"] and "\n" in match["tag"]):
            continue
        yield start, position


def _fence_end(text: str, position: int, fence: str) -> int:
    for match in _FENCE_LINE.finditer(text, position):
        if match[1].startswith(fence):
            return match.end()
    return len(text)
