# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
# mypy cannot read C array types, and with several builds there is no .pxd to hold them.
# mypy: disable-error-code="arg-type, assignment, attr-defined, index, misc, type-arg, valid-type"
"""The network's forward pass. `training.scorer.reader` is the same network in PyTorch.

Matrices multiply in 16-bit integers. Every other sum runs in a fixed order within one sentence,
and only independent sums share a vector instruction. So the result is the same on every processor
and in every batch. setup.py compiles this file once more for AVX2.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import sqrtf
from cython.cimports.libc.string import memcpy
from cython.cimports.shorten.scoring.features import Features
from cython.cimports.shorten.text.network import KeyTable

from shorten.scoring.features import CUT_LINKS, PHRASE_LINKS, WORD_LINKS
from shorten.text.network import aligned

# Of every vector. As a constant, it turns each loop over one into a few instructions.
_WIDTH = cython.declare(cython.const[cython.Py_ssize_t], 32)
# `_tile` sums this many rows at once, which this build has the registers for.
_ROWS = cython.declare(cython.Py_ssize_t, 4 if __name__.endswith("avx2") else 2)
# A row of inputs and a row of weights are scaled to these lengths, and each product is divided by
# 65,536. No sum can exceed the product of the lengths, so none overflows 16 bits.
_INPUT_LENGTH = cython.declare(cython.const[cython.float], 32_700)
_LEAST_SQUARE = cython.declare(cython.const[cython.float], 1e-18)
_WEIGHT_LENGTH = 60_000


@cython.final
@cython.cclass
class _Inputs:
    """The vectors that the next layer reads, row after row. They must last until it does."""

    vectors: cython.pp_float
    count: cython.Py_ssize_t
    values: cython.short[::1]
    scales: cython.float[::1]  # what one step of each row's integers is worth
    _factors: cython.float[::1]
    _addresses: bytearray

    def __init__(self, most_rows: int) -> None:
        self._addresses = bytearray(most_rows * 8 * cython.sizeof(cython.p_float))
        self.vectors = cython.cast(cython.pp_float, cython.cast(cython.p_char, self._addresses))
        self.values = aligned(np.zeros(most_rows * 8 * _WIDTH, np.int16))
        self.scales, self._factors = np.zeros((2, most_rows), np.float32)

    @cython.cfunc
    @cython.exceptval(check=False)
    def add(self, vectors: cython.p_float, count: cython.Py_ssize_t) -> cython.void:
        for index in range(count):
            self.vectors[self.count + index] = vectors + index * _WIDTH
        self.count += count

    @cython.cfunc
    @cython.exceptval(check=False)
    def quantise(self, parts: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Use up the vectors, as rows of so many. Gives the number of rows."""
        rows: cython.Py_ssize_t = self.count // parts
        scales, factors = cython.address(self.scales[0]), cython.address(self._factors[0])
        for row in range(rows):
            scales[row] = _sum_of_squares(self.vectors + row * parts, parts)
        # In a loop of their own, the roots and divisions go into vector instructions.
        for row in range(rows):
            length: cython.float = sqrtf(scales[row] + _LEAST_SQUARE)
            factors[row], scales[row] = _INPUT_LENGTH / length, length / _INPUT_LENGTH
        values = cython.address(self.values[0])
        for row in range(rows):
            factor = factors[row]
            for part in range(row * parts, (row + 1) * parts):
                vector = self.vectors[part]
                for unit in range(_WIDTH):
                    # Never 0, so that a product loses a half, on average, when it is rounded down.
                    values[unit] = cython.cast(cython.short, vector[unit] * factor) | 1
                values += _WIDTH
        self.count = 0
        return rows


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _sum_of_squares(vectors: cython.pp_float, count: cython.Py_ssize_t) -> cython.float:
    squares = cython.declare(cython.float[16])
    lane: cython.Py_ssize_t
    for lane in range(16):
        squares[lane] = 0
    for part in range(count):
        for block in range(_WIDTH // 16):
            vector = vectors[part] + 16 * block
            for lane in range(16):
                squares[lane] += vector[lane] * vector[lane]
    for lane in range(4):
        squares[lane] += squares[4 + lane] + (squares[8 + lane] + squares[12 + lane])
    total: cython.float = (squares[0] + squares[1]) + (squares[2] + squares[3])
    return total


@cython.final
@cython.cclass
class _Layer:
    """A dense layer, with its weights laid out tile by tile. Its `units` are padded to a tile."""

    units: cython.Py_ssize_t
    weights: cython.short[:, :, ::1]
    scales: cython.float[::1]
    bias: cython.float[::1]

    def __init__(self, arrays: dict[str, Any], name: str) -> None:
        self.units, size = arrays[f"{name}.weight"].shape
        weights = np.zeros(((self.units + _WIDTH - 1) // _WIDTH * _WIDTH, size))
        weights[: self.units] = arrays[f"{name}.weight"]
        lengths = np.sqrt((weights * weights).sum(1))
        steps = np.maximum(lengths / _WEIGHT_LENGTH, abs(weights).max(1, initial=1e-9) / 32_767)
        integers = np.rint(weights / steps[:, None]).astype(np.int16)
        self.weights = aligned(integers.reshape(-1, _WIDTH, size).transpose(0, 2, 1))
        self.scales = (steps * 65_536).astype(np.float32)
        self.bias = np.resize(arrays[f"{name}.bias"].astype(np.float32), len(weights))

    @cython.cfunc
    @cython.exceptval(check=False)
    def apply(self, inputs: _Inputs, out: cython.p_float) -> cython.void:
        """It uses up the inputs."""
        tiles, size = self.weights.shape[0], self.weights.shape[1]
        rows = inputs.quantise(size // _WIDTH)
        sums = cython.declare(cython.short[128])
        for tile in range(tiles):
            weights = cython.address(self.weights[tile, 0, 0])
            scales = cython.address(self.scales[_WIDTH * tile])
            bias = cython.address(self.bias[_WIDTH * tile])
            first: cython.Py_ssize_t = 0
            while first < rows:
                values = cython.address(inputs.values[first * size])
                count: cython.Py_ssize_t = min(_ROWS, rows - first)
                if count > 2:
                    _tile(values, size, weights, sums, 4)
                elif count == 2:
                    _tile(values, size, weights, sums, 2)
                else:
                    _tile(values, size, weights, sums, 1)
                for row in range(count):
                    scale = inputs.scales[first + row]
                    target = out + ((first + row) * tiles + tile) * _WIDTH
                    for unit in range(_WIDTH):
                        target[unit] = sums[_WIDTH * row + unit] * scale * scales[unit] + bias[unit]
                first += count


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _tile(
    inputs: cython.p_short,
    size: cython.Py_ssize_t,
    weights: cython.p_short,
    out: cython.p_short,
    rows: cython.Py_ssize_t,
) -> cython.void:
    """One, two or four rows. Given as a constant, the choice costs nothing."""
    # Four short arrays, which the compiler keeps in registers. One long one is ten times slower.
    first = cython.declare(cython.short[32])
    second = cython.declare(cython.short[32])
    third = cython.declare(cython.short[32])
    fourth = cython.declare(cython.short[32])
    for unit in range(_WIDTH):
        first[unit] = second[unit] = third[unit] = fourth[unit] = size // 2
    for index in range(size):
        a, b = inputs[index], inputs[size + index]
        c, d = inputs[2 * size + index], inputs[3 * size + index]
        for unit in range(_WIDTH):
            weight = weights[_WIDTH * index + unit]
            # The high half of a product is one instruction, even in SSE2.
            first[unit] += a * weight >> 16
            if rows > 1:
                second[unit] += b * weight >> 16
            if rows > 2:
                third[unit] += c * weight >> 16
                fourth[unit] += d * weight >> 16
    for unit in range(_WIDTH):
        out[unit] = first[unit]
        if rows > 1:
            out[32 + unit] = second[unit]
        if rows > 2:
            out[64 + unit], out[96 + unit] = third[unit], fourth[unit]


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
    _step: cython.float  # what one step of the embeddings' integers is worth
    _window: _Layer
    _word_scan: _Layer
    _pool: _Layer
    _cut: _Layer
    _hidden: _Layer
    _output: _Layer
    _blocks: list[tuple[_Layer, _Layer, _Layer]]
    _memory: cython.float[:, ::1]
    _word_rows: _Rows
    _phrase_rows: _Rows
    _cut_rows: _Rows
    # Scratch space. `_words` has a row of zeros before and after the sentence.
    _found: cython.int[::1]
    _inputs: _Inputs
    _words: cython.p_float
    _phrases: cython.p_float
    _means: cython.p_float
    _outputs: cython.p_float
    _spare: cython.p_float
    _most_rows: cython.Py_ssize_t

    def __init__(self, arrays: dict[str, Any]) -> None:
        self._embeddings, self._step = aligned(arrays["embeddings"]), arrays["step"]
        self._table = KeyTable(arrays["keys"])
        self._found = np.zeros(0, np.int32)
        if self._embeddings.shape[1] != _WIDTH:
            raise ValueError(f"the reader's width is {_WIDTH}")
        names = [name.removesuffix(".bias") for name in arrays if name.endswith(".bias")]
        layers = {name: _Layer(arrays, name) for name in names}
        self._window, self._word_scan = layers["window"], layers["word_scan"]
        self._pool, self._cut = layers["pool"], layers["cut"]
        self._hidden, self._output = layers["hidden"], layers["output"]
        self._blocks = [
            (layers[f"scans.{block}"], layers[f"expands.{block}"], layers[f"contracts.{block}"])
            for block in range(len([name for name in names if name.startswith("scans.")]))
        ]
        self._word_rows, self._phrase_rows = _Rows(WORD_LINKS), _Rows(PHRASE_LINKS)
        self._cut_rows = _Rows(CUT_LINKS)
        self._reserve(128)

    @cython.cfunc
    def _reserve(self, rows: cython.Py_ssize_t) -> None:
        self._inputs = _Inputs(rows + 4)  # `_tile` may read past the last row
        self._memory = aligned(np.zeros((7, (rows + 3) * _WIDTH), np.float32))
        self._most_rows = rows
        self._words = cython.address(self._memory[0, _WIDTH])
        self._phrases = cython.address(self._memory[1, 0])
        self._spare = cython.address(self._memory[2, 0])  # two vectors for each row
        self._means = cython.address(self._memory[4, 0])
        self._outputs = cython.address(self._memory[5, 0])  # two as well

    def add(self, features: Features) -> None:
        """Keep a copy of a sentence's features, to be read with the others."""
        self._word_rows.add(features._words, features._word_count)
        self._phrase_rows.add(features._phrases, features._phrase_count)
        self._cut_rows.add(features._cuts, features._cut_count)

    def read(self) -> list[bytes]:
        """The `Logits` of each sentence that was added."""
        words, phrases, cuts = self._word_rows, self._phrase_rows, self._cut_rows
        row_bytes: cython.Py_ssize_t = self._output.units * cython.sizeof(cython.float)
        found = []
        for number in range(len(cuts.sizes)):
            words.advance(number)
            phrases.advance(number)
            cuts.advance(number)
            if max(words.size, cuts.size) > self._most_rows:
                self._reserve(2 * max(words.size, cuts.size))
            if cuts.size:
                self._read_words(words)
                self._read_phrases(words, phrases)
                self._read_cuts(words, cuts)
            found.append(cython.cast(cython.p_char, self._spare)[: cuts.size * row_bytes])
        return found

    def clear(self) -> None:
        self._word_rows.clear()
        self._phrase_rows.clear()
        self._cut_rows.clear()

    @cython.cfunc
    def _read_words(self, words: _Rows) -> None:
        count, inputs = words.size, self._inputs
        _clear(self._words, (count + 1) * _WIDTH)
        self._embed(words, self._words, _WIDTH)
        for row in range(count):
            inputs.add(self._words + (row - 1) * _WIDTH, 3)
        self._window.apply(inputs, self._outputs)
        _rectify(self._outputs, count * _WIDTH)
        _add(self._outputs, self._words, count * _WIDTH)
        inputs.add(self._words, count)
        self._word_scan.apply(inputs, self._outputs)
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
            inputs.add(self._mean_of_words(phrases.at(row, 0), end, row), 1)
        self._pool.apply(inputs, self._phrases)
        self._embed(phrases, self._phrases, _WIDTH)
        scan: _Layer
        expand: _Layer
        contract: _Layer
        for scan, expand, contract in self._blocks:
            inputs.add(self._phrases, count)
            scan.apply(inputs, self._outputs)
            _scan(self._outputs, count, self._spare)
            self._average_dependents(phrases)
            for row in range(count):
                inputs.add(self._phrases + row * _WIDTH, 1)
                inputs.add(self._spare + row * _WIDTH, 1)
                inputs.add(self._phrases + phrases.at(row, 3) * _WIDTH, 1)
                inputs.add(self._means + row * _WIDTH, 1)
            expand.apply(inputs, self._outputs)
            _rectify(self._outputs, count * expand.units)
            inputs.add(self._outputs, count * expand.units // _WIDTH)
            contract.apply(inputs, self._spare)
            _add(self._spare, self._phrases, count * _WIDTH)

    @cython.cfunc
    def _read_cuts(self, words: _Rows, cuts: _Rows) -> None:
        """Leaves their logits in `_spare`."""
        count, inputs = cuts.size, self._inputs
        for row in range(count):
            first, last = cuts.at(row, 0), cuts.at(row, 1)
            inputs.add(self._words + (first - 1) * _WIDTH, 2)
            inputs.add(self._words + last * _WIDTH, 2)
            inputs.add(self._mean_of_words(first, last + 1, row), 1)
            inputs.add(self._phrases + cuts.at(row, 2) * _WIDTH, 1)
            inputs.add(self._phrases + cuts.at(row, 3) * _WIDTH, 1)
            inputs.add(self._phrases + words.at(max(first - 1, 0), 0) * _WIDTH, 1)
        self._cut.apply(inputs, self._spare)
        self._embed(cuts, self._spare, self._cut.units)
        size: cython.Py_ssize_t = count * self._cut.units
        _rectify(self._spare, size)
        inputs.add(self._spare, size // _WIDTH)
        self._hidden.apply(inputs, self._outputs)
        _rectify(self._outputs, size)
        _add(self._outputs, self._spare, size)
        inputs.add(self._spare, size // _WIDTH)
        output = self._output
        output.apply(inputs, self._outputs)
        for row in range(count):
            _copy(self._outputs + row * _WIDTH, self._spare + row * output.units, output.units)

    @cython.cfunc
    def _embed(self, table: _Rows, out: cython.p_float, stride: cython.Py_ssize_t) -> None:
        """Adds each row's embeddings to the first vector of its row of `out`."""
        columns = table.columns
        if len(self._found) < table.size * columns:
            self._found = np.zeros(2 * table.size * columns, np.int32)
        keys = cython.cast(cython.p_uint, table.table)
        self._table.find_rows(keys, table.size * columns, cython.address(self._found[0]))
        sums = cython.declare(cython.short[32])  # they stay in registers
        embeddings, step = cython.address(self._embeddings[0, 0]), self._step
        for row in range(table.size):
            for unit in range(_WIDTH):
                sums[unit] = 0
            for column in range(table.links, columns):
                embedding = embeddings + self._found[row * columns + column] * _WIDTH
                for unit in range(_WIDTH):
                    sums[unit] += embedding[unit]
            for unit in range(_WIDTH):
                out[row * stride + unit] += step * sums[unit]

    @cython.cfunc
    def _mean_of_words(
        self, first: cython.Py_ssize_t, end: cython.Py_ssize_t, row: cython.Py_ssize_t
    ) -> cython.p_float:
        if end == first + 1:
            return self._words + first * _WIDTH
        mean = self._means + row * _WIDTH
        _clear(mean, _WIDTH)
        for word in range(first, end):
            _add(self._words + word * _WIDTH, mean, _WIDTH)
        _divide(mean, max(end - first, 1), _WIDTH)
        return mean

    @cython.cfunc
    def _average_dependents(self, phrases: _Rows) -> None:
        """Into `_means`. A head comes after its dependents, and the last is its own."""
        counts = cython.address(self._found[0])  # idle here, and longer than the phrases
        _clear(self._means, phrases.size * _WIDTH)
        for row in range(phrases.size):
            counts[row] = 0
        for row in range(phrases.size):
            _divide(self._means + row * _WIDTH, max(counts[row], 1), _WIDTH)
            head: cython.Py_ssize_t = phrases.at(row, 3)
            if head > row:
                _add(self._phrases + row * _WIDTH, self._means + head * _WIDTH, _WIDTH)
                counts[head] += 1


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
