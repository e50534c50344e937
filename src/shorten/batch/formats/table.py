"""CSV and TSV: each row under the header is a record."""

import functools
import itertools
from collections.abc import Iterator

from shorten.batch.formats.table_layout import SAMPLE_LINES, find_layout
from shorten.batch.formats.table_record import TableRow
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
    parse = functools.partial(TableRow, layout=layout)
    for rows, position in read_rows(itertools.chain(start, groups), layout.delimiter, source.name):
        pieces = []
        for line, text, cells in rows:
            if line == layout.header_line and layout.adds_columns:
                text = parse(text).extended(source.options.output_fields)
            # A new column is added to empty rows too, so that the table stays even.
            is_record = bool(cells) if layout.adds_columns else any(cells[min(layout.columns) :])
            pieces.append((line, text, line > layout.header_line and is_record))
        yield Batch(source.name, pieces, parse, position)
