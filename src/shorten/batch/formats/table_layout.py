"""Finding a table's delimiter, its header and the column that --field names."""

import unicodedata
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from shorten.batch.formats.table_rows import TAB, BrokenRow, Row, read_rows
from shorten.batch.lines import Lines
from shorten.batch.pieces import Source
from shorten.errors import ShortenError

SAMPLE_LINES = 200
_LISTED_COLUMNS = 30


class Layout(NamedTuple):
    delimiter: str
    column: int  # from 0
    header_line: int = 0  # 0 when the column is given by number, which needs no header
    width: int | None = None  # the header's number of cells


def find_layout(sample: list[str], source: Source) -> Layout:
    """Raises ShortenError if the first lines have no such column, or do not settle which."""
    field = source.options.field_name
    readings = {each: _rows(sample, each, source.name) for each in _delimiters(sample, source)}
    ranked = sorted(readings, key=lambda each: _evenness(readings[each]), reverse=True)
    delimiter, rows = ranked[0], readings[ranked[0]]
    if not any(line.strip(f"{delimiter} \t\r\n\u3000") for line in sample):
        return Layout(delimiter, 0)
    if field.isdecimal():
        if len(ranked) > 1 and _evenness(rows) == _evenness(readings[ranked[1]]) > 0:
            raise ShortenError(
                f"{source.name}: both {delimiter!r} and {ranked[1]!r} could part the cells;"
                " name one with --delimiter"
            )
        if any(1 <= int(field) <= len(row.cells) for row in rows):
            return Layout(delimiter, int(field) - 1)
    else:
        # The header outranks evenness: commas in the cells of one column are not delimiters.
        headers = {each: row for each in readings if (row := _header(readings[each], field))}
        if headers:
            delimiter = max(headers, key=lambda each: len(headers[each].cells))
            return _named_layout(headers[delimiter], delimiter, source)
    if not rows:  # its quotes are broken, which reading it reports
        return Layout(delimiter, 0)
    header = max(rows, key=_extent)
    found = ", ".join(
        f"{number} {cell[:40]!r}" for number, cell in enumerate(header.cells[:_LISTED_COLUMNS], 1)
    )
    raise ShortenError(
        f"{source.name}:{header.line}: no column {field!r} (the columns are {found});"
        " name one with --field, by header or number"
    )


def _delimiters(sample: list[str], source: Source) -> tuple[str, ...]:
    if source.options.delimiter:
        return (source.options.delimiter,)
    first = sample[0].rstrip("\r\n") if sample else ""
    if first[:-1] == "sep=":  # Excel's way to state it
        return (first[-1],)
    if source.format == "csv":
        return (",", ";", TAB, "|")
    # Only a header can show that a TSV file is parted by something else.
    return (TAB,) if source.options.field_name.isdecimal() else (TAB, ",", ";")


def _rows(sample: list[str], delimiter: str, name: str) -> list[Row]:
    """Those that are not empty. The sample may end inside a cell, and the delimiter be wrong."""
    rows: list[Row] = []
    with suppress(BrokenRow):
        for more, _ in read_rows(iter([Lines(1, sample, 0)]), delimiter, name):
            rows += filter(_extent, more)
    return rows


def _extent(row: Row) -> int:
    """The number of cells up to the last that is filled."""
    return max((number for number, cell in enumerate(row.cells, 1) if cell.strip()), default=0)


def _evenness(rows: list[Row]) -> int:
    """How many rows share one number of cells, above one."""
    return max(Counter(len(row.cells) for row in rows if len(row.cells) > 1).values(), default=0)


def _header(rows: list[Row], field: str) -> Row | None:
    """The first row with the name, if all above it are titles. Otherwise the name is a value."""
    fullest = 0
    for index, row in enumerate(rows):
        # Without the first cell, which holds a title, and is empty over a column of row names.
        filled = sum(bool(cell.strip()) for cell in row.cells[1:])
        is_only_column = not (fullest or filled) and all(
            _extent(below) == 1 for below in rows[index + 1 : index + 2]
        )
        if (filled > fullest or is_only_column) and _columns_named(row, field):
            return row
        fullest = max(fullest, filled)
    return rows[0] if rows and _columns_named(rows[0], field) else None


def _named_layout(header: Row, delimiter: str, source: Source) -> Layout:
    field = source.options.field_name
    column, *others = _columns_named(header, field)
    if others:
        raise ShortenError(
            f"{source.name}:{header.line}: columns {column + 1} and {others[0] + 1} are both named"
            f" {field!r}; give --field a number"
        )
    return Layout(delimiter, column, header.line, len(header.cells))


def _columns_named(row: Row, field: str) -> list[int]:
    exact = [index for index, cell in enumerate(row.cells) if cell == field]
    return exact or [n for n, cell in enumerate(row.cells) if _plain(cell) == _plain(field)]


def _plain(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())
