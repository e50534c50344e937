"""What shortening returns. Offsets count code points of the original text."""

from collections.abc import Sequence
from functools import partial
from math import prod
from typing import NamedTuple

import cython

from shorten.spans import Span, deleted_from, union, without


class Step(NamedTuple):
    """One deletion. It has several spans when it bridges earlier deletions.

    `risk` is the estimated chance that it makes its sentence false or ungrammatical. The paper's
    method has none.
    """

    spans: tuple[Span, ...]
    terms: dict[str, float]
    risk: float | None = None

    @property
    def importance(self) -> float:
        """The sum of the terms: the lowest of all candidates at this step."""
        return sum(self.terms.values())


class _SentenceFields(NamedTuple):
    start: int
    end: int
    budget: int
    length: int
    steps: tuple[Step, ...]


class Sentence(_SentenceFields):
    """One sentence's place, its ceiling, and the steps taken to meet it.

    Under one budget for an article, `budget` includes what the sentence lent or borrowed.
    """

    # Set by `Result.of`. They are no fields, so a sentence still unpacks into five values.
    _article: str
    _has_risk = True

    @property
    def over_budget(self) -> bool:
        return self.length > self.budget

    @property
    def source(self) -> str:
        return self._article[self.start : self.end]

    @property
    def text(self) -> str:
        return without(self.source, self.deleted)

    @property
    def deleted(self) -> tuple[Span, ...]:
        """Offsets into the sentence's own `source`."""
        start, end = self.start, self.end
        inside = [(max(a, start), min(b, end)) for step in self.steps for a, b in step.spans]
        return union([(a - start, b - start) for a, b in inside if a < b])

    @property
    def risk(self) -> float | None:
        """The estimated chance that its cuts have made it false or ungrammatical.

        None under the paper's method, which estimates none.
        """
        risks = [step.risk for step in self.steps if step.risk is not None]
        if len(risks) < len(self.steps) or not self._has_risk:
            return None
        return 1 - prod([1 - risk for risk in risks])


# From a tuple of their fields. It is several times faster than a named tuple's constructor.
new_step = partial(tuple.__new__, Step)
new_sentence = partial(tuple.__new__, Sentence)


class Result(NamedTuple):
    """A shortened article. `deleted` is sorted, and its spans neither touch nor overlap."""

    source: str
    text: str
    deleted: tuple[Span, ...]
    sentences: tuple[Sentence, ...]

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for sentence in self.sentences for step in sentence.steps)

    @property
    def over_budget(self) -> tuple[Sentence, ...]:
        return tuple(sentence for sentence in self.sentences if sentence.over_budget)

    @classmethod
    def of(
        cls, source: str, sentences: Sequence[Sentence], has_risk: cython.bint = True
    ) -> "Result":
        """Apply the sentences' steps to the source."""
        deleted = deleted_from(sentences)
        shared = {"_article": source, "_has_risk": has_risk}
        placed = [new_sentence(each) for each in sentences]
        for sentence in placed:
            sentence.__dict__ = shared  # one for each sentence would outweigh the text
        return tuple.__new__(cls, (source, without(source, deleted), deleted, tuple(placed)))
