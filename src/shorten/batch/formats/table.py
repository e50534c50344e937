"""CSV and TSV: each row under the header is a record."""

import functools
import itertools
from collections.abc import Iterator

from shorten.batch.formats.table_layout import SAMPLE_LINES, find_layout
from shorten.batch.formats.table_record import Cell
from shorten.batch.formats.table_rows import read_rows
from shorten.batch.lines import Lines
from shorten.batch.pieces import Batch, Source


def split(groups: Iterator[Lines], source: Source) -> Iterator[Batch]:
    start: list[Lines] = []
    sample: list[str] = []
    for group in groups:
        start.append(group)
        sample += group.texts
        if len(sample) >= SAMPLE_LINES:
            break
    layout = find_layout(sample[:SAMPLE_LINES], source)
    parse = functools.partial(Cell, layout=layout)
    for rows, position in read_rows(itertools.chain(start, groups), layout.delimiter, source.name):
        pieces = [
            # Spreadsheets leave out a row's last cells when they are empty.
            (line, text, line > layout.header_line and any(cells[layout.column :]))
            for line, text, cells in rows
        ]
        yield Batch(source.name, pieces, parse, position)
