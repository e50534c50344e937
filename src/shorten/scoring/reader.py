# cython: boundscheck=False, wraparound=False, initializedcheck=False, cdivision=True
# mypy cannot read C array types, and with several builds there is no .pxd to hold them.
# mypy: disable-error-code="assignment, attr-defined, index, misc, type-arg, valid-type"
"""The network's forward pass. `training.scorer.reader` is the same network in PyTorch.

Every sum runs in a fixed order within one sentence, and only independent sums share a vector
instruction. So the result is the same on every processor and in every batch. setup.py compiles
this file once more for each wider instruction set.
"""

from typing import Any

import cython
import numpy as np

from shorten.scoring import features

# `_tile` sums this many rows and units at once, which fills the registers and no more.
_ROWS = 4
_UNITS = 16


@cython.final
@cython.cclass
class _Layer:
    """A dense layer, with its weights laid out tile by tile."""

    weights: cython.float[:, :, ::1]
    bias: cython.float[::1]

    def __init__(self, arrays: dict[str, Any], name: str) -> None:
        spare = -len(arrays[f"{name}.bias"]) % _UNITS
        weights = np.pad(arrays[f"{name}.weight"], ((0, spare), (0, 0))).astype(np.float32)
        tiles = weights.reshape(-1, _UNITS, weights.shape[1]).transpose(0, 2, 1)
        self.weights = np.ascontiguousarray(tiles)
        self.bias = np.pad(arrays[f"{name}.bias"], (0, spare)).astype(np.float32)

    @cython.cfunc
    @cython.exceptval(check=False)
    def apply(self, inputs: cython.p_float, rows: cython.int, out: cython.p_float) -> cython.void:
        size: cython.Py_ssize_t = self.weights.shape[1]
        units: cython.Py_ssize_t = self.bias.shape[0]
        row: cython.Py_ssize_t
        for tile in range(self.weights.shape[0]):
            weights = cython.address(self.weights[tile, 0, 0])
            bias = cython.address(self.bias[16 * tile])
            for row in range(0, rows, 4):
                _tile(
                    inputs + row * size, size, weights, bias, out + row * units + 16 * tile, units
                )


@cython.cfunc
@cython.exceptval(check=False)
def _tile(
    inputs: cython.p_float,
    size: cython.Py_ssize_t,
    weights: cython.p_float,
    bias: cython.p_float,
    out: cython.p_float,
    units: cython.Py_ssize_t,
) -> cython.void:
    # Four short arrays, which the compiler keeps in registers. One long one is ten times slower.
    first = cython.declare(cython.float[16])
    second = cython.declare(cython.float[16])
    third = cython.declare(cython.float[16])
    fourth = cython.declare(cython.float[16])
    unit: cython.Py_ssize_t
    for unit in range(16):
        first[unit] = second[unit] = third[unit] = fourth[unit] = bias[unit]
    for index in range(size):
        a, b = inputs[index], inputs[size + index]
        c, d = inputs[2 * size + index], inputs[3 * size + index]
        for unit in range(16):
            weight = weights[16 * index + unit]
            first[unit] += a * weight
            second[unit] += b * weight
            third[unit] += c * weight
            fourth[unit] += d * weight
    for unit in range(16):
        out[unit], out[units + unit] = first[unit], second[unit]
        out[2 * units + unit], out[3 * units + unit] = third[unit], fourth[unit]


