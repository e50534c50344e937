"""Run methods over gold sentences, and score them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from shorten.evaluation.curves import Point, curve
from shorten.evaluation.gold import Example
from shorten.evaluation.measures import (
    Counts,
    Estimate,
    Scores,
    counts_by_step,
    f_difference,
    final_counts,
    score,
)
from shorten.evaluation.methods import Method, Outcome, run
from shorten.model.folder import Model
from shorten.shortener import Shortener


class Row(NamedTuple):
    """`over_budget` is a percentage of the sentences. An ablation has an `f_change`."""

    method: Method
    scores: Scores
    over_budget: float
    counts: list[Counts]
    f_change: Estimate | None


@dataclass(frozen=True)
class Experiment:
    """`seed` fixes the random baseline and the bootstrap."""

    examples: list[Example]
    model: Model
    seed: int

    def row(self, method: Method, base: Row | None = None) -> Row:
        outcomes = list(self._outcomes(method))
        counts = [final_counts(gold, outcome.steps) for gold, outcome in outcomes]
        return Row(
            method,
            score(counts, self.seed),
            100 * fmean(outcome.over_budget for _, outcome in outcomes),
            counts,
            f_difference(counts, base.counts, self.seed) if base else None,
        )

    def curve(self, method: Method) -> list[Point]:
        return curve(
            counts
            for gold, outcome in self._outcomes(method.to_the_end())
            for counts in islice(counts_by_step(gold, outcome.steps), 1, None)
        )

    def signature(self, method: Method) -> str:
        return f"{Shortener.from_settings(method.settings, self.model).signature}|seed:{self.seed}"

    @property
    def gold_length(self) -> float:
        """The mean share of a sentence that is gold."""
        return fmean(fmean(example.gold) for example in self.examples)

    def _outcomes(self, method: Method) -> Iterator[tuple[list[bool], Outcome]]:
        outcomes = run(method, self.examples, self.model, self.seed)
        return zip((example.gold for example in self.examples), outcomes, strict=True)
