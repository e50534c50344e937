"""Counting the character n-grams of sentences, as a trie of arrays."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from shorten.training.encoding import TERMINATOR, TERMINATOR_CODE, Encoded, Integers

ORDER = 5
# A character's token is its code. The terminator is </s>, and <s> and <unk> come last.
END_TOKEN = TERMINATOR_CODE
BEGIN_TOKEN = -2


class NGrams(NamedTuple):
    """The distinct n-grams of one order. Unigrams have the empty n-gram, 0, below them."""

    token: Integers  # the last one
    context: Integers  # the n-gram without its last token, as an index into the order below
    suffix: Integers  # the same, without its first token
    occurrences: Integers


def vocabulary(sentences: Encoded) -> list[str]:
    """The spelling of each token."""
    characters = map(chr, sentences.code_points.tolist())
    return [*("</s>" if c == TERMINATOR else c for c in characters), "<s>", "<unk>"]


def count_ngrams(sentences: Encoded) -> Iterator[NGrams]:
    """Yield the n-grams of each order from 1 to ORDER. None crosses a sentence's end."""
    size = len(vocabulary(sentences))
    starts = np.concatenate([[0], np.flatnonzero(sentences.codes == END_TOKEN)[:-1] + 1])
    tokens = np.insert(sentences.codes.astype(np.int32), starts, size + BEGIN_TOKEN)
    empty = np.zeros(size, dtype=np.int32)
    yield NGrams(np.arange(size), empty, empty, np.bincount(tokens, minlength=size))

    ngram_at = tokens.copy()  # the n-gram of the latest order that ends at each position
    positions = np.arange(len(tokens), dtype=np.int32)
    for _ in range(1, ORDER):
        positions = positions[tokens[positions] != END_TOKEN] + 1
        yield _extend(tokens, size, ngram_at, positions)


def _extend(tokens: Integers, size: int, ngram_at: Integers, positions: Integers) -> NGrams:
    """The next order's n-grams, which end at `positions`. Moves `ngram_at` on to that order."""
    keys = ngram_at[positions - 1].astype(np.int64)
    keys *= size
    keys += tokens[positions]
    positions = positions[np.argsort(keys)]
    keys.sort()
    is_new = np.ones(len(keys), dtype=bool)
    is_new[1:] = keys[1:] != keys[:-1]
    del keys
    examples = positions[is_new]
    counts = np.diff(np.flatnonzero(is_new), append=len(positions)).astype(np.int32)
    ngrams = NGrams(tokens[examples], ngram_at[examples - 1], ngram_at[examples], counts)
    ngram_at[positions] = np.cumsum(is_new, dtype=np.int32) - 1
    return ngrams
