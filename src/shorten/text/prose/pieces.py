"""Cut a text into the stretches that may hold prose: lines and cells, less their prefixes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from shorten.result import Span
from shorten.text.prose.blocks import block_spans
from shorten.text.prose.cells import cell_spans
from shorten.text.prose.prefixes import prefix_end

_LINE = re.compile(r"[^\r\n]+")
_LIST_OR_TAG = re.compile(r'\s*(?:[-*+]\s|[0-9]{1,3}[.)]\s|[<{\["])')
_BLANK_LINE_ABOVE = re.compile(r"(?:\n[ \t]*\r?\n|\r\r)\Z")
_HEADING = re.compile(r"[\s>]*(?:#|=|[■◆●▼【])")
_HEADING_TAIL = re.compile(r" (?:\{#[^{}]*\}|#+|=+)\Z")
# A passage, or a single line, may hold code without the fence around it.
_NOT_PROSE = re.compile(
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
    for start, end in _lines(text):
        line = text[start:end]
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
    return pieces


def _lines(text: str) -> Iterator[Span]:
    """What the blocks leave of each line, without indented code."""
    position = 0
    in_code = may_nest = False
    for block_start, block_end in [*block_spans(text), (len(text), len(text))]:
        for match in _LINE.finditer(text, position, block_start):
            start, line = match.start(), match[0]
            if line.isspace():
                continue
            if not line.startswith(("    ", "\t")):
                in_code = False
                may_nest = _LIST_OR_TAG.match(line) is not None or (may_nest and line[0] == " ")
            elif not may_nest and _BLANK_LINE_ABOVE.search(text, max(0, start - 20), start):
                in_code = True
            if not in_code:
                yield match.span()
        # Under a list item or a tag, indentation only shows nesting.
        may_nest = may_nest or text[block_end - 1 : block_end] == ">"
        position = block_end
