"""Parquet output: the input's rows, read a second time, with the shortened fields put in.

So the other columns, which may be images, never travel to a worker and back.
"""

import io
import json
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from shorten.batch.formats.parquet import opened, row_batches

# isort: split
import pyarrow as pa
import pyarrow.parquet as pq

from shorten.batch.formats.parquet_columns import holder_of, keys_of, with_values
from shorten.batch.formats.paths import sibling_key
from shorten.batch.pieces import SPAN_FIELDS, InputOptions
from shorten.errors import ShortenError

Write = Callable[[bytes], None]

_ROW_GROUP_BYTES = 32 << 20
# Metadata names codecs differently from the writer.
_CODECS = {"UNCOMPRESSED": "NONE", "LZ4_RAW": "LZ4"}


@contextmanager
def as_parquet(
    write: Write, inputs: Sequence[str], options: InputOptions, has_spans: bool
) -> Iterator[Write]:
    """Gives a function that takes the rows' JSON records. A failed run writes no footer."""
    with opened(inputs[0]) as first:
        schema, storage = first.schema_arrow, _storage(first)
    for path in inputs[1:]:
        with opened(path) as other:
            if not other.schema_arrow.equals(schema):
                raise ShortenError(f"{path} and {inputs[0]} have different schemas; use --out-dir")
    merger = _Merger(schema, options, has_spans, inputs[0])
    sink = _Sink(write)
    with (
        closing(_all_rows(inputs)) as batches,
        pq.ParquetWriter(sink, merger.schema, **storage) as writer,
    ):
        output = _RowGroups(writer, merger, batches)
        try:
            yield output.add
            output.finish()
        except BaseException:
            sink.is_abandoned = True
            raise


def _all_rows(inputs: Sequence[str]) -> Generator[pa.StructArray, None, None]:
    for path in inputs:
        with opened(path) as file:
            yield from row_batches(file, path)


def _storage(file: pq.ParquetFile) -> dict[str, object]:
    """The input's codec, and Spark's kind of timestamp if it has that."""
    metadata = file.metadata
    codec = metadata.row_group(0).column(0).compression if metadata.num_row_groups else "SNAPPY"
    kinds = [file.schema.column(index).physical_type for index in range(metadata.num_columns)]
    return {
        "compression": _CODECS.get(codec, codec),
        "use_deprecated_int96_timestamps": "INT96" in kinds,
    }


class _Merger:
    def __init__(
        self, schema: pa.Schema, options: InputOptions, has_spans: bool, name: str
    ) -> None:
        self._fields: list[tuple[str, list[str], str | None]] = []
        spans = {}
        for field, output in options.outputs():
            keys = keys_of(field, schema, name)
            holder, depth = holder_of(pa.struct(schema), keys)
            beside = None if output is None else sibling_key(output, field, keys[-1])
            if beside in [child.name for child in holder]:
                raise ShortenError(f"{name}: --output-field would overwrite the column {beside!r}")
            self._fields.append((field, keys, beside))
            spans[field] = pa.int64()
            for _ in range(depth + 2):
                spans[field] = pa.list_(spans[field])
        deleted = pa.struct(spans) if len(spans) > 1 else spans.popitem()[1]
        self._added = list(map(pa.field, SPAN_FIELDS, (deleted, pa.int64()))) if has_spans else []
        for added in self._added:
            if added.name in schema.names:
                raise ShortenError(f"{name}: --spans would overwrite the column {added.name!r}")
        empty = self.merged(pa.array([], pa.struct(schema)), [])
        self.schema = empty.schema.with_metadata(schema.metadata or {})

    def merged(self, rows: pa.StructArray, records: list[Any]) -> pa.RecordBatch:
        for field, keys, beside in self._fields:
            rows = with_values(rows, keys, [record[field] for record in records], beside)
        batch = pa.RecordBatch.from_struct_array(rows)
        for added in self._added:
            batch = batch.append_column(
                added, pa.array([x[added.name] for x in records], added.type)
            )
        return batch


class _RowGroups:
    """Their sizes depend on the input alone, so that any number of workers gives the same bytes."""

    def __init__(
        self, writer: pq.ParquetWriter, merger: _Merger, batches: Iterator[pa.StructArray]
    ) -> None:
        self._writer, self._merger, self._batches = writer, merger, batches
        self._rows = next(batches, None)
        self._records: list[Any] = []
        self._group: list[pa.RecordBatch] = []
        self._bytes = 0

    def add(self, lines: bytes) -> None:
        self._records += map(json.loads, lines.splitlines())
        while self._rows is not None and len(self._records) >= len(self._rows):
            self._group.append(self._merger.merged(self._rows, self._records[: len(self._rows)]))
            self._bytes += self._group[-1].nbytes
            del self._records[: len(self._rows)]
            self._rows = next(self._batches, None)
            if self._bytes > _ROW_GROUP_BYTES:
                self._flush()

    def finish(self) -> None:
        if self._records or self._rows is not None:
            raise ShortenError("a Parquet input changed while it was read")
        self._flush()

    def _flush(self) -> None:
        if self._group:
            self._writer.write_table(pa.Table.from_batches(self._group))
        self._group, self._bytes = [], 0


class _Sink(io.RawIOBase):
    """pyarrow ends a file whenever its writer closes, so a part would pass for the whole."""

    def __init__(self, write: Write) -> None:
        self._write = write
        self.is_abandoned = False

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if not self.is_abandoned:
            self._write(bytes(data))
        return len(data)
