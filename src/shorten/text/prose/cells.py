"""Split a row of a table, or a line of data, into the cells that may hold prose."""

import re
from collections.abc import Iterator

from shorten.spans import Span
from shorten.text.patterns import deferred
from shorten.text.prose.blocks import CODE_SPAN

_STRING = deferred(r'"((?:[^"\\]|\\.|"")*)("|\\?\Z)')
_HIRAGANA = deferred("[ぁ-ゖ]")
_QUOTED_FIELD = deferred(r'(?:\A\s*|[,;:\[{] ?)"')
_PIPE_ROW = deferred(r"\A[\s>]*\||\|\s*\Z| \| |。\||\A[!-Z^_a-{]{1,40}\|")
# Not the comma of 1,000人 or of 2,3日, nor one that a space follows, as in running text.
_COMMA = r"(?!(?<=[0-9]),[0-9]{1,3}(?:,[0-9]{3}){0,6}(?:\.[0-9]+)?[^ -~])[,;](?! )"
_FIRST_CELL = deferred(rf"[^ぁ-ゖ、。(（「<&`\[]{{0,80}}?{_COMMA}")
# It begins with a literal, so that a search skips the rest.
_LATER_CELL = deferred(r",(?:(?<=[。！？],)|(?<![0-9],)[ -+\--~]{1,80}(?<![.)>`*])\Z)")
_TABS = deferred(r"(?P<border>\t)")
_PIPES = deferred(rf"{CODE_SPAN}|\\.|\[\[[^\[\]]*\]\]|(?P<border>[|\t])")
_COMMAS = deferred(r'(?<![^,;])"(?:[^"]|"")*"|&#?\w{1,10};|(?P<border>[,;])')


def cell_spans(line: str) -> list[Span] | None:
    """The cells, without their borders and quotes. None for a line that is not a row."""
    if "\t" in line.lstrip():
        return list(_between(_TABS, line))
    if "|" in line and _PIPE_ROW.search(line):
        cells = list(_between(_PIPES, line))
        if len(cells) > 1:
            return cells
    if '"' in line and _QUOTED_FIELD.search(line) and not _HIRAGANA.search(_STRING.sub("", line)):
        return [match.span(1) for match in _STRING.finditer(line)]
    if ("," in line or ";" in line) and (_FIRST_CELL.match(line) or _LATER_CELL.search(line)):
        return list(_between(_COMMAS, line))
    return None


def _between(borders: re.Pattern[str], line: str) -> Iterator[Span]:
    start = 0
    for end in [*(m.start() for m in borders.finditer(line) if m["border"]), len(line)]:
        is_quoted = end - start > 1 and line[start] == line[end - 1] == '"'
        yield (start + 1, end - 1) if is_quoted else (start, end)
        start = end + 1
