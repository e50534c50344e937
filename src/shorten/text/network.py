# cython: boundscheck=False, wraparound=False, initializedcheck=False
# mypy cannot read C array types.
# mypy: disable-error-code="misc, valid-type"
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
_MOST_FEATURES = cython.declare(cython.const[cython.int], 256)
_HUGE_PAGE = 2 << 20
_unused: NDArray[np.uint8] = np.empty(0, np.uint8)


@cache
def load_weights(name: str, folder: Path = WEIGHTS_FOLDER) -> Weights:
    with np.load(folder / f"{name}.npz") as arrays:
        return dict(arrays)


def aligned(array: NDArray[Any]) -> NDArray[Any]:
    """A copy that begins on a cache line, so that no row of a table straddles two.

    The copies share a block, which is large enough for NumPy to ask for huge pages. MeCab makes
    the processor forget where small ones are.
    """
    global _unused
    memory = _unused
    if len(memory) < array.nbytes:
        memory = np.empty(array.nbytes + 4 * _HUGE_PAGE, np.uint8)
        memory = memory[-memory.ctypes.data % _HUGE_PAGE :]
    _unused = memory[array.nbytes + -array.nbytes % 64 :]
    copy = memory[: array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def feature_key(template: cython.uint, first: cython.uint, second: cython.uint) -> cython.uint:
    """The name, in 31 bits, of feature `template` having this pair of values."""
    key: cython.ulonglong = template  # Masks have 31 bits, as Cython boxes a longer literal.
    key = ((key * 0x3779B1 ^ first) & 0x7FFFFFFF) * 0x5BD1E995
    key = ((key >> 24 ^ second) & 0x7FFFFFFF) * 0x2C1B3C6D
    return key >> 24 & 0x7FFFFFFF


@cython.cclass
class KeyTable:
    """Finds a feature's row, counting from 1. Row 0 stands for every unknown feature.

    The hash is perfect, so a look-up has no branch, and many wait for memory at once. The keys
    that share their high bits share a shift, which moves their low 16 bits to free slots.
    """

    def __init__(self, keys: NDArray[Any]) -> None:
        if len(keys) >= 0xFFFF:
            raise ValueError("a network has under 65,535 features")
        self._shifts = aligned(np.zeros(0x8000, np.uint16))
        self._slots = aligned(np.zeros(0x10000, np.uint32))  # a key's high bits, and its row
        highs = (keys >> 16).astype(np.uint16)
        # The largest groups first, while there is most room.
        sizes = np.bincount(highs).astype(np.uint16)
        order = np.lexsort((highs, ~sizes[highs])).astype(np.uint32)
        self._place(keys[order].astype(np.uint32), order + 1)

    def _place(self, keys: NDArray[np.uint32], rows: NDArray[np.uint32]) -> None:
        first: cython.Py_ssize_t = 0
        while first < len(keys):
            high: cython.uint = keys[first] >> 16
            shift: cython.uint = 0
            end: cython.Py_ssize_t = first
            while end < len(keys) and keys[end] >> 16 == high:
                if not self._slots[(keys[end] + shift) & 0xFFFF]:
                    end += 1
                elif shift < 0xFFFF:
                    end, shift = first, shift + 1
                else:
                    raise ValueError("a network's features do not fit in their table")
            self._shifts[high & 0x7FFF] = shift
            for index in range(first, end):
                self._slots[(keys[index] + shift) & 0xFFFF] = high << 16 | rows[index]
            first = end

    def row(self, key: cython.uint) -> cython.int:
        row: cython.int = 0
        self.find_rows(cython.address(key), 1, cython.address(row))
        return row

    def find_rows(self, keys: Any, count: cython.Py_ssize_t, rows: Any) -> None:
        """Both are pointers. The less that waits on a look-up, the more of them run at once."""
        shifts, slots = cython.address(self._shifts[0]), cython.address(self._slots[0])
        for index in range(count):
            rows[index] = shifts[keys[index] >> 16 & 0x7FFF]
        for index in range(count):
            rows[index] = slots[(keys[index] + rows[index]) & 0xFFFF]
        for index in range(count):
            is_known: cython.uint = (keys[index] ^ rows[index]) >> 16 == 0
            rows[index] &= 0xFFFF & -is_known


@cython.cclass
class Network:
    """Call `clear`, then `add` for each feature, then `score`.

    Or end each group of features with `end_part`, and ask for the `score_of` some parts together.
    That is faster: a part can serve many scores, and the look-ups of all wait for memory at once.
    Without weights it scores 0, and serves training by collecting the features' `keys`.
    """

    def __init__(self, weights: Weights | None = None) -> None:
        if weights is None:
            nothing = np.zeros(0, np.float32)
            weights = {"keys": np.zeros(0, np.uint32), "rows": np.zeros((0, 0))}
            weights["bias"] = weights["output"] = nothing
        self._table = KeyTable(weights["keys"])
        self._rows = aligned(np.insert(weights["rows"].astype(np.int8), 0, 0, axis=0))
        self._bias = weights["bias"]
        self._output = weights["output"]
        if len(self._bias) not in (0, 16, 32):
            raise ValueError("a network has 16 or 32 hidden units")
        # Those of the parts that are not yet summed, and from `_first` those that are in no part.
        self._keys = np.zeros(0, np.uint32)
        self._ends = np.zeros(0, np.int32)  # of each part's keys
        self._sums = np.zeros((0, len(self._bias)), np.int16)  # part 0 is empty
        self._reserve(4 * _MOST_FEATURES)
        self.forget_parts()

    def _reserve(self, size: cython.int) -> None:
        self._keys, self._ends = np.resize(self._keys, size), np.resize(self._ends, size)
        self._sums = np.resize(self._sums, (size, len(self._bias)))
        self._found = np.zeros(size, np.int32)

    def clear(self) -> None:
        self._count = self._first

    def add(self, template: cython.uint, first: cython.uint, second: cython.uint = 0) -> None:
        """Note that feature `template` has this value, or this pair of values."""
        if self._count - self._first < _MOST_FEATURES:
            self._keys[self._count] = feature_key(template, first, second)
            self._count += 1

    def keys(self) -> list[int]:
        return [int(self._keys[index]) for index in range(self._first, self._count)]

    def score(self) -> float:
        """The log odds. It forgets the features, and all parts."""
        score = self.score_of(self.end_part())
        self.forget_parts()
        return score

    def forget_parts(self) -> None:
        self._first: int = 0
        self._count = 0
        self._summed = self._parts = 1

    def end_part(self) -> cython.int:
        """Gives the part's number."""
        if max(self._count, self._parts) + _MOST_FEATURES >= len(self._keys):
            self._reserve(2 * len(self._keys))
        self._ends[self._parts] = self._first = self._count
        self._parts += 1
        return self._parts - 1

    def score_of(self, part: cython.int, second: cython.int = 0, third: cython.int = 0) -> float:
        """The log odds of these parts, which have at most `_MOST_FEATURES` between them."""
        if self._summed < self._parts:
            self._sum_parts()
        terms = cython.declare(cython.float[32])
        width: cython.Py_ssize_t = len(self._bias)
        for unit in range(width):
            hidden: cython.int = self._sums[part, unit] + self._sums[second, unit]
            activation: cython.float = hidden + self._sums[third, unit] + self._bias[unit]
            # x + |x| is twice max(x, 0), without a branch to mispredict.
            terms[unit] = (activation + abs(activation)) * self._output[unit]
        # Four sums that do not wait for each other.
        totals = cython.declare(cython.float[4], [0, 0, 0, 0])
        for block in range(width // 4):
            for lane in range(4):
                totals[lane] += terms[4 * block + lane]
        total: cython.float = (totals[0] + totals[1]) + (totals[2] + totals[3])
        return total / 2

    def _sum_parts(self) -> None:
        """Rows are summed as integers, which is fast and the same everywhere."""
        found = cython.address(self._found[0])
        self._table.find_rows(cython.address(self._keys[0]), self._first, found)
        first: cython.Py_ssize_t = 0
        for part in range(self._summed, self._parts if len(self._bias) else 0):
            rows, sums = cython.address(self._rows[0, 0]), cython.address(self._sums[part, 0])
            count: cython.Py_ssize_t = self._ends[part] - first
            # Given a constant width, the compiler keeps the sums in registers.
            if len(self._bias) == 16:
                _sum_rows(rows, 16, found + first, count, sums)
            else:
                _sum_rows(rows, 32, found + first, count, sums)
            first += count
        self._summed = self._parts
        self._first = self._count = 0


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _sum_rows(
    rows: cython.p_const_schar,
    width: cython.Py_ssize_t,
    found: cython.p_int,
    count: cython.Py_ssize_t,
    out: cython.p_short,
) -> cython.void:
    sums = cython.declare(cython.short[32])
    unit: cython.Py_ssize_t
    for unit in range(width):
        sums[unit] = 0
    for index in range(count):
        row = rows + found[index] * width
        for unit in range(width):
            sums[unit] += row[unit]
    for unit in range(width):
        out[unit] = sums[unit]
