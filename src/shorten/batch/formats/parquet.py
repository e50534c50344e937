"""Parquet input. Each row's fields travel as a JSON record, without its other columns."""

import functools
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager

from shorten.batch.formats.json_record import JsonRecord
from shorten.batch.lines import MAX_RECORD_CHARS, READ_BYTES, STDIN, FilePath, record_too_long
from shorten.batch.pieces import Batch, Piece, Source
from shorten.errors import ShortenError

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError:
    raise ShortenError("Parquet needs pyarrow: pip install 'shorten[parquet]'") from None

from shorten.batch.formats.parquet_columns import keys_of, values_at

_ROWS_A_READ = 256
_BUFFER_BYTES = 1 << 20


@contextmanager
def opened(path: FilePath) -> Iterator[pq.ParquetFile]:
    if path == STDIN:
        raise ShortenError("Parquet is read from its end, so name the file in place of piping it")
    # Given a bare name, pyarrow might take it for the address of a remote store.
    with _named_errors(path):
        stored = pa.OSFile(os.fsencode(path))
    with stored:
        with _named_errors(path):
            file = pq.ParquetFile(
                stored,
                buffer_size=_BUFFER_BYTES,
                pre_buffer=False,  # which would hold a whole row group
                page_checksum_verification=True,
            )
        yield file


def row_batches(
    file: pq.ParquetFile, path: FilePath, columns: list[str] | None = None
) -> Iterator[pa.StructArray]:
    with _named_errors(path):
        # One row group at a time: pyarrow cannot join nested dictionaries across them.
        for group in range(file.num_row_groups):
            for batch in file.iter_batches(_ROWS_A_READ, [group], columns, use_threads=False):
                batch.validate(full=True)  # nothing else checks that strings are UTF-8
                yield batch.to_struct_array()


def read(path: FilePath, source: Source, reads: int) -> Iterator[Batch]:
    options = source.options._replace(output_fields=())  # which the writer adds as columns
    fields = [*options.field_names, *filter(None, [options.side_field])]
    parse = functools.partial(JsonRecord, options=options)
    with opened(path) as file:
        paths = {field: keys_of(field, file.schema_arrow, source.name) for field in fields}
        columns = list({keys[0] for keys in paths.values()})
        pieces: list[Piece] = []
        number = chars = 0
        for rows in row_batches(file, path, columns):
            for values in zip(*(values_at(rows, keys) for keys in paths.values()), strict=True):
                line = json.dumps(dict(zip(paths, values, strict=True)), ensure_ascii=False)
                number, chars = number + 1, chars + len(line)
                if len(line) > MAX_RECORD_CHARS:
                    raise record_too_long(source.name, number, "row")
                pieces.append((number, line + "\n", True))
                if 3 * chars > reads * READ_BYTES:  # as much Japanese as other formats' batches
                    position = os.path.getsize(path) * number // file.metadata.num_rows
                    yield Batch(source.name, pieces, parse, position)
                    pieces, chars = [], 0
        yield Batch(source.name, pieces, parse, os.path.getsize(path))


@contextmanager
def _named_errors(path: FilePath) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except (pa.ArrowException, OSError) as error:
        cause = " ".join(str(error).split())
        raise ShortenError(f"{os.fspath(path)}: not readable as Parquet ({cause})") from error
