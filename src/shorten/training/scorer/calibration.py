"""Making the estimate of risk mean what it says, and showing that it does."""

from collections.abc import Callable, Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from shorten.scoring.outputs import Output
from shorten.training.scorer.fitting import aucs
from shorten.training.scorer.labels import Labels, Passage
from shorten.training.scorer.reader import Reader

_BINS = (0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 1)


# The log odds for each labelled cut of some passages, and its targets.
Predict = Callable[[list[Passage]], tuple[NDArray[np.float32], NDArray[np.float32]]]


def calibrate(reader: Reader, predict: Predict, held_out: list[Passage]) -> str:
    """One half of the judged articles fits the calibration. Gives a report on the other."""
    judged = verdicts_only(held_out)
    logits, targets = predict(judged[::2])
    for output in (Output.RISK, Output.FALSE, Output.EMPTY):
        reader.calibrate(output, *fit_line(logits[:, output], targets[:, output]))
    logits, targets = predict(judged[1::2])
    table = reliability(logits[:, Output.RISK], targets[:, Output.RISK])
    return f"AUC: {aucs(logits, targets)}\n{table}"


def verdicts_only(passages: Iterable[Passage]) -> list[Passage]:
    """An editor's own cuts are all sound, so among them any estimate would look too high."""
    kept = [
        each._replace(
            sentences={
                span: Labels(verdicts=labels.verdicts)
                for span, labels in each.sentences.items()
                if labels.verdicts
            }
        )
        for each in passages
    ]
    return [each for each in kept if each.sentences]


def fit_line(logits: NDArray[np.float32], targets: NDArray[np.float32]) -> tuple[float, float]:
    """The slope and shift of the log odds that fit the known targets best."""
    known = ~np.isnan(targets)
    x, y = logits[known].astype(float), targets[known]

    def loss(line: NDArray[np.float64]) -> float:
        odds = line[0] * x + line[1]
        return float(np.mean(np.logaddexp(0, odds) - y * odds))

    slope, shift = minimize(loss, [1.0, 0.0]).x
    return float(slope), float(shift)


def reliability(logits: NDArray[np.float32], targets: NDArray[np.float32]) -> str:
    """A Markdown table of estimated against judged risk."""
    chances = expit(logits)
    rows = ["| estimate | cuts | mean estimate | judged |", "| --- | ---: | ---: | ---: |"]
    for low, high in pairwise(_BINS):
        inside = (low < chances) & (chances <= high)
        if inside.any():
            means = f"{chances[inside].mean():.1%} | {targets[inside].mean():.1%}"
            rows.append(f"| {low:.0%} to {high:.0%} | {inside.sum():,} | {means} |")
    return "\n".join(rows)
