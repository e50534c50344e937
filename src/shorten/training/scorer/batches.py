"""Sentences as arrays, and batches of them as tensors."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from shorten.cuts.cut import Cut
from shorten.scoring.features import CUT_LINKS, PHRASE_LINKS, WORD_LINKS, Features
from shorten.scoring.outputs import Output
from shorten.text.article import Reading
from shorten.text.tree import Tree

Integers = NDArray[np.int32]


class Example(NamedTuple):
    """One sentence. `targets` has a row for each cut: a chance for each output, or NaN.

    `hints` has the teacher's states for its words, phrases and cuts, if the teacher has read it.
    """

    text: str
    word_ends: Integers
    words: Integers
    phrases: Integers
    cuts: Integers
    targets: NDArray[np.float32]
    hints: tuple[NDArray[np.float16], ...] = ()

    @classmethod
    def of(
        cls,
        features: Features,
        sentence: Reading,
        tree: Tree,
        cuts: list[Cut],
        targets: NDArray[np.float32] | None = None,
    ) -> "Example":
        ends = np.array(list(accumulate(word.length for word in sentence.words)), np.int32)
        words, phrases, rows = (each.copy() for each in features.describe(sentence, tree, cuts))
        if targets is None:
            targets = np.full((len(cuts), len(Output)), np.nan, np.float32)
        return cls(sentence.text, ends, words, phrases, rows, targets)

    def keys(self) -> Integers:
        parts = self.words[:, WORD_LINKS:], self.phrases[:, PHRASE_LINKS:], self.cuts[:, CUT_LINKS:]
        return np.concatenate([part.ravel() for part in parts])


class Vocabulary:
    """The feature keys that have an embedding, commonest first. Row 0 is for all others."""

    def __init__(self, keys: Integers) -> None:
        self.keys = keys
        self._order = np.argsort(keys)
        self._sorted = keys[self._order]

    @classmethod
    def commonest(cls, examples: Iterable[Example], size: int) -> "Vocabulary":
        # A feature counts once a sentence, lest one sentence's many cuts make it look common.
        seen = np.concatenate([np.unique(each.keys()) for each in examples])
        keys, counts = np.unique(seen, return_counts=True)
        return cls(keys[np.argsort(-counts, kind="stable")[:size]])

    def rows(self, keys: Integers) -> Tensor:
        places = np.minimum(np.searchsorted(self._sorted, keys), len(self.keys) - 1)
        return torch.from_numpy(np.where(self._sorted[places] == keys, self._order[places] + 1, 0))


class Batch:
    """Sentences end to end. Every link indexes the whole batch's words or phrases."""

    def __init__(self, examples: Sequence[Example], vocabulary: Vocabulary) -> None:
        words = np.concatenate([each.words for each in examples])
        phrases = np.concatenate([each.phrases for each in examples])
        cuts = np.concatenate([each.cuts for each in examples])
        word_counts = np.array([len(each.words) for each in examples])
        phrase_counts = np.array([len(each.phrases) for each in examples])
        cut_counts = np.array([len(each.cuts) for each in examples])
        bases = np.cumsum([word_counts, phrase_counts], axis=1) - [word_counts, phrase_counts]
        word, phrase = bases

        def links(table: Integers, counts: Integers, *columns: Integers) -> Tensor:
            shift = np.repeat(np.stack(columns, axis=1), counts, axis=0)
            return torch.from_numpy(table[:, : len(columns)] + shift)

        self.word_links = links(words, word_counts, phrase)
        self.phrase_links = links(phrases, phrase_counts, word, word, word, phrase)
        self.cut_links = links(cuts, cut_counts, word, word, phrase, phrase)
        self.word_rows = vocabulary.rows(words[:, WORD_LINKS:])
        self.phrase_rows = vocabulary.rows(phrases[:, PHRASE_LINKS:])
        self.cut_rows = vocabulary.rows(cuts[:, CUT_LINKS:])
        self.word_counts = torch.from_numpy(word_counts)
        self.phrase_counts = torch.from_numpy(phrase_counts)
        self.targets = torch.from_numpy(np.concatenate([each.targets for each in examples]))
