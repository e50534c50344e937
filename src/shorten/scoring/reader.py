# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
# mypy cannot read C array types, and with several builds there is no .pxd to hold them.
# mypy: disable-error-code="arg-type, assignment, attr-defined, index, misc, type-arg, valid-type"
"""The network's forward pass. `training.scorer.reader` is the same network in PyTorch.

Matrices multiply in 16-bit integers. Every other sum runs in a fixed order within one sentence,
and only independent sums share a vector instruction. So the result is the same on every processor
and in every batch. setup.py compiles this file once more for each wider instruction set.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import sqrt
from cython.cimports.shorten.scoring.features import Features
from cython.cimports.shorten.text.network import KeyTable

from shorten.scoring.features import CUT_LINKS, PHRASE_LINKS, WORD_LINKS
from shorten.text.network import aligned

# `_tile` sums this many rows and units at once, which fills the registers and no more.
_ROWS = 4
_UNITS = 64
# A row of inputs and a row of weights are scaled to these lengths, and each product is divided by
# 65,536. No sum can exceed the product of the lengths, so none overflows 16 bits.
_INPUT_LENGTH: float = cython.declare(cython.double, 32_700)
_WEIGHT_LENGTH = 60_000


@cython.final
@cython.cclass
class _Inputs:
    """The rows that the next layer reads: `add` the vectors of a row, and then `end_row`."""

    width: cython.Py_ssize_t
    parts: cython.p_float[8]
    part_count: cython.Py_ssize_t
    rows: cython.Py_ssize_t
    values: cython.short[::1]
    scales: cython.float[::1]  # what one step of each row's integers is worth

    def __init__(self, most_rows: int, width: int) -> None:
        self.width = width
        self.values = aligned(np.zeros(most_rows * 8 * width, np.int16))
        self.scales = np.zeros(most_rows, np.float32)

    @cython.cfunc
    @cython.exceptval(check=False)
    def add(self, vectors: cython.p_float, count: cython.Py_ssize_t) -> cython.void:
        for index in range(count):
            self.parts[self.part_count] = vectors + index * self.width
            self.part_count += 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def end_row(self) -> cython.void:
        width = self.width
        length: cython.double = max(self.length(), 1e-9)
        factor: cython.float = _INPUT_LENGTH / length
        values = cython.address(self.values[self.rows * self.part_count * width])
        for part in range(self.part_count):
            vector = self.parts[part]
            for unit in range(width):
                # Never 0, so that every product loses a half, on average, when it is rounded down.
                values[part * width + unit] = cython.cast(cython.short, vector[unit] * factor) | 1
        self.scales[self.rows] = length / _INPUT_LENGTH
        self.rows += 1
        self.part_count = 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def add_rows(
        self, vectors: cython.p_float, rows: cython.Py_ssize_t, count: cython.Py_ssize_t
    ) -> cython.void:
        """Whole rows, each of `count` vectors."""
        for row in range(rows):
            self.add(vectors + row * count * self.width, count)
            self.end_row()

    @cython.cfunc
    @cython.exceptval(check=False)
    def length(self) -> cython.double:
        squares = cython.declare(cython.float[16])
        lane: cython.Py_ssize_t
        for lane in range(16):
            squares[lane] = 0
        for part in range(self.part_count):
            for block in range(self.width // 16):
                vector = self.parts[part] + 16 * block
                for lane in range(16):
                    squares[lane] += vector[lane] * vector[lane]
        for lane in range(4):
            squares[lane] += squares[4 + lane] + (squares[8 + lane] + squares[12 + lane])
        return sqrt((squares[0] + squares[1]) + (squares[2] + squares[3]))


@cython.final
@cython.cclass
class _Layer:
    """A dense layer, with its weights laid out tile by tile."""

    weights: cython.short[:, :, ::1]
    scales: cython.float[::1]
    bias: cython.float[::1]

    def __init__(self, arrays: dict[str, Any], name: str) -> None:
        weights = arrays[f"{name}.weight"].astype(np.float64)
        lengths = np.sqrt((weights * weights).sum(1))
        steps = np.maximum(lengths / _WEIGHT_LENGTH, abs(weights).max(1, initial=1e-9) / 32_767)
        integers = np.zeros((len(weights) + -len(weights) % _UNITS, weights.shape[1]), np.int16)
        integers[: len(weights)] = np.rint(weights / steps[:, None])
        self.weights = aligned(integers.reshape(-1, _UNITS, weights.shape[1]).transpose(0, 2, 1))
        self.scales = (steps * 65_536).astype(np.float32)
        self.bias = arrays[f"{name}.bias"].astype(np.float32)

    @cython.cfunc
    @cython.exceptval(check=False)
    def apply(self, inputs: _Inputs, out: cython.p_float) -> cython.void:
        """It uses up the inputs."""
        size: cython.Py_ssize_t = self.weights.shape[1]
        units: cython.Py_ssize_t = self.bias.shape[0]
        sums = cython.declare(cython.short[256])
        first: cython.Py_ssize_t
        for tile in range(self.weights.shape[0]):
            weights = cython.address(self.weights[tile, 0, 0])
            scales = cython.address(self.scales[64 * tile])
            bias = cython.address(self.bias[64 * tile])
            for first in range(0, inputs.rows, 4):
                _tile(cython.address(inputs.values[first * size]), size, weights, sums)
                for row in range(first, min(first + 4, inputs.rows)):
                    scale = inputs.scales[row]
                    target = out + row * units + 64 * tile
                    for unit in range(min(64, units - 64 * tile)):
                        total = sums[64 * (row - first) + unit]
                        target[unit] = total * scale * scales[unit] + bias[unit]
        inputs.rows = 0


@cython.cfunc
@cython.exceptval(check=False)
def _tile(
    inputs: cython.p_short, size: cython.Py_ssize_t, weights: cython.p_short, out: cython.p_short
) -> cython.void:
    # Four short arrays, which the compiler keeps in registers. One long one is ten times slower.
    first = cython.declare(cython.short[64])
    second = cython.declare(cython.short[64])
    third = cython.declare(cython.short[64])
    fourth = cython.declare(cython.short[64])
    unit: cython.Py_ssize_t
    for unit in range(64):
        first[unit] = second[unit] = third[unit] = fourth[unit] = size // 2
    for index in range(size):
        a, b = inputs[index], inputs[size + index]
        c, d = inputs[2 * size + index], inputs[3 * size + index]
        for unit in range(64):
            weight = weights[64 * index + unit]
            # The high half of a product is one instruction, even in SSE2.
            first[unit] += a * weight >> 16
            second[unit] += b * weight >> 16
            third[unit] += c * weight >> 16
            fourth[unit] += d * weight >> 16
    for unit in range(64):
        out[unit], out[64 + unit] = first[unit], second[unit]
        out[128 + unit], out[192 + unit] = third[unit], fourth[unit]


@cython.final
@cython.cclass
class _Rows:
    """One table of features for each of several sentences, end to end."""

    values: cython.int[:, ::1]
    count: cython.Py_ssize_t
    ends: list[cython.Py_ssize_t]

    def __init__(self) -> None:
        self.values = np.zeros((0, 1), np.int32)
        self.clear()

    def clear(self) -> None:
        self.count, self.ends = 0, []

    @cython.cfunc
    def add(self, table: cython.int[:, ::1]) -> None:
        end: cython.Py_ssize_t = self.count + table.shape[0]
        if end > self.values.shape[0]:
            self.values = np.resize(self.values, (5 * end // 4, table.shape[1]))
        if table.shape[0]:
            self.values[self.count : end] = table
        self.count = end
        self.ends.append(end)

    @cython.cfunc
    def of(self, number: cython.Py_ssize_t) -> cython.int[:, ::1]:
        first: cython.Py_ssize_t = self.ends[number - 1] if number else 0
        return self.values[first : self.ends[number]]  # type: ignore[no-any-return]


@cython.final
@cython.cclass
class Reader:
    _width: cython.Py_ssize_t
    _table: KeyTable
    _embeddings: cython.schar[:, ::1]
    _scales: cython.float[::1]
    _layers: dict[str, _Layer]
    _blocks: list[tuple[_Layer, _Layer, _Layer]]
    _memory: cython.float[:, ::1]
    _word_rows: _Rows
    _phrase_rows: _Rows
    _cut_rows: _Rows
    _word_links: cython.int
    _phrase_links: cython.int
    _cut_links: cython.int
    # Scratch space. `_words` has a row of zeros before and after the sentence.
    _found: cython.int[::1]
    _fetched: cython.float
    _inputs: _Inputs
    _words: cython.p_float
    _phrases: cython.p_float
    _mean: cython.p_float
    _outputs: cython.p_float
    _spare: cython.p_float
    _most_rows: cython.Py_ssize_t

    def __init__(self, arrays: dict[str, Any]) -> None:
        self._embeddings, self._scales = aligned(arrays["embeddings"]), arrays["scales"]
        self._table = KeyTable(arrays["keys"])
        self._found = np.zeros(0, np.int32)
        self._width = self._embeddings.shape[1]
        if self._width % 16:
            raise ValueError("the reader's width is a multiple of 16")
        names = [name.removesuffix(".bias") for name in arrays if name.endswith(".bias")]
        layers = self._layers = {name: _Layer(arrays, name) for name in names}
        self._blocks = [
            (layers[f"scans.{block}"], layers[f"expands.{block}"], layers[f"contracts.{block}"])
            for block in range(len([name for name in names if name.startswith("scans.")]))
        ]
        self._word_links, self._phrase_links = WORD_LINKS, PHRASE_LINKS
        self._cut_links = CUT_LINKS
        self._word_rows, self._phrase_rows, self._cut_rows = _Rows(), _Rows(), _Rows()
        self._reserve(128)

    @cython.cfunc
    def _reserve(self, rows: cython.Py_ssize_t) -> None:
        self._inputs = _Inputs(rows + _ROWS, self._width)
        self._memory = aligned(np.zeros((5, (rows + 3) * self._width), np.float32))
        self._most_rows = rows
        self._mean = cython.address(self._memory[0, 0])
        self._words = cython.address(self._memory[0, 2 * self._width])
        self._phrases = cython.address(self._memory[1, 0])
        self._spare = cython.address(self._memory[2, 0])
        self._outputs = cython.address(self._memory[3, 0])

    def add(self, features: Features) -> None:
        """Keep a copy of a sentence's features, to be read with the others."""
        self._word_rows.add(features._words[: features._word_count])
        self._phrase_rows.add(features._phrases[: features._phrase_count])
        self._cut_rows.add(features._cuts[: features._cut_count])

    def read(self) -> list[Any]:
        """For each sentence that was added, the log odds of each output for each of its cuts."""
        logits = np.empty((self._cut_rows.count, len(self._layers["output"].bias)), np.float32)
        out: cython.float[:, ::1] = logits
        found = []
        first: cython.Py_ssize_t = 0
        for number in range(len(self._cut_rows.ends)):
            words, cuts = self._word_rows.of(number), self._cut_rows.of(number)
            if max(words.shape[0], cuts.shape[0]) > self._most_rows:
                self._reserve(2 * max(words.shape[0], cuts.shape[0]))
            if cuts.shape[0]:
                self._read_words(words)
                self._read_phrases(words, self._phrase_rows.of(number))
                self._read_cuts(words, cuts, cython.address(out[first, 0]))
            found.append(logits[first : first + cuts.shape[0]])
            first += cuts.shape[0]
        return found

    def clear(self) -> None:
        for rows in (self._word_rows, self._phrase_rows, self._cut_rows):
            rows.clear()

    @cython.cfunc
    def _read_words(self, words: cython.int[:, ::1]) -> None:
        width, count, inputs = self._width, words.shape[0], self._inputs
        _clear(self._words, (count + 1) * width)
        self._embed(words, self._word_links, self._words)
        for row in range(count):
            inputs.add(self._words + (row - 1) * width, 3)
            inputs.end_row()
        self._layers["window"].apply(inputs, self._outputs)
        _rectify(self._outputs, count * width)
        _add(self._outputs, self._words, count * width)
        inputs.add_rows(self._words, count, 1)
        self._layers["word_scan"].apply(inputs, self._outputs)
        _scan(self._outputs, count, width, self._spare)
        _add(self._spare, self._words, count * width)

    @cython.cfunc
    def _read_phrases(self, words: cython.int[:, ::1], phrases: cython.int[:, ::1]) -> None:
        width, count, inputs = self._width, phrases.shape[0], self._inputs
        column: cython.Py_ssize_t
        for row in range(count):
            for column in range(3):
                inputs.add(self._words + phrases[row, column] * width, 1)
            end: cython.Py_ssize_t = phrases[row + 1, 0] if row + 1 < count else words.shape[0]
            inputs.add(self._mean_of_words(phrases[row, 0], end), 1)
            inputs.end_row()
        self._layers["pool"].apply(inputs, self._phrases)
        self._embed(phrases, self._phrase_links, self._phrases)
        scan: _Layer
        expand: _Layer
        contract: _Layer
        for scan, expand, contract in self._blocks:
            inputs.add_rows(self._phrases, count, 1)
            scan.apply(inputs, self._outputs)
            _scan(self._outputs, count, width, self._spare)
            for row in range(count):
                inputs.add(self._phrases + row * width, 1)
                inputs.add(self._spare + row * width, 1)
                inputs.add(self._phrases + phrases[row, 3] * width, 1)
                inputs.add(self._mean_of_dependents(phrases, row), 1)
                inputs.end_row()
            expand.apply(inputs, self._outputs)
            _rectify(self._outputs, 2 * count * width)
            inputs.add_rows(self._outputs, count, 2)
            contract.apply(inputs, self._spare)
            _add(self._spare, self._phrases, count * width)

    @cython.cfunc
    def _read_cuts(
        self, words: cython.int[:, ::1], cuts: cython.int[:, ::1], out: cython.p_float
    ) -> None:
        width, count, inputs = self._width, cuts.shape[0], self._inputs
        for row in range(count):
            first, last = cuts[row, 0], cuts[row, 1]
            inputs.add(self._words + (first - 1) * width, 2)
            inputs.add(self._words + last * width, 2)
            inputs.add(self._mean_of_words(first, last + 1), 1)
            inputs.add(self._phrases + cuts[row, 2] * width, 1)
            inputs.add(self._phrases + cuts[row, 3] * width, 1)
            inputs.add(self._phrases + words[max(first - 1, 0), 0] * width, 1)
            inputs.end_row()
        self._layers["cut"].apply(inputs, self._spare)
        self._embed(cuts, self._cut_links, self._spare)
        _rectify(self._spare, count * width)
        inputs.add_rows(self._spare, count, 1)
        self._layers["hidden"].apply(inputs, self._outputs)
        _rectify(self._outputs, count * width)
        _add(self._outputs, self._spare, count * width)
        inputs.add_rows(self._spare, count, 1)
        self._layers["output"].apply(inputs, out)

    @cython.cfunc
    def _embed(self, table: cython.int[:, ::1], links: cython.int, out: cython.p_float) -> None:
        width, columns = self._width, table.shape[1]
        if len(self._found) < table.shape[0] * columns:
            self._found = np.zeros(2 * table.shape[0] * columns, np.int32)
        keys = cython.cast(cython.p_uint, cython.address(table[0, 0]))
        self._table.find_rows(keys, table.shape[0] * columns, cython.address(self._found[0]))
        # A short loop fetches all the rows at once. In the long one, each would be a wait.
        fetched: cython.float = 0
        for index in range(table.shape[0] * columns):
            fetched += self._embeddings[self._found[index], 0] * self._scales[self._found[index]]
        self._fetched = fetched  # or the compiler would drop the loop
        for row in range(table.shape[0]):
            for column in range(links, columns):
                found = self._found[row * columns + column]
                embedding, scale = cython.address(self._embeddings[found, 0]), self._scales[found]
                for unit in range(width):
                    out[row * width + unit] += scale * embedding[unit]

    @cython.cfunc
    def _mean_of_words(self, first: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.p_float:
        if end == first + 1:
            return self._words + first * self._width
        _clear(self._mean, self._width)
        for row in range(first, end):
            _add(self._words + row * self._width, self._mean, self._width)
        _divide(self._mean, max(end - first, 1), self._width)
        return self._mean

    @cython.cfunc
    def _mean_of_dependents(
        self, phrases: cython.int[:, ::1], head: cython.Py_ssize_t
    ) -> cython.p_float:
        _clear(self._mean, self._width)
        found: cython.int = 0
        for row in range(head):
            if phrases[row, 3] == head:
                _add(self._phrases + row * self._width, self._mean, self._width)
                found += 1
        if found > 1:
            _divide(self._mean, found, self._width)
        return self._mean


@cython.cfunc
def _scan(
    both: cython.p_float, rows: cython.Py_ssize_t, width: cython.Py_ssize_t, out: cython.p_float
) -> None:
    """A gated running mean: the first half of the units forward, and the second backward."""
    half: cython.Py_ssize_t = width // 2
    one: cython.float = 1
    backward: cython.Py_ssize_t
    for backward in range(2):
        stride: cython.Py_ssize_t = -width if backward else width
        for step in range(rows):
            row: cython.Py_ssize_t = rows - 1 - step if backward else step
            gates = both + 2 * row * width + backward * half
            state = out + row * width + backward * half
            _clear(state, half)
            if step:
                _copy(state - stride, state, half)
            for unit in range(half):
                gate: cython.float = (one + gates[unit] / (one + abs(gates[unit]))) / (one + one)
                state[unit] += gate * (gates[width + unit] - state[unit])


@cython.cfunc
def _clear(out: cython.p_float, size: cython.Py_ssize_t) -> None:
    for index in range(size):
        out[index] = 0


@cython.cfunc
def _copy(source: cython.p_float, out: cython.p_float, size: cython.Py_ssize_t) -> None:
    for index in range(size):
        out[index] = source[index]


@cython.cfunc
def _add(source: cython.p_float, out: cython.p_float, size: cython.Py_ssize_t) -> None:
    for index in range(size):
        out[index] += source[index]


@cython.cfunc
def _divide(out: cython.p_float, divisor: cython.float, size: cython.Py_ssize_t) -> None:
    for index in range(size):
        out[index] /= divisor


@cython.cfunc
def _rectify(out: cython.p_float, size: cython.Py_ssize_t) -> None:
    zero: cython.float = 0
    for index in range(size):
        out[index] = max(out[index], zero)
