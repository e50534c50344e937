"""idf and residual idf of any substring, read from a memory-mapped file.

docs/training.md gives the file's layout, and `training.table_file` writes it.
"""

import mmap
import struct
from pathlib import Path
from typing import Any

import cython

from shorten.errors import ShortenError

MAX_SUBSTRING_CHARS = 15
MAGIC = b"shrtntbl"
# The magic, then the numbers of documents, value rows, home slots and slots.
HEADER = struct.Struct("<8s4Q")
HASH_SEED = 0x243F6A8885A308D3
HASH_MULTIPLIER = 0x9E3779B97F4A7C15

_LONGEST: int = cython.declare(cython.Py_ssize_t, MAX_SUBSTRING_CHARS)
_SEED: int = cython.declare(cython.ulonglong, HASH_SEED)
_MULTIPLIER: int = cython.declare(cython.ulonglong, HASH_MULTIPLIER)
_ALL_BITS: int = cython.declare(cython.ulonglong, (1 << 64) - 1)


@cython.cfunc
@cython.inline
def _extend_hash(state: cython.ulonglong, code: cython.ulonglong) -> cython.ulonglong:
    return (((state ^ (state >> 32)) + code) * _MULTIPLIER) & _ALL_BITS


@cython.cclass
class SubstringTable:
    """Look-ups take normalised text. A string that is not listed has df 1 and ridf 0."""

    def __init__(self, path: Path) -> None:
        try:
            with path.open("rb") as file:
                data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
            magic, documents, rows, homes, slots = HEADER.unpack_from(data)
        except (OSError, ValueError, struct.error) as error:
            raise ShortenError(f"{path}: cannot read the substring table: {error}") from None
        slots_start = HEADER.size + 16 * rows
        whole = len(data) == slots_start + 8 * slots
        if magic != MAGIC or not whole or rows == 0 or not 0 < homes <= slots:
            raise ShortenError(f"{path}: the substring table is truncated or damaged")
        self.documents: int = documents
        self._values = data[HEADER.size : slots_start].cast("d")
        self._slots = data[slots_start:].cast("Q")
        self._rows: int = rows
        self._row_mask: int = (1 << rows.bit_length()) - 1
        self._homes: int = homes
        self._last_slot: int = slots - 1

    @cython.boundscheck(False)
    @cython.wraparound(False)
    @cython.initializedcheck(False)
    def idf(self, text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.double:
        """log2(documents / df) of text[start:end]."""
        return self._values[2 * self._row_of_span(text, start, end)]

    @cython.boundscheck(False)
    @cython.wraparound(False)
    @cython.initializedcheck(False)
    def ridf(self, text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.double:
        """How far the idf of text[start:end] exceeds that of a string scattered at random."""
        return self._values[2 * self._row_of_span(text, start, end) + 1]

    @cython.boundscheck(False)
    @cython.wraparound(False)
    @cython.initializedcheck(False)
    def fill_ridf(self, text: str, out: Any) -> None:
        """Set out[i, k] to the ridf of text[i:i+k+1], or to 0 where that runs past the end."""
        length: cython.Py_ssize_t = len(text)
        start: cython.Py_ssize_t
        extra: cython.Py_ssize_t
        if out.shape[0] < length or out.shape[1] < _LONGEST:
            raise ValueError(f"out must have at least {length} rows of {_LONGEST}")
        for start in range(length):
            for extra in range(_LONGEST):
                out[start, extra] = 0.0
            state: cython.ulonglong = _SEED
            for extra in range(min(_LONGEST, length - start)):
                state = _extend_hash(state, ord(text[start + extra]))
                row: cython.Py_ssize_t = self._row_of_hash(state)
                if row == 0:
                    break  # A longer string is rarer still, so it is not listed either.
                out[start, extra] = self._values[2 * row + 1]

    @cython.boundscheck(False)
    @cython.wraparound(False)
    def _row_of_span(
        self, text: str, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        if not 0 <= start <= end <= len(text):
            raise IndexError(f"[{start}, {end}) is not a span of {len(text)} characters")
        if end - start > _LONGEST:
            return 0
        state: cython.ulonglong = _SEED
        position: cython.Py_ssize_t
        for position in range(start, end):
            state = _extend_hash(state, ord(text[position]))
        return self._row_of_hash(state)

    @cython.boundscheck(False)
    @cython.wraparound(False)
    @cython.initializedcheck(False)
    def _row_of_hash(self, state: cython.ulonglong) -> cython.Py_ssize_t:
        """Slots are sorted, and a key lies at its home slot or a few after. Row 0 is a miss."""
        key: cython.ulonglong = state & ~self._row_mask
        slot: cython.Py_ssize_t = ((key >> 32) * self._homes) >> 32
        while slot < self._last_slot and self._slots[slot] < key:
            slot += 1
        # Under another key the high bits survive, and the result is no row at all.
        row: cython.ulonglong = self._slots[slot] ^ key
        return row if row < self._rows else 0
