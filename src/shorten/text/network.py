"""The scorer behind bunsetsu, heads and the keep term: hashed features and one hidden layer."""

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
        self._found = np.zeros(_MOST_FEATURES, np.int32)
        self._count = 0
        self._rows = np.asarray(weights["rows"], np.int8)
        self._bias = weights["bias"]
        self._output = weights["output"]
        self._sums = np.zeros(len(self._bias), np.int16)
        self._mask = (2 << len(weights["keys"]).bit_length()) - 1
        # An open-addressed table of (key, row). Row -1 marks a free slot.
        self._slots = np.full((self._mask + 1, 2), -1, np.int32)
        key: cython.int
        row: cython.int
        for row, key in enumerate(weights["keys"].tolist()):
            slot: cython.int = key & self._mask
            while self._slots[slot, 1] >= 0:
                slot = (slot + 1) & self._mask
            self._slots[slot, 0] = key
            self._slots[slot, 1] = row

    def clear(self) -> None:
        self._count = 0

    @cython.boundscheck(False)
    @cython.wraparound(False)
    @cython.initializedcheck(False)
    def add(self, template: cython.uint, first: cython.uint, second: cython.uint = 0) -> None:
        """Note that feature `template` has this value, or this pair of values."""
        key: cython.ulonglong = template  # Masks have 31 bits, as Cython boxes a longer literal.
        key = ((key * 0x3779B1 ^ first) & 0x7FFFFFFF) * 0x5BD1E995
        key = ((key >> 24 ^ second) & 0x7FFFFFFF) * 0x2C1B3C6D
        if self._count < len(self._keys):
            self._keys[self._count] = key >> 24 & 0x7FFFFFFF
            self._count += 1

    def keys(self) -> list[int]:
        return [int(self._keys[index]) for index in range(self._count)]

    @cython.boundscheck(False)
    @cython.wraparound(False)
    @cython.initializedcheck(False)
    def score(self) -> float:
        """The log odds. Rows are summed as integers, which is fast and the same everywhere."""
        found: cython.int = 0
        for index in range(self._count):
            key: cython.int = self._keys[index]
            slot: cython.int = key & self._mask
            while self._slots[slot, 0] != key and self._slots[slot, 1] >= 0:
                slot = (slot + 1) & self._mask
            self._found[found] = self._slots[slot, 1]
            found += self._slots[slot, 1] >= 0
        # Through locals, which the compiler can see do not overlap, the sums are vectorised.
        sums, rows = self._sums, self._rows
        width: cython.Py_ssize_t = len(sums)
        for unit in range(width):
            sums[unit] = 0
        for index in range(found):
            row: cython.Py_ssize_t = self._found[index]
            for unit in range(width):
                sums[unit] += rows[row, unit]
        total: cython.double = 0.0
        for unit in range(width):
            activation: cython.float = sums[unit] + self._bias[unit]
            total += (activation + abs(activation)) * self._output[unit]
        return total / 2  # x + |x| is twice max(x, 0), without a branch to mispredict
