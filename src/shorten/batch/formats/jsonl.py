"""JSON Lines: each line that is not blank is a record."""

import functools
from collections.abc import Iterator

from shorten.batch.formats.json_record import JsonRecord
from shorten.batch.lines import BOM, Lines
from shorten.batch.pieces import Batch, Source


def split(groups: Iterator[Lines], source: Source) -> Iterator[Batch]:
    parse = functools.partial(JsonRecord, options=source.options)
    for group in groups:
        pieces = [(n, text, bool(text.lstrip(BOM).strip())) for n, text in group.numbered()]
        yield Batch(source.name, pieces, parse, group.position)
