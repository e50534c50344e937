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
    fields: tuple[str, ...]
    columns: tuple[int, ...]  # one for each field, from 0
    header_line: int = 0  # 0 when every column is given by number, which needs no header
    width: int = 0  # the header's number of cells
    adds_columns: bool = False
    side_column: int | None = None


def find_layout(sample: list[str], source: Source) -> Layout:
    """Raises ShortenError if the first lines have no such columns, or do not settle which."""
    options = source.options
    wanted = [*options.field_names, *filter(None, [options.side_field])]
    name = next((field for field in wanted if not field.isdecimal()), None)
    delimiters = _delimiters(sample, source, has_header=name is not None)
    readings = {each: _rows(sample, each, source.name) for each in delimiters}
    delimiter, header = _delimiter_and_header(readings, name, source.name)
    rows = readings[delimiter]
    if not rows:  # it is empty, or its quotes are broken, which reading it reports
        return Layout(delimiter, options.field_names[:1], (0,))
    columns = [_column(field, header, rows, source.name) for field in wanted]
    side_column = columns.pop() if options.side_field else None
    if len(set(columns)) < len(columns):
        raise ShortenError(f"{source.name}: --field names one column twice")
    if options.output_fields:
        _check_room(header, source)
    line, width = (header.line, len(header.cells)) if header else (0, 0)
    adds_columns = bool(options.output_fields)
    return Layout(
        delimiter, options.field_names, tuple(columns), line, width, adds_columns, side_column
    )


def _delimiter_and_header(
    readings: dict[str, list[Row]], name: str | None, file: str
) -> tuple[str, Row | None]:
    best, *others = sorted(readings, key=lambda each: _evenness(readings[each]), reverse=True)
    if name is not None:
        # The header outranks evenness: commas in the cells of one column are not delimiters.
        headers = {each: row for each in readings if (row := _header(readings[each], name))}
        best = max(headers, key=lambda each: len(headers[each].cells), default=best)
        return best, headers.get(best)
    if (
        others
        and readings[best]
        and _evenness(readings[best]) == _evenness(readings[others[0]]) > 0
    ):
        raise ShortenError(
            f"{file}: both {best!r} and {others[0]!r} could part the cells;"
            " name one with --delimiter"
        )
    return best, None


def _column(field: str, header: Row | None, rows: list[Row], file: str) -> int:
    if field.isdecimal():
        if any(1 <= int(field) <= len(row.cells) for row in ([header] if header else rows)):
            return int(field) - 1
    elif header and (named := _columns_named(header, field)):
        if len(named) > 1:
            raise ShortenError(
                f"{file}:{header.line}: columns {named[0] + 1} and {named[1] + 1} are both named"
                f" {field!r}; give --field a number"
            )
        return named[0]
    header = header or max(rows, key=_extent)
    found = ", ".join(
        f"{number} {cell[:40]!r}" for number, cell in enumerate(header.cells[:_LISTED_COLUMNS], 1)
    )
    raise ShortenError(
        f"{file}:{header.line}: no column {field!r} (the columns are {found});"
        " name one with --field, by header or number"
    )


def _check_room(header: Row | None, source: Source) -> None:
    if header is None:
        raise ShortenError(f"{source.name}: --output-field needs a header; give --field its name")
    for name in source.options.output_fields:
        if _columns_named(header, name):
            raise ShortenError(
                f"{source.name}:{header.line}: --output-field would repeat the column {name!r}"
            )


def _delimiters(sample: list[str], source: Source, has_header: bool) -> tuple[str, ...]:
    if source.options.delimiter:
        return (source.options.delimiter,)
    first = sample[0].rstrip("\r\n") if sample else ""
    if first[:-1] == "sep=":  # Excel's way to state it
        return (first[-1],)
    if source.format == "csv":
        return (",", ";", TAB, "|")
    # Only a header can show that a TSV file is parted by something else.
    return (TAB, ",", ";") if has_header else (TAB,)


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


def _columns_named(row: Row, field: str) -> list[int]:
    exact = [index for index, cell in enumerate(row.cells) if cell == field]
    return exact or [n for n, cell in enumerate(row.cells) if _plain(cell) == _plain(field)]


def _plain(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())
