"""Fitting the default's factors and its limit on risk, on articles that no network has seen."""

from collections.abc import Iterable, Iterator
from math import prod
from typing import NamedTuple

import numpy as np

from shorten.cuts.propose import Context, Proposer
from shorten.method import DefaultMethod, Request
from shorten.model.folder import Model
from shorten.scoring.constants import Factors
from shorten.scoring.outputs import Logits
from shorten.scoring.scorer import FastScorer, Proposed, Scored
from shorten.settings import Settings
from shorten.spans import Span
from shorten.text.article import Reading
from shorten.text.morphemes import Tokenizer
from shorten.training.scorer.labels import FIRST, TRAP, Labels, Passage
from shorten.training.scorer.targets import VERDICTS, analysed
from shorten.training.weights.classic import f_measure

# `empty` and `false` were set by judging whole sentences, which verdicts on single cuts cannot do.
GRIDS = {
    "bulk": (0.5, 0.65, 0.8, 0.9, 1.0, 1.2),
    "kept": (0.02, 0.05, 0.1, 0.2),
    "kept_alone": (0.0, 0.02, 0.05, 0.1, 0.2),
    "overshoot": (0.005, 0.01, 0.02, 0.04, 0.08),
    "perplexity": (0.05, 0.1, 0.2, 0.4),
    "alpha": (0.02, 0.05, 0.1, 0.2),
}
LIMITS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 1)
# What keeping one more percent adds to the other figures, as the limit on risk shows.
_MERIT_OF_KEEPING = 1.5


class Outcome(NamedTuple):
    """In percent. `sound` and `false` are expected from the verdicts on the cuts taken."""

    sound: float
    false: float
    agreement: float  # character F against the editors
    kept: float

    @property
    def merit(self) -> float:
        """Soundness alone would favour harmless cuts of what matters."""
        return self.sound - self.false + self.agreement - _MERIT_OF_KEEPING * self.kept


class Trial:
    """Articles that are proposed and scored once, on which to try one selection after another."""

    def __init__(self, passages: Iterable[Passage], model: Model) -> None:
        tokenizer, proposer, scorer = Tokenizer(), Proposer(), FastScorer()
        self._model = model
        self._articles = [(each, *analysed(each, tokenizer)) for each in passages]
        self._proposed: dict[Reading, Proposed] = {}
        self._logits: dict[Reading, Logits] = {}
        for _, article, sentences in self._articles:
            proposed = list(proposer.propose(article, sentences))
            self._proposed.update(zip(sentences, proposed, strict=True))
            self._logits.update((x, y) for x, _, y in scorer.score(proposed))

    def cuts_of(self, context: Context, sentence: Reading) -> Proposed:
        return self._proposed[sentence]

    def score(self, sentences: Iterable[Proposed]) -> Iterator[Scored]:
        return ((sentence, cuts, self._logits[sentence]) for sentence, _, cuts in sentences)

    def outcome(self, settings: Settings, factors: Factors) -> Outcome:
        method = DefaultMethod(settings, self._model, factors, self, self)
        sound, true, agreed = [], [], []
        length = size = 0
        for passage, article, sentences in self._articles:
            for each in method.shorten([Request(article, sentences)])[0]:
                labels = passage.sentences[each.start, each.end]
                cuts = {
                    (start - each.start, end - each.start): step.risk or 0.0
                    for step in each.steps
                    for start, end in step.spans
                }
                length, size = length + each.length, size + each.end - each.start
                if cuts:
                    harms = [_harm(span, risk, labels) for span, risk in cuts.items()]
                    sound.append(prod(1 - harm for harm, _ in harms))
                    true.append(prod(1 - false for _, false in harms))
                if labels.edits is not None:
                    gone = {x for a, b, tier in labels.edits if tier == FIRST for x in range(a, b)}
                    agreed.append(([x not in gone for x in range(each.end - each.start)], cuts))
        means = 100 * float(np.mean(sound)), 100 - 100 * float(np.mean(true))
        return Outcome(*means, f_measure(agreed), 100 * length / size)


def _harm(span: Span, risk: float, labels: Labels) -> tuple[float, float]:
    """The chances of any fault and of a false sentence. A cut without a label has its estimate."""
    if span in labels.verdicts:
        broken, false, empty = np.nan_to_num(VERDICTS[labels.verdicts[span]])
        return broken + empty, false
    if any((start, end) == span and tier != TRAP for start, end, tier in labels.edits or ()):
        return 0.0, 0.0
    return risk, risk / 2


def fit_factors(trial: Trial, start: Factors) -> Factors:
    """Improve one factor at a time, under the default settings."""
    merits: dict[Factors, float] = {}
    best = start
    for name, grid in [*GRIDS.items()] * 2:
        for tried in [best._replace(**{name: value}) for value in grid]:
            if tried not in merits:
                merits[tried] = trial.outcome(Settings(), tried).merit
        best = max(merits, key=merits.__getitem__)
    return best