@cython.final
@cython.cclass
class Reader:
    _width: cython.Py_ssize_t
    _embeddings: cython.schar[:, ::1]
    _scales: cython.float[::1]
    _layers: dict[str, _Layer]
    _blocks: list[tuple[_Layer, _Layer, _Layer]]
    _memory: cython.float[:, ::1]
    _logits: object
    _word_links: cython.int
    _phrase_links: cython.int
    _cut_links: cython.int
    # Scratch space. `_words` has a row of zeros before and after the sentence.
    _words: cython.p_float
    _phrases: cython.p_float
    _inputs: cython.p_float
    _outputs: cython.p_float
    _spare: cython.p_float
    _out: cython.float[:, ::1]

    def __init__(self, arrays: dict[str, Any]) -> None:
        self._embeddings, self._scales = arrays["embeddings"], arrays["scales"]
        self._width = self._embeddings.shape[1]
        names = [name.removesuffix(".bias") for name in arrays if name.endswith(".bias")]
        layers = self._layers = {name: _Layer(arrays, name) for name in names}
        self._blocks = [
            (layers[f"scans.{block}"], layers[f"expands.{block}"], layers[f"contracts.{block}"])
            for block in range(len([name for name in names if name.startswith("scans.")]))
        ]
        self._word_links, self._phrase_links = features.WORD_LINKS, features.PHRASE_LINKS
        self._cut_links = features.CUT_LINKS
        self._reserve(128)

    @cython.cfunc
    def _reserve(self, rows: cython.Py_ssize_t) -> None:
        self._memory = np.zeros((13, (rows + 2 * _ROWS) * self._width), np.float32)
        self._out = self._logits = np.zeros((rows + _ROWS, _UNITS), np.float32)
        self._words = cython.address(self._memory[0, self._width])
        self._phrases = cython.address(self._memory[1, 0])
        self._spare = cython.address(self._memory[2, 0])
        self._outputs = cython.address(self._memory[3, 0])
        self._inputs = cython.address(self._memory[5, 0])

    def read(
        self,
        words: cython.int[:, ::1],
        phrases: cython.int[:, ::1],
        cuts: cython.int[:, ::1],
    ) -> Any:
        """The log odds of each cut's outputs, from `Features`. The next call overwrites them."""
        rows: cython.Py_ssize_t = max(words.shape[0], cuts.shape[0])
        if rows + _ROWS > self._out.shape[0]:
            self._reserve(2 * rows)
        self._read_words(words)
        self._read_phrases(words, phrases)
        self._read_cuts(words, cuts)
        return self._logits

    @cython.cfunc
    def _read_words(self, words: cython.int[:, ::1]) -> None:
        width, count = self._width, words.shape[0]
        _clear(self._words, (count + 1) * width)
        self._embed(words, self._word_links, self._words)
        for row in range(count):
            _copy(self._words + (row - 1) * width, self._inputs + 3 * row * width, 3 * width)
        self._layers["window"].apply(self._inputs, count, self._outputs)
        _rectify(self._outputs, count * width)
        _add(self._outputs, self._words, count * width)
        self._layers["word_scan"].apply(self._words, count, self._outputs)
        _scan(self._outputs, count, width, self._spare)
        _add(self._spare, self._words, count * width)

    @cython.cfunc
    def _read_phrases(self, words: cython.int[:, ::1], phrases: cython.int[:, ::1]) -> None:
        width, count = self._width, phrases.shape[0]
        column: cython.Py_ssize_t
        for row in range(count):
            inputs = self._inputs + 4 * row * width
            for column in range(3):
                _copy(self._words + phrases[row, column] * width, inputs + column * width, width)
            end: cython.Py_ssize_t = phrases[row + 1, 0] if row + 1 < count else words.shape[0]
            self._mean_of_words(phrases[row, 0], end, inputs + 3 * width)
        self._layers["pool"].apply(self._inputs, count, self._phrases)
        self._embed(phrases, self._phrase_links, self._phrases)
        scan: _Layer
        expand: _Layer
        contract: _Layer
        for scan, expand, contract in self._blocks:
            scan.apply(self._phrases, count, self._outputs)
            _scan(self._outputs, count, width, self._spare)
            for row in range(count):
                inputs = self._inputs + 4 * row * width
                _copy(self._phrases + row * width, inputs, width)
                _copy(self._spare + row * width, inputs + width, width)
                _copy(self._phrases + phrases[row, 3] * width, inputs + 2 * width, width)
                self._mean_of_dependents(phrases, row, inputs + 3 * width)
            expand.apply(self._inputs, count, self._outputs)
            _rectify(self._outputs, 2 * count * width)
            contract.apply(self._outputs, count, self._spare)
            _add(self._spare, self._phrases, count * width)

    @cython.cfunc
    def _read_cuts(self, words: cython.int[:, ::1], cuts: cython.int[:, ::1]) -> None:
        width, count = self._width, cuts.shape[0]
        for row in range(count):
            inputs = self._inputs + 8 * row * width
            first, last = cuts[row, 0], cuts[row, 1]
            _copy(self._words + (first - 1) * width, inputs, 2 * width)
            _copy(self._words + last * width, inputs + 2 * width, 2 * width)
            self._mean_of_words(first, last + 1, inputs + 4 * width)
            _copy(self._phrases + cuts[row, 2] * width, inputs + 5 * width, width)
            _copy(self._phrases + cuts[row, 3] * width, inputs + 6 * width, width)
            _copy(self._phrases + words[max(first - 1, 0), 0] * width, inputs + 7 * width, width)
        self._layers["cut"].apply(self._inputs, count, self._spare)
        self._embed(cuts, self._cut_links, self._spare)
        _rectify(self._spare, count * width)
        self._layers["hidden"].apply(self._spare, count, self._outputs)
        _rectify(self._outputs, count * width)
        _add(self._outputs, self._spare, count * width)
        self._layers["output"].apply(self._spare, count, cython.address(self._out[0, 0]))

    @cython.cfunc
    def _embed(self, table: cython.int[:, ::1], links: cython.int, out: cython.p_float) -> None:
        width = self._width
        for row in range(table.shape[0]):
            for column in range(links, table.shape[1]):
                embedding = cython.address(self._embeddings[table[row, column], 0])
                scale = self._scales[table[row, column]]
                for unit in range(width):
                    out[row * width + unit] += scale * embedding[unit]

    @cython.cfunc
    def _mean_of_words(
        self, first: cython.Py_ssize_t, end: cython.Py_ssize_t, out: cython.p_float
    ) -> None:
        _clear(out, self._width)
        for row in range(first, end):
            _add(self._words + row * self._width, out, self._width)
        _divide(out, max(end - first, 1), self._width)

    @cython.cfunc
    def _mean_of_dependents(
        self, phrases: cython.int[:, ::1], head: cython.Py_ssize_t, out: cython.p_float
    ) -> None:
        _clear(out, self._width)
        found: cython.int = 0
        for row in range(head):
            if phrases[row, 3] == head:
                _add(self._phrases + row * self._width, out, self._width)
                found += 1
        _divide(out, max(found, 1), self._width)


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
