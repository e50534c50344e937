"""The scorer behind bunsetsu and heads: hashed features and one hidden layer."""

from functools import cache
from pathlib import Path
from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

Weights = dict[str, NDArray[Any]]
WEIGHTS_FOLDER = Path(__file__).parent.parent / "data" / "weights"
# So many bytes cannot overflow a 16-bit sum.
_MOST_FEATURES = 256


@cache
def load_weights(name: str, folder: Path = WEIGHTS_FOLDER) -> Weights:
    with np.load(folder / f"{name}.npz") as arrays:
        return dict(arrays)


def feature_key(template: cython.uint, first: cython.uint, second: cython.uint) -> cython.uint:
    """The name, in 31 bits, of feature `template` having this pair of values."""
    key: cython.ulonglong = template  # Masks have 31 bits, as Cython boxes a longer literal.
    key = ((key * 0x3779B1 ^ first) & 0x7FFFFFFF) * 0x5BD1E995
    key = ((key >> 24 ^ second) & 0x7FFFFFFF) * 0x2C1B3C6D
    return key >> 24 & 0x7FFFFFFF


class KeyTable:
    """Finds a feature's row, counting from 1. Row 0 stands for every unknown feature."""

    def __init__(self, keys: NDArray[Any]) -> None:
        if len(keys) >= 0xFFFF:
            raise ValueError("a network has under 65,535 features")
        self._known = np.insert(keys, 0, 0).astype(np.uint32)
        self._mask = (4 << len(keys).bit_length()) - 1
        # Open addressing, with short row numbers so that the table stays in the cache.
        # The commonest keys come first, and so get their home slots.
        self._slots = np.zeros(self._mask + 1, np.uint16)
        for row in range(1, len(self._known)):
            slot: cython.int = self._known[row] & self._mask
            while self._slots[slot]:
                slot = (slot + 1) & self._mask
            self._slots[slot] = row

    @cython.boundscheck(False)
    @cython.wraparound(False)
    @cython.initializedcheck(False)
    def row(self, key: cython.uint) -> cython.int:
        slot: cython.int = key & self._mask
        row: cython.int = self._slots[slot]
        while row and self._known[row] != key:
            slot = (slot + 1) & self._mask
            row = self._slots[slot]
        return row


class Network:
    """Call `clear`, then `add` for each feature, then `score`.

    Without weights it scores 0, and serves training by collecting the features' `keys`.
    """

    def __init__(self, weights: Weights | None = None) -> None:
        if weights is None:
            nothing = np.zeros(0, np.float32)
            weights = {"keys": nothing, "rows": np.zeros((0, 0)), "bias": nothing}
            weights["output"] = nothing
        self._keys = np.zeros(_MOST_FEATURES, np.uint32)
        self._count = 0
        self._table = KeyTable(weights["keys"])
        self._rows = np.insert(weights["rows"], 0, 0, axis=0).astype(np.int8)
        self._bias = weights["bias"]
        self._output = weights["output"]
        if len(self._bias) not in (0, 16, 32, 48):
            raise ValueError("a network has 16, 32 or 48 hidden units")

    def clear(self) -> None:
        self._count = 0

    @cython.boundscheck(False)
    @cython.wraparound(False)
    @cython.initializedcheck(False)
    def add(self, template: cython.uint, first: cython.uint, second: cython.uint = 0) -> None:
        """Note that feature `template` has this value, or this pair of values."""
        if self._count < len(self._keys):
            self._keys[self._count] = feature_key(template, first, second)
            self._count += 1

    def keys(self) -> list[int]:
        return [int(self._keys[index]) for index in range(self._count)]

    @cython.boundscheck(False)
    @cython.wraparound(False)
    @cython.initializedcheck(False)
    def score(self) -> float:
        """The log odds. Rows are summed as integers, which is fast and the same everywhere."""
        # On the stack, where the compiler can see that they overlap no row, sums are vectorised.
        sums = cython.declare(cython.short[48])  # type: ignore[attr-defined]
        width: cython.Py_ssize_t = len(self._bias) & 48
        for unit in range(width):
            sums[unit] = 0
        for index in range(self._count):
            row: cython.Py_ssize_t = self._table.row(self._keys[index])
            for unit in range(width):
                sums[unit] += self._rows[row, unit]
        total: cython.float = 0.0
        for unit in range(width):
            activation: cython.float = sums[unit] + self._bias[unit]
            total += (activation + abs(activation)) * self._output[unit]
        return total / 2  # x + |x| is twice max(x, 0), without a branch to mispredict
