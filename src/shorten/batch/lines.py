"""Numbered lines from a file or stdin, plain or compressed. Every input is read through here."""

import codecs
import io
import os
import select
import time
from collections.abc import Iterator
from contextlib import ExitStack
from typing import NamedTuple

from shorten.batch.archives import compression_by_content, compression_by_name, read_head, unpacked
from shorten.errors import ShortenError

FilePath = str | os.PathLike[str]

STDIN = "-"
BOM = "\ufeff"
MAX_RECORD_CHARS = 10_000_000
READ_BYTES = 1 << 16
_PARQUET_START = b"PAR1\x15"  # with the first byte of a page, since text may start with PAR1
_GATHER_SECONDS = 0.05
_NAME_THE_ENCODING = "name the file's encoding with --encoding (cp932, euc-jp, utf-16...)"


class Lines(NamedTuple):
    """Lines that arrived together, each with its line end."""

    first: int
    texts: list[str]
    position: int  # bytes of the stored file read so far; 0 for a pipe
    has_bom: bool = False  # whether the file started with one, which is not in the text

    def numbered(self) -> Iterator[tuple[int, str]]:
        return enumerate(self.texts, self.first)


def display_name(path: FilePath) -> str:
    return "<stdin>" if path == STDIN else os.fspath(path)


def record_too_long(name: str, line: int, kind: str = "line") -> ShortenError:
    return ShortenError(
        f"{name}:{line}: this {kind} is over the limit of {MAX_RECORD_CHARS:,} characters"
    )


def read_lines(
    path: FilePath, encoding: str = "utf-8", *, advice: str = "save the file as UTF-8"
) -> Iterator[tuple[int, str]]:
    """Each line's number and its text, without a BOM or line end. "-" is stdin.

    `advice` ends the message about undecodable bytes.
    """
    for lines in read_line_groups(path, encoding, advice=advice):
        for number, text in lines.numbered():
            yield number, text.rstrip("\r\n")


def read_line_groups(
    path: FilePath, encoding: str, *, reads: int = 1, advice: str = _NAME_THE_ENCODING
) -> Iterator[Lines]:
    """Whole lines as soon as they arrive, from up to `reads` reads at a time.

    LF, CRLF and CR end a line, and nothing else does.
    """
    name = display_name(path)
    number = 1
    unfinished = io.StringIO(newline="")
    has_bom = None
    try:
        for text, position in _decode(_read_bytes(path, reads), encoding):
            if has_bom is None:
                has_bom, text = text.startswith(BOM), text.removeprefix(BOM)
                if not text:
                    continue
            lines = io.StringIO(text, newline="").readlines()
            if unfinished.tell() + len(lines[0].rstrip("\r\n")) > MAX_RECORD_CHARS:
                raise record_too_long(name, number)
            rest = "" if text.endswith(("\n", "\r")) else lines.pop()
            if lines:
                lines[0] = unfinished.getvalue() + lines[0]
                unfinished = io.StringIO(newline="")
                yield Lines(number, lines, position, has_bom)
                number += len(lines)
            unfinished.write(rest)
    except UnicodeError as error:
        raise ShortenError(f"{name}:{number}: not valid {encoding}; {advice}") from error
    except _DamagedArchive as error:
        raise ShortenError(f"{name}:{number}: truncated or damaged archive ({error})") from error
    except OSError as error:
        raise ShortenError(f"{name}: {error.strerror or error}") from error
    if last := unfinished.getvalue():
        unfinished.close()  # or a long line would be held twice
        yield Lines(number, [last], position, bool(has_bom))


class _DamagedArchive(Exception):
    pass


def _decode(chunks: Iterator[tuple[bytes, int]], encoding: str) -> Iterator[tuple[str, int]]:
    """Non-empty stretches of text that never part a CR from its LF."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), False)
    for chunk, position in chunks:
        state, failure = decoder.getstate(), None
        try:
            text = decoder.decode(chunk, final=not chunk)
        except UnicodeDecodeError as error:
            # The text before the bad bytes still counts: it gives the error its line number.
            decoder.setstate(state)
            good = len(chunk) - len(error.object) + error.start
            text, failure = decoder.decode(chunk[:good], final=True) if good > 0 else "", error
        if text:
            yield text, position
        if failure:
            raise failure


def _read_bytes(path: FilePath, reads: int) -> Iterator[tuple[bytes, int]]:
    """Decompressed chunks and the position in the stored file. An empty chunk is the end."""
    with ExitStack() as stack:
        stored = stack.enter_context(
            open(0 if path == STDIN else path, "rb", closefd=path != STDIN)
        )
        head = read_head(stored, READ_BYTES)
        compression = compression_by_content(head) or compression_by_name(path)
        if not head:
            if compression:
                raise _DamagedArchive("the file is empty")
            return  # a second read would make a terminal wait for a second Ctrl-D
        if head.startswith(_PARQUET_START):
            raise ShortenError(
                f"{display_name(path)}: this is Parquet; name the file, and use --format parquet"
            )
        stream = stored
        if compression:
            stream, head = stack.enter_context(unpacked(head, stored, compression)), b""
        while True:
            try:
                chunk = _gather(head or stream.read1(READ_BYTES), stream, stored.fileno(), reads)
            except Exception as error:  # each decompressor has exceptions of its own
                if compression and not isinstance(error, MemoryError):
                    raise _DamagedArchive(error) from error
                raise
            yield chunk, stored.tell() if stored.seekable() else 0
            if not chunk:
                return
            head = b""


def _gather(first: bytes, stream: io.BufferedReader, descriptor: int, reads: int) -> bytes:
    """One read, and further ones unless the producer is slow."""
    parts = [first]
    deadline = time.monotonic() + _GATHER_SECONDS
    while parts[-1] and len(parts) < reads:
        if not select.select([descriptor], [], [], max(0, deadline - time.monotonic()))[0]:
            break
        parts.append(stream.read1(READ_BYTES))
    return b"".join(parts)
