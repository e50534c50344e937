"""The scorer behind bunsetsu, heads and the keep term: hashed features and one hidden layer."""

from functools import cache
from pathlib import Path
from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

Weights = dict[str, NDArray[Any]]
WEIGHTS_FOLDER = Path(__file__).parent.parent / "data" / "weights"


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
        self._keys = np.zeros(256, np.uint32)
        self._count = 0
        self._known = np.asarray(weights["keys"], np.uint32)
        self._rows = np.asarray(weights["rows"], np.int8)
        self._bias = weights["bias"]
        self._output = weights["output"]
        self._sums = np.zeros(len(self._bias), np.int32)
        self._mask = (4 << len(weights["keys"]).bit_length()) - 1
        self._slots = np.full(self._mask + 1, -1, np.int32)
        row: cython.int
        for row in range(len(self._known)):
            slot: cython.int = self._known[row] & self._mask
            while self._slots[slot] >= 0:
                slot = (slot + 1) & self._mask
            self._slots[slot] = row

    def clear(self) -> None:
        self._count = 0

    @cython.boundscheck(False)
    @cython.wraparound(False)
    @cython.initializedcheck(False)
    def add(self, template: cython.uint, first: cython.uint, second: cython.uint = 0) -> None:
        """Note that feature `template` has this value, or this pair of values."""
        key: cython.ulonglong = template
        key = ((key * 0x3779B1 ^ first) & 0xFFFFFFFF) * 0x5BD1E995
        key = ((key >> 24 ^ second) & 0xFFFFFFFF) * 0x2C1B3C6D
        if self._count < len(self._keys):
            self._keys[self._count] = key >> 24 & 0xFFFFFFFF
            self._count += 1

    def keys(self) -> list[int]:
        return [int(self._keys[index]) for index in range(self._count)]

    @cython.boundscheck(False)
    @cython.wraparound(False)
    @cython.initializedcheck(False)
    def score(self) -> float:
        """The log odds. Rows are summed as integers, which is fast and the same everywhere."""
        width: cython.Py_ssize_t = len(self._sums)
        for unit in range(width):
            self._sums[unit] = 0
        for index in range(self._count):
            slot: cython.int = self._keys[index] & self._mask
            while self._slots[slot] >= 0 and self._known[self._slots[slot]] != self._keys[index]:
                slot = (slot + 1) & self._mask
            row = self._slots[slot]
            if row >= 0:
                for unit in range(width):
                    self._sums[unit] += self._rows[row, unit]
        total: cython.double = 0.0
        for unit in range(width):
            total += max(self._sums[unit] + self._bias[unit], 0.0) * self._output[unit]
        return total
