"""Writing a language model in the ARPA text format."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from shorten.training.encoding import Integers
from shorten.training.kneser_ney import Estimates

_CHUNK_LINES = 100_000


def write_arpa(path: Path, vocabulary: list[str], orders: Sequence[Estimates]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write("\\data\\\n")
        for n, estimates in enumerate(orders, 1):
            file.write(f"ngram {n}={len(estimates.token)}\n")
        for n in range(1, len(orders) + 1):
            file.write(f"\n\\{n}-grams:\n")
            file.writelines(_lines(vocabulary, orders[:n]))
        file.write("\n\\end\\\n")


def _lines(vocabulary: list[str], orders: Sequence[Estimates]) -> Iterator[str]:
    """The lines of the last of `orders`, spelled out a chunk at a time to bound memory."""
    spellings = np.array(vocabulary, dtype=object)
    last = orders[-1]
    for start in range(0, len(last.token), _CHUNK_LINES):
        rows: Integers = np.arange(start, min(start + _CHUNK_LINES, len(last.token)))
        probabilities = np.minimum(np.log10(last.probability[rows]), 0).tolist()
        backoffs = np.log10(last.backoff[rows]).tolist()
        columns: list[list[str]] = []
        for estimates in reversed(orders):
            columns.insert(0, spellings[estimates.token[rows]].tolist())
            rows = estimates.context[rows]
        ngrams = map(" ".join, zip(*columns, strict=True))
        for probability, ngram, backoff in zip(probabilities, ngrams, backoffs, strict=True):
            if backoff:
                yield f"{probability:.6f}\t{ngram}\t{backoff:.6f}\n"
            else:
                yield f"{probability:.6f}\t{ngram}\n"
