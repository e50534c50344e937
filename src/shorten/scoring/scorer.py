"""The network that ships in the package, and the interface behind which training replaces it."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any, Protocol

import cython
import numpy as np

from shorten.cuts.cut import Cut
from shorten.scoring.features import Features
from shorten.scoring.outputs import Logits
from shorten.text.article import Reading
from shorten.text.network import Weights, load_weights
from shorten.text.tree import Tree

Proposed = tuple[Reading, Tree, list[Cut]]
Scored = tuple[Reading, list[Cut], Logits]
_SENTENCES_AT_ONCE = cython.declare(cython.const[cython.int], 300)
_AVX2 = {"AVX2", "X86_V3"}  # NumPy's names for it


class Scorer(Protocol):
    def score(self, sentences: Iterable[Proposed]) -> Iterator[Scored]:
        """For each sentence, the log odds of each `Output` for each cut."""


def reader_builds() -> list[str]:
    """The builds that this processor can run, fastest first. All give the same bytes."""
    simd = np.show_config("dicts").get("SIMD Extensions", {})
    found = {*simd.get("baseline", ()), *simd.get("found", ())}
    return ["reader_avx2", "reader"] if _AVX2 & found else ["reader"]


@cython.cclass
class FastScorer:
    def __init__(self, weights: Weights | None = None, build: str | None = None) -> None:
        weights = weights or load_weights("reader")
        self._features = Features()
        self._reader: Any = import_module(f"shorten.scoring.{build or reader_builds()[0]}").Reader(
            weights
        )

    def score(self, sentences: Iterable[Proposed]) -> Iterator[Scored]:
        """In batches, or the parser and the network would evict each other's weights."""
        return _Scores(self._features, self._reader, iter(sentences))


@cython.cclass
class _Scores:
    """A generator would be slow to close, and its caller seldom reads it to the end."""

    def __init__(self, features: Features, reader: Any, remaining: Iterator[Proposed]) -> None:
        self._features, self._reader, self._remaining = features, reader, remaining
        self._waiting: list[Scored] = []  # the last first

    def __iter__(self) -> Iterator[Scored]:
        return self

    def __next__(self) -> Scored:
        if not self._waiting:
            self._score_some()
        if not self._waiting:
            raise StopIteration
        return self._waiting.pop()

    def _score_some(self) -> None:
        self._reader.clear()
        some = []
        for sentence, tree, cuts in self._remaining:
            self._features.read(sentence, tree, cuts)
            self._reader.add(self._features)
            some.append((sentence, cuts))
            if len(some) == _SENTENCES_AT_ONCE:
                break
        logits = self._reader.read()
        while some:
            sentence, cuts = some.pop()
            self._waiting.append((sentence, cuts, logits.pop()))
