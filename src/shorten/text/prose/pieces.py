"""Cut a text into the stretches that may hold prose: lines and cells, less their prefixes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from shorten.spans import Span
from shorten.text.brackets import CLOSERS
from shorten.text.patterns import deferred
from shorten.text.prose.blocks import IndentedCode, block_spans
from shorten.text.prose.cells import cell_spans
from shorten.text.prose.prefixes import prefix_end
from shorten.text.sentences import ends_in_closing_punctuation

_NEARBY_LINES = 6

_LINE = deferred(r"[^\r\n]+")
_BLANK_LINE_ABOVE = deferred(r"(?:\n[ \t]*\r?\n|\r\r)\Z")
_SURE_STRUCTURE = deferred(r"\A(?:[\s>#○●■◆※【]|[-*+] |[0-9]{1,3}[.)] )|[\t|]")
_HEADING = deferred(r"[\s>]*(?:#|=|[■◆●▼【])")
_HEADING_TAIL = deferred(r" (?:\{#[^{}]*\}|#+|=+)\Z")
# A passage, or a single line, may hold code without the fence around it.
_NOT_PROSE = deferred(
    r"""\s*(?:
        // | /\* | \$\ [a-z./] | >>>\ [a-z] | \#!
        | \[[^\[\]^]{1,200}\]:\s*<?(?:https?:|[./\#])  # a link's definition
        | (?:[a-z]{2,8}\ ){0,3}[A-Za-z_$][A-Za-z0-9_$.\[\]]{0,80}
          (?: \([ -~]{0,200}["'`][^"'`]*["'`][^ぁ-ゖ]*\Z
            | \([ -~]{0,200}\);?\ +(?:\#|//)
            | \ [-+:]?=\ [!-~] )
        | [!-~][ -~]{0,200}[;{]\ +(?://|/\*|\#)
        | (?:return|throw|raise|echo|print|puts)\ ["'`a-z]
    )""",
    re.VERBOSE,
)


class Piece(NamedTuple):
    """`line_start` is before the prefix. A heading or a cell `stands_alone`: it is not wrapped."""

    start: int
    end: int
    line_start: int
    stands_alone: bool


def find_pieces(text: str) -> list[Piece]:
    """In order, each without the whitespace around it."""
    pieces = []
    lines = list(_lines(text))
    is_bare = False
    for index, (start, end) in enumerate(lines):
        line = text[start:end]
        if is_bare and _runs_on(text, lines, index):
            # What starts the line is there by chance, however like a label or a row it looks.
            pieces.append(Piece(start, start + len(line.rstrip()), start, False))
            continue
        is_bare = False
        if _NOT_PROSE.match(line):
            continue
        cells = None if line.startswith("Dialogue:") else cell_spans(line)
        is_heading = _HEADING.match(line) is not None
        if is_heading and cells is None and (tail := _HEADING_TAIL.search(line.rstrip())):
            line = line[: tail.start()]
        for first, last in [(0, len(line))] if cells is None else cells:
            first = prefix_end(line, first, last)
            last = first + len(line[first:last].rstrip())
            if first < last:
                stands_alone = is_heading or cells is not None
                pieces.append(Piece(start + first, start + last, start, stands_alone))
                is_bare = not stands_alone and not line[:first].strip()
    return pieces


def _runs_on(text: str, lines: list[Span], index: int) -> bool:
    """Whether the line above breaks off at the exact width that a filled paragraph has."""
    (start, end), (first, last) = lines[index], lines[index - 1]
    above, line = text[first:last], text[start:end]
    if text[last:start] not in ("\n", "\r\n") or _SURE_STRUCTURE.search(line):
        return False
    if ends_in_closing_punctuation(above.rstrip(CLOSERS + " ")) or above[-1] in ":：":
        return False
    neighbours = [line, text[slice(*lines[index - 2])]] if index > 1 else [line]
    if not any(is_same_width(above, each) for each in neighbours):
        return False
    nearby = lines[max(0, index - _NEARBY_LINES) : index + _NEARBY_LINES]
    return any(text.find("。", a, b - 1) >= 0 for a, b in nearby)


def columns(line: str) -> int:
    return 2 * len(line) - len(line.encode("ascii", "ignore"))


def is_same_width(one: str, other: str) -> bool:
    """Text is wrapped either by characters or by columns, of which most characters take two."""
    return len(one) == len(other) or abs(columns(one) - columns(other)) <= 1


def _lines(text: str) -> Iterator[Span]:
    """What the blocks leave of each line, without indented code."""
    position = 0
    code = IndentedCode()
    for block_start, block_end in [*block_spans(text), (len(text), len(text))]:
        for match in _LINE.finditer(text, position, block_start):
            start, line = match.start(), match[0]
            if line.isspace():
                continue
            follows_blank = start > 0 and _BLANK_LINE_ABOVE.search(text, max(0, start - 20), start)
            if not code.holds(line, bool(follows_blank)):
                yield match.span()
        code.may_nest = code.may_nest or text[block_end - 1 : block_end] == ">"
        position = block_end
