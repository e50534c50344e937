"""The input formats. Each has a module whose `split` cuts a file's lines into batches.

Parquet has no lines, and a `read` in its place.
"""

import importlib
import os
from collections.abc import Callable, Iterator
from typing import NamedTuple

from shorten.batch.archives import compression_by_name
from shorten.batch.lines import FilePath, Lines
from shorten.batch.pieces import Batch, Format, InputOptions, Source

Splitter = Callable[[Iterator[Lines], Source], Iterator[Batch]]


class Traits(NamedTuple):
    module: str
    suffixes: tuple[str, ...] = ()
    has_fields: bool = False
    keeps_bom: bool = False  # spreadsheets and players tell UTF-8 by it

    def splitter(self) -> Splitter:
        """Imported on demand, so that no format slows the start of another."""
        split: Splitter = importlib.import_module(f"{__name__}.{self.module}").split
        return split


FORMATS: dict[Format, Traits] = {
    "text": Traits("text"),
    "jsonl": Traits("jsonl", (".jsonl", ".ndjson"), has_fields=True),
    "csv": Traits("table", (".csv",), has_fields=True, keeps_bom=True),
    "tsv": Traits("table", (".tsv",), has_fields=True, keeps_bom=True),
    "srt": Traits("subtitles", (".srt",), keeps_bom=True),
    "vtt": Traits("subtitles", (".vtt",), keeps_bom=True),
    "parquet": Traits("parquet", (".parquet",), has_fields=True),
}


def format_of(path: FilePath, options: InputOptions) -> Format:
    name = os.fspath(path).lower()
    if compression_by_name(name):
        name = name.rpartition(".")[0]
    named = (format for format, traits in FORMATS.items() if name.endswith(traits.suffixes))
    return options.format or next(named, "text")
