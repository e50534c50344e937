"""Recognising and unpacking archives. Every stream in one is read, or reading fails."""

import io
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

COMPRESSION_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
_BLOCK_BYTES = 1 << 16
_XZ_PADDING_UNIT = 4
_MAGIC = {
    b"\x1f\x8b": "gz",
    b"\xfd7zXZ\0": "xz",
    b"(\xb5/\xfd": "zst",
    b"P*M\x18": "zst",  # the skippable frame that pzstd starts with
    # Text can start with "BZh", so the mark of the first block, or of the end, is needed too.
    **{
        b"BZh%d%b" % (level, mark): "bz2"
        for level in range(1, 10)
        for mark in (b"1AY&SY", b"\x17rE8P\x90")
    },
}


def compression_by_name(path: str | os.PathLike[str]) -> str | None:
    name = os.fspath(path).lower()
    return name.rpartition(".")[2] if name.endswith(COMPRESSION_SUFFIXES) else None


def compression_by_content(head: bytes) -> str | None:
    return next((kind for magic, kind in _MAGIC.items() if head.startswith(magic)), None)


def read_head(stored: io.BufferedReader, size: int) -> bytes:
    """One read, and more only while a pipe has delivered just a part of an archive's magic."""
    head = more = stored.read1(size)
    while more and any(magic.startswith(head) and magic != head for magic in _MAGIC):
        more = stored.read1(size)
        head += more
    return head


def unpacked(head: bytes, stored: io.BufferedReader, compression: str) -> io.BufferedReader:
    """The content of the archive that starts with `head` and goes on in `stored`."""
    blocks = _blocks(head, stored)
    if compression in ("xz", "bz2"):
        return io.BufferedReader(_BlockFile(_unpack_streams(blocks, compression)))
    from xopen import xopen  # slow to import, and plain text need not pay

    archive = io.BufferedReader(_BlockFile(blocks))
    return cast(io.BufferedReader, xopen(archive, "rb", threads=0, format=compression))


def _blocks(head: bytes, stored: io.BufferedReader) -> Iterator[bytes]:
    yield head
    while block := stored.read1(_BLOCK_BYTES):
        yield block


def _unpack_streams(blocks: Iterator[bytes], compression: str) -> Iterator[bytes]:
    """Python's own xz and bz2 files take a padded or damaged later stream for the end."""
    # Python may be built without these, and must still read other input.
    import bz2
    import lzma

    data = next(blocks)
    while data:
        stream = lzma.LZMADecompressor() if compression == "xz" else bz2.BZ2Decompressor()
        while not stream.eof:
            if stream.needs_input and not (data := data or next(blocks, b"")):
                raise EOFError("it ends inside a stream")
            content, data = stream.decompress(data, _BLOCK_BYTES), b""
            if content:
                yield content
        data = stream.unused_data or next(blocks, b"")
        if compression == "xz":
            data = _skip_padding(data, blocks)


def _skip_padding(data: bytes, blocks: Iterator[bytes]) -> bytes:
    padding = 0
    while data.startswith(b"\0"):
        rest = data.lstrip(b"\0")
        padding += len(data) - len(rest)
        data = rest or next(blocks, b"")
    if padding % _XZ_PADDING_UNIT:
        raise ValueError("stray zero bytes after a stream")
    return data


class _BlockFile(io.RawIOBase):
    """Non-empty blocks as a file."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = blocks
        self._unread = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        block, room = self._unread or next(self._blocks, b""), memoryview(buffer)
        size = min(len(block), len(room))
        room[:size], self._unread = block[:size], block[size:]
        return size
