"""A table's lines as rows. A row keeps its own text, so that it can be written back as it was."""

import csv
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from shorten.batch.lines import MAX_RECORD_CHARS, Lines, record_too_long
from shorten.errors import ShortenError

TAB = "\t"

csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARS))


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str]


class BrokenRow(ShortenError):
    """Quotes that do not pair, which leave no telling where the row ends."""


def parse_row(lines: Iterator[str], delimiter: str) -> list[str] | None:
    """The cells of the next row, or None if its quotes are not CSV's."""
    try:
        return next(csv.reader(lines, delimiter=delimiter, strict=True), [])
    except csv.Error:
        return None


def unquoted_cells(line: str) -> list[str]:
    """TSV from a database knows no quoting, so its cells may start with a quotation mark."""
    return line.rstrip("\r\n").split(TAB)


def read_rows(
    groups: Iterator[Lines], delimiter: str, name: str
) -> Iterator[tuple[list[Row], int]]:
    """The rows that have arrived, and the position in the stored file."""
    waiting: deque[str] = deque()
    taken: list[str] = []
    rows: list[Row] = []
    number, position, has_read = 1, 0, False

    def refill() -> bool:
        nonlocal position, has_read
        if not waiting and (group := next(groups, None)):
            waiting.extend(group.texts)
            position, has_read = group.position, bool(taken)
        return bool(waiting)

    def lines() -> Iterator[str]:
        chars = 0
        while chars <= MAX_RECORD_CHARS and refill():
            taken.append(waiting.popleft())
            chars += len(taken[-1])
            yield taken[-1]
        if chars > MAX_RECORD_CHARS and delimiter != TAB:
            raise record_too_long(name, number, "row, or its unclosed quote,")

    while refill():
        cells = parse_row(lines(), delimiter)
        if cells is None:
            if delimiter != TAB:
                yield rows, position
                raise BrokenRow(
                    f"{name}:{number}: broken CSV: a quoted cell must end in a quote, and a quote"
                    ' inside it is written ""'
                )
            waiting.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells = unquoted_cells(taken[0])
        rows.append(Row(number, "".join(taken), cells))
        number += len(taken)
        taken.clear()
        if has_read or not waiting:
            yield rows, position
            rows, has_read = [], False
