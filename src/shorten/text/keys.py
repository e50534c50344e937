# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Spellings as 64-bit keys, so that looking one up makes no string and compares none.

The key of the empty spelling is 0. Two spellings share a key with a chance of about 1e-19.
"""

import cython

_MULTIPLIER: int = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
_ZERO: bytearray = cython.declare(bytearray, bytearray(1))


def zeros(size: cython.Py_ssize_t) -> bytearray:
    """Several times faster than calling `bytearray`."""
    return _ZERO * size


def with_char(key: cython.ulonglong, char: cython.Py_UCS4) -> cython.ulonglong:
    """The key of a spelling with one more character."""
    code: cython.ulonglong = ord(char)
    return ((key ^ key >> 32) + code + 1) * _MULTIPLIER


def with_text(key: cython.ulonglong, text: str) -> cython.ulonglong:
    for char in text:
        key = with_char(key, char)
    return key


@cython.no_gc
@cython.cclass
class KeyMap:
    """A dict from keys to integers that are not negative. A missing key gives -1."""

    def __init__(self, expected: cython.Py_ssize_t = 0) -> None:
        self._count = 0
        self._mask = 15
        while self._mask < 2 * expected:
            self._mask = 2 * self._mask + 1
        # Open addressing. A slot is a key, and then its value plus one, which is 0 while free.
        self._memory = zeros(16 * (self._mask + 1))
        self._slots = cython.cast(cython.p_ulonglong, cython.cast(cython.p_char, self._memory))

    def get(self, key: cython.ulonglong, default: cython.longlong = -1) -> cython.longlong:
        stored: cython.longlong = self._slots[self._find(key) + 1]
        return stored - 1 + (default + 1) * (stored == 0)

    def put(self, key: cython.ulonglong, value: cython.longlong) -> cython.longlong:
        """Gives the value that it replaces."""
        place = self._find(key)
        stored: cython.longlong = self._slots[place + 1]
        self._slots[place], self._slots[place + 1] = key, value + 1
        self._count += not stored
        if 2 * self._count > self._mask:
            self._grow()
        return stored - 1

    def _find(self, key: cython.ulonglong) -> cython.Py_ssize_t:
        slot: cython.Py_ssize_t = key * _MULTIPLIER >> 32 & self._mask
        # One test, since whether the key is there at all is more than a processor can predict.
        while min(self._slots[2 * slot] ^ key, self._slots[2 * slot + 1]):
            slot = (slot + 1) & self._mask
        return 2 * slot

    def _grow(self) -> None:
        larger = KeyMap(self._mask)
        for slot in range(self._mask + 1):
            if self._slots[2 * slot + 1]:
                larger.put(self._slots[2 * slot], self._slots[2 * slot + 1] - 1)
        self._memory, self._slots, self._mask = larger._memory, larger._slots, larger._mask


def by_spelling(values: dict[str, int]) -> KeyMap:
    """For a test of every word, whose key is at hand when its text is seldom in the cache."""
    table = KeyMap(4 * len(values))
    for spelling, value in values.items():
        table.put(with_text(0, spelling), value)
    return table
