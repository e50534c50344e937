"""The paper's character precision and recall, with bootstrap intervals over sentences."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shorten.spans import Span

RESAMPLES = 1000
CONFIDENCE = 95

Floats = NDArray[np.float64]


class Counts(NamedTuple):
    """One sentence's characters: all, gold, kept, and both gold and kept."""

    length: int
    gold: int
    kept: int
    correct: int


class Estimate(NamedTuple):
    """A figure and the ends of its interval."""

    value: float
    low: float
    high: float


class Scores(NamedTuple):
    """Percentages, except `kept_length`, which is a ratio as `--ratio` is."""

    precision: Estimate
    recall: Estimate
    f: Estimate
    kept_length: Estimate


def counts_by_step(gold: list[bool], steps: list[list[Span]]) -> Iterator[Counts]:
    """The counts before any deletion, and after each."""
    length = kept = len(gold)
    total = correct = sum(gold)
    yield Counts(length, total, kept, correct)
    for spans in steps:
        kept -= sum(end - start for start, end in spans)
        correct -= sum(sum(gold[start:end]) for start, end in spans)
        yield Counts(length, total, kept, correct)


def final_counts(gold: list[bool], steps: list[list[Span]]) -> Counts:
    return list(counts_by_step(gold, steps))[-1]


def score(sentences: list[Counts], seed: int) -> Scores:
    """Characters are summed over all sentences; kept length is the sentences' mean."""
    return Scores(*(_estimate(samples) for samples in _resampled_measures(sentences, seed)))


def f_difference(sentences: list[Counts], base: list[Counts], seed: int) -> Estimate:
    """F minus the base's F. Both see the same resamples, so the interval is a paired one."""
    _, _, f, _ = _resampled_measures(sentences, seed)
    _, _, base_f, _ = _resampled_measures(base, seed)
    return _estimate(f - base_f)


def _resampled_measures(sentences: list[Counts], seed: int) -> list[Floats]:
    """Each measure of Scores: first on the sentences as they are, then on each resample."""
    rows = np.array([(s.gold, s.kept, s.correct, s.kept / s.length) for s in sentences])
    size = len(rows)
    generator = np.random.default_rng(seed)
    resamples = (rows[generator.integers(size, size=size)] for _ in range(RESAMPLES))
    gold, kept, correct, ratios = np.array([rows.sum(0), *(r.sum(0) for r in resamples)]).T
    return [
        100 * correct / np.maximum(kept, 1),
        100 * correct / np.maximum(gold, 1),
        200 * correct / np.maximum(kept + gold, 1),
        ratios / size,
    ]


def _estimate(samples: Floats) -> Estimate:
    tail = (100 - CONFIDENCE) / 2
    low, high = np.percentile(samples[1:], [tail, 100 - tail])
    return Estimate(float(samples[0]), float(low), float(high))
