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
from cython.cimports.libc.string import memcpy
from cython.cimports.shorten.scoring.features import Features
from cython.cimports.shorten.text.network import KeyTable

from shorten.scoring.features import CUT_LINKS, PHRASE_LINKS, WORD_LINKS
from shorten.text.network import aligned

# Of every vector. As a constant, it turns each loop over one into a few instructions.
_WIDTH = cython.declare(cython.const[cython.Py_ssize_t], 64)
# `_tile` sums this many rows of one vector at once, which fills the registers and no more.
_ROWS = cython.declare(cython.const[cython.Py_ssize_t], 4)
# A row of inputs and a row of weights are scaled to these lengths, and each product is divided by
# 65,536. No sum can exceed the product of the lengths, so none overflows 16 bits.
_INPUT_LENGTH = cython.declare(cython.const[cython.double], 32_700)
_WEIGHT_LENGTH = 60_000


@cython.final
@cython.cclass
class _Inputs:
    """The rows that the next layer reads: `add` the vectors of a row, and then `end_row`."""

    parts: cython.p_float[8]
    part_count: cython.Py_ssize_t
    rows: cython.Py_ssize_t
    values: cython.short[::1]
    scales: cython.float[::1]  # what one step of each row's integers is worth

    def __init__(self, most_rows: int) -> None:
        self.values = aligned(np.zeros(most_rows * 8 * _WIDTH, np.int16))
        self.scales = np.zeros(most_rows, np.float32)

    @cython.cfunc
    @cython.exceptval(check=False)
    def add(self, vectors: cython.p_float, count: cython.Py_ssize_t) -> cython.void:
        for index in range(count):
            self.parts[self.part_count] = vectors + index * _WIDTH
            self.part_count += 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def end_row(self) -> cython.void:
        length: cython.double = max(self.length(), 1e-9)
        factor: cython.float = _INPUT_LENGTH / length
        values = cython.address(self.values[self.rows * self.part_count * _WIDTH])
        for part in range(self.part_count):
            vector = self.parts[part]
            for unit in range(_WIDTH):
                # Never 0, so that every product loses a half, on average, when it is rounded down.
                values[part * _WIDTH + unit] = cython.cast(cython.short, vector[unit] * factor) | 1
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
            self.add(vectors + row * count * _WIDTH, count)
            self.end_row()

    @cython.cfunc
    @cython.exceptval(check=False)
    def length(self) -> cython.double:
        squares = cython.declare(cython.float[16])
        lane: cython.Py_ssize_t
        for lane in range(16):
            squares[lane] = 0
        for part in range(self.part_count):
            for block in range(_WIDTH // 16):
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
        tiles = (len(weights) + _WIDTH - 1) // _WIDTH
        integers = np.zeros((tiles * _WIDTH, weights.shape[1]), np.int16)
        integers[: len(weights)] = np.rint(weights / steps[:, None])
        self.weights = aligned(integers.reshape(-1, _WIDTH, weights.shape[1]).transpose(0, 2, 1))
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
            scales = cython.address(self.scales[_WIDTH * tile])
            bias = cython.address(self.bias[_WIDTH * tile])
            for first in range(0, inputs.rows, 4):
                values = cython.address(inputs.values[first * size])
                if inputs.rows - first > 2:
                    _tile(values, size, weights, sums, True)
                else:
                    _tile(values, size, weights, sums, False)
                for row in range(first, min(first + _ROWS, inputs.rows)):
                    scale = inputs.scales[row]
                    target = out + row * units + _WIDTH * tile
                    for unit in range(min(_WIDTH, units - _WIDTH * tile)):
                        total = sums[_WIDTH * (row - first) + unit]
                        target[unit] = total * scale * scales[unit] + bias[unit]
        inputs.rows = 0


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _tile(
    inputs: cython.p_short,
    size: cython.Py_ssize_t,
    weights: cython.p_short,
    out: cython.p_short,
    is_full: cython.bint,
) -> cython.void:
    """Four rows, or only the first two. Given as a constant, the choice costs nothing."""
    # Four short arrays, which the compiler keeps in registers. One long one is ten times slower.
    first = cython.declare(cython.short[64])
    second = cython.declare(cython.short[64])
    third = cython.declare(cython.short[64])
    fourth = cython.declare(cython.short[64])
    for unit in range(_WIDTH):
        first[unit] = second[unit] = third[unit] = fourth[unit] = size // 2
    for index in range(size):
        a, b = inputs[index], inputs[size + index]
        c, d = inputs[2 * size + index], inputs[3 * size + index]
        for unit in range(_WIDTH):
            weight = weights[_WIDTH * index + unit]
            # The high half of a product is one instruction, even in SSE2.
            first[unit] += a * weight >> 16
            second[unit] += b * weight >> 16
            if is_full:
                third[unit] += c * weight >> 16
                fourth[unit] += d * weight >> 16
    for unit in range(_WIDTH):
        out[unit], out[64 + unit] = first[unit], second[unit]
        out[128 + unit], out[192 + unit] = third[unit], fourth[unit]


@cython.final
@cython.cclass
class _Rows:
    """One table of features for each of several sentences, end to end.

    They are read in turn: after `advance`, `table` has the `size` rows of the next sentence.
    """

    memory: bytearray
    columns: cython.Py_ssize_t
    links: cython.Py_ssize_t
    count: cython.Py_ssize_t
    sizes: list[cython.Py_ssize_t]
    table: cython.p_int
    size: cython.Py_ssize_t

    def __init__(self, links: int) -> None:
        self.memory, self.links = bytearray(), links
        self.clear()

    @cython.cfunc
    def clear(self) -> None:
        self.count, self.sizes = 0, []

    @cython.cfunc
    def add(self, table: cython.int[:, ::1], size: cython.Py_ssize_t) -> None:
        """Its first rows."""
        self.columns = table.shape[1]
        row_bytes: cython.Py_ssize_t = self.columns * cython.sizeof(cython.int)
        while len(self.memory) < (self.count + size) * row_bytes:
            self.memory.extend(bytes(1 << 16))
        start = cython.cast(cython.p_char, self.memory)
        memcpy(start + self.count * row_bytes, cython.address(table[0, 0]), size * row_bytes)
        self.count += size
        self.sizes.append(size)
        self.table, self.size = cython.cast(cython.p_int, start), 0

    @cython.cfunc
    def advance(self, number: cython.Py_ssize_t) -> None:
        self.table += self.size * self.columns
        self.size = self.sizes[number]

    @cython.cfunc
    @cython.exceptval(check=False)
    def at(self, row: cython.Py_ssize_t, column: cython.Py_ssize_t) -> cython.int:
        return self.table[row * self.columns + column]  # type: ignore[no-any-return]


@cython.final
@cython.cclass
class Reader:
    _table: KeyTable
    _embeddings: cython.schar[:, ::1]
    _scales: cython.float[::1]
    _layers: dict[str, _Layer]
    _blocks: list[tuple[_Layer, _Layer, _Layer]]
    _memory: cython.float[:, ::1]
    _word_rows: _Rows
    _phrase_rows: _Rows
    _cut_rows: _Rows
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
        if self._embeddings.shape[1] != _WIDTH:
            raise ValueError(f"the reader's width is {_WIDTH}")
        names = [name.removesuffix(".bias") for name in arrays if name.endswith(".bias")]
        layers = self._layers = {name: _Layer(arrays, name) for name in names}
        self._blocks = [
            (layers[f"scans.{block}"], layers[f"expands.{block}"], layers[f"contracts.{block}"])
            for block in range(len([name for name in names if name.startswith("scans.")]))
        ]
        self._word_rows, self._phrase_rows = _Rows(WORD_LINKS), _Rows(PHRASE_LINKS)
        self._cut_rows = _Rows(CUT_LINKS)
        self._reserve(128)

    @cython.cfunc
    def _reserve(self, rows: cython.Py_ssize_t) -> None:
        self._inputs = _Inputs(rows + _ROWS)
        self._memory = aligned(np.zeros((5, (rows + 3) * _WIDTH), np.float32))
        self._most_rows = rows
        self._mean = cython.address(self._memory[0, 0])
        self._words = cython.address(self._memory[0, 2 * _WIDTH])
        self._phrases = cython.address(self._memory[1, 0])
        self._spare = cython.address(self._memory[2, 0])
        self._outputs = cython.address(self._memory[3, 0])

    def add(self, features: Features) -> None:
        """Keep a copy of a sentence's features, to be read with the others."""
        self._word_rows.add(features._words, features._word_count)
        self._phrase_rows.add(features._phrases, features._phrase_count)
        self._cut_rows.add(features._cuts, features._cut_count)

    def read(self) -> list[Any]:
        """For each sentence that was added, the log odds of each output for each of its cuts."""
        words, phrases, cuts = self._word_rows, self._phrase_rows, self._cut_rows
        logits = np.empty((cuts.count, self._layers["output"].bias.shape[0]), np.float32)
        out: cython.float[:, ::1] = logits
        found = []
        first: cython.Py_ssize_t = 0
        for number in range(len(cuts.sizes)):
            words.advance(number)
            phrases.advance(number)
            cuts.advance(number)
            if max(words.size, cuts.size) > self._most_rows:
                self._reserve(2 * max(words.size, cuts.size))
            if cuts.size:
                self._read_words(words)
                self._read_phrases(words, phrases)
                self._read_cuts(words, cuts, cython.address(out[first, 0]))
            found.append(logits[first : first + cuts.size])
            first += cuts.size
        return found

    def clear(self) -> None:
        self._word_rows.clear()
        self._phrase_rows.clear()
        self._cut_rows.clear()

    @cython.cfunc
    def _read_words(self, words: _Rows) -> None:
        count, inputs = words.size, self._inputs
        _clear(self._words, (count + 1) * _WIDTH)
        self._embed(words, self._words)
        for row in range(count):
            inputs.add(self._words + (row - 1) * _WIDTH, 3)
            inputs.end_row()
        self._layers["window"].apply(inputs, self._outputs)
        _rectify(self._outputs, count * _WIDTH)
        _add(self._outputs, self._words, count * _WIDTH)
        inputs.add_rows(self._words, count, 1)
        self._layers["word_scan"].apply(inputs, self._outputs)
        _scan(self._outputs, count, self._spare)
        _add(self._spare, self._words, count * _WIDTH)

    @cython.cfunc
    def _read_phrases(self, words: _Rows, phrases: _Rows) -> None:
        count, inputs = phrases.size, self._inputs
        column: cython.Py_ssize_t
        for row in range(count):
            for column in range(3):
                inputs.add(self._words + phrases.at(row, column) * _WIDTH, 1)
            end: cython.Py_ssize_t = phrases.at(row + 1, 0) if row + 1 < count else words.size
            inputs.add(self._mean_of_words(phrases.at(row, 0), end), 1)
            inputs.end_row()
        self._layers["pool"].apply(inputs, self._phrases)
        self._embed(phrases, self._phrases)
        scan: _Layer
        expand: _Layer
        contract: _Layer
        for scan, expand, contract in self._blocks:
            inputs.add_rows(self._phrases, count, 1)
            scan.apply(inputs, self._outputs)
            _scan(self._outputs, count, self._spare)
            for row in range(count):
                inputs.add(self._phrases + row * _WIDTH, 1)
                inputs.add(self._spare + row * _WIDTH, 1)
                inputs.add(self._phrases + phrases.at(row, 3) * _WIDTH, 1)
                inputs.add(self._mean_of_dependents(phrases, row), 1)
                inputs.end_row()
            expand.apply(inputs, self._outputs)
            _rectify(self._outputs, 2 * count * _WIDTH)
            inputs.add_rows(self._outputs, count, 2)
            contract.apply(inputs, self._spare)
            _add(self._spare, self._phrases, count * _WIDTH)

    @cython.cfunc
    def _read_cuts(self, words: _Rows, cuts: _Rows, out: cython.p_float) -> None:
        count, inputs = cuts.size, self._inputs
        for row in range(count):
            first, last = cuts.at(row, 0), cuts.at(row, 1)
            inputs.add(self._words + (first - 1) * _WIDTH, 2)
            inputs.add(self._words + last * _WIDTH, 2)
            inputs.add(self._mean_of_words(first, last + 1), 1)
            inputs.add(self._phrases + cuts.at(row, 2) * _WIDTH, 1)
            inputs.add(self._phrases + cuts.at(row, 3) * _WIDTH, 1)
            inputs.add(self._phrases + words.at(max(first - 1, 0), 0) * _WIDTH, 1)
            inputs.end_row()
        self._layers["cut"].apply(inputs, self._spare)
        self._embed(cuts, self._spare)
        _rectify(self._spare, count * _WIDTH)
        inputs.add_rows(self._spare, count, 1)
        self._layers["hidden"].apply(inputs, self._outputs)
        _rectify(self._outputs, count * _WIDTH)
        _add(self._outputs, self._spare, count * _WIDTH)
        inputs.add_rows(self._spare, count, 1)
        self._layers["output"].apply(inputs, out)

    @cython.cfunc
    def _embed(self, table: _Rows, out: cython.p_float) -> None:
        columns = table.columns
        if len(self._found) < table.size * columns:
            self._found = np.zeros(2 * table.size * columns, np.int32)
        keys = cython.cast(cython.p_uint, table.table)
        self._table.find_rows(keys, table.size * columns, cython.address(self._found[0]))
        # A short loop fetches all the rows at once. In the long one, each would be a wait.
        fetched: cython.float = 0
        for index in range(table.size * columns):
            fetched += self._embeddings[self._found[index], 0] * self._scales[self._found[index]]
        self._fetched = fetched  # or the compiler would drop the loop
        for row in range(table.size):
            for column in range(table.links, columns):
                found = self._found[row * columns + column]
                embedding, scale = cython.address(self._embeddings[found, 0]), self._scales[found]
                for unit in range(_WIDTH):
                    out[row * _WIDTH + unit] += scale * embedding[unit]

    @cython.cfunc
    def _mean_of_words(self, first: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.p_float:
        if end == first + 1:
            return self._words + first * _WIDTH
        _clear(self._mean, _WIDTH)
        for row in range(first, end):
            _add(self._words + row * _WIDTH, self._mean, _WIDTH)
        _divide(self._mean, max(end - first, 1), _WIDTH)
        return self._mean

    @cython.cfunc
    def _mean_of_dependents(self, phrases: _Rows, head: cython.Py_ssize_t) -> cython.p_float:
        _clear(self._mean, _WIDTH)
        found: cython.int = 0
        for row in range(head):
            if phrases.at(row, 3) == head:
                _add(self._phrases + row * _WIDTH, self._mean, _WIDTH)
                found += 1
        if found > 1:
            _divide(self._mean, found, _WIDTH)
        return self._mean


@cython.cfunc
def _scan(both: cython.p_float, rows: cython.Py_ssize_t, out: cython.p_float) -> None:
    """A gated running mean: the first half of the units forward, and the second backward."""
    half: cython.Py_ssize_t = _WIDTH // 2
    one: cython.float = 1
    backward: cython.Py_ssize_t
    for backward in range(2):
        stride: cython.Py_ssize_t = -_WIDTH if backward else _WIDTH
        for step in range(rows):
            row: cython.Py_ssize_t = rows - 1 - step if backward else step
            gates = both + 2 * row * _WIDTH + backward * half
            state = out + row * _WIDTH + backward * half
            _clear(state, half)
            if step:
                _copy(state - stride, state, half)
            for unit in range(half):
                gate: cython.float = (one + gates[unit] / (one + abs(gates[unit]))) / (one + one)
                state[unit] += gate * (gates[_WIDTH + unit] - state[unit])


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
