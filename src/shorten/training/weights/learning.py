"""Training a `Network`: stochastic gradient descent over sparse features."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from shorten.text.network import Weights

Floats = NDArray[np.float32]
_BATCH = 64


class Choice(NamedTuple):
    """The feature keys of each option, and each option's share of being right."""

    options: list[list[int]]
    targets: list[float]

    @classmethod
    def yes_or_no(cls, keys: list[int], yes: float) -> "Choice":
        """An option without features always scores 0, so the other's score is its log odds."""
        return cls([keys, []], [yes, 1 - yes])


class Recipe(NamedTuple):
    """A feature seen fewer than `min_count` times is left out."""

    width: int
    epochs: int
    min_count: int
    dropout: float
    rate: float = 0.05


def learn(choices: Sequence[Choice], recipe: Recipe) -> Weights:
    options = [option for choice in choices for option in choice.options]
    keys = np.fromiter(chain.from_iterable(options), np.uint32)
    known, columns, counts = np.unique(keys, return_inverse=True, return_counts=True)
    row_starts = np.cumsum([0] + [len(option) for option in options])
    features = csr_matrix((np.ones(len(keys), np.float32), columns, row_starts))
    common = np.argsort(-counts, kind="stable")[: np.sum(counts >= recipe.min_count)]
    features = features[:, common]
    targets = np.array([each for choice in choices for each in choice.targets], np.float32)
    sizes = np.array([len(choice.options) for choice in choices])

    rows, bias, output = _descend(features, targets, sizes, recipe)
    step = np.abs(rows).max(axis=0) / 127
    return {
        "keys": known[common],
        "rows": np.round(rows / step).astype(np.int8),
        "bias": bias / step,
        "output": output * step,
    }


def _descend(
    features: csr_matrix, targets: Floats, sizes: NDArray[np.int64], recipe: Recipe
) -> tuple[Floats, Floats, Floats]:
    """Adagrad on the softmax loss, dropping features at random so that none is relied on."""
    random = np.random.default_rng(0)
    rows = random.normal(0, 0.01, (features.shape[1], recipe.width)).astype(np.float32)
    bias = np.full(recipe.width, 0.1, np.float32)
    output = np.resize(np.array([0.3, -0.3], np.float32), recipe.width)
    rows_seen, bias_seen, output_seen = (np.full_like(each, 1.0) for each in (rows, bias, output))
    firsts = np.cumsum(sizes) - sizes
    for epoch in range(recipe.epochs):
        rate = recipe.rate * (1 - epoch / recipe.epochs)
        for batch in np.array_split(random.permutation(len(sizes)), len(sizes) // _BATCH + 1):
            starts = np.cumsum(sizes[batch]) - sizes[batch]
            owner = np.repeat(np.arange(len(batch)), sizes[batch])
            picked = (firsts[batch] - starts)[owner] + np.arange(len(owner))
            sample = features[picked]
            used, columns = np.unique(sample.indices, return_inverse=True)
            values = sample.data * (random.random(len(columns)) > recipe.dropout)
            inputs = csr_matrix((values / np.float32(1 - recipe.dropout), columns, sample.indptr))

            hidden = np.maximum(inputs @ rows[used] + bias, 0)
            hidden[np.diff(sample.indptr) == 0] = 0
            scores = hidden @ output
            shares = np.exp(scores - np.maximum.reduceat(scores, starts)[owner])
            error = shares / np.add.reduceat(shares, starts)[owner] - targets[picked]
            hidden_error = np.outer(error, output) * (hidden > 0)

            for values, seen, where, gradient in (
                (rows, rows_seen, used, inputs.T @ hidden_error),
                (bias, bias_seen, ..., hidden_error.sum(axis=0)),
                (output, output_seen, ..., error @ hidden),
            ):
                seen[where] += gradient * gradient
                values[where] -= rate * gradient / np.sqrt(seen[where])
    return rows, bias, output
