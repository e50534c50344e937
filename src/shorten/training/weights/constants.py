"""Fitting each unit's constants on held-out training sentences."""

from collections.abc import Callable, Sequence
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

from shorten.model.folder import Model
from shorten.result import Span
from shorten.search.draft import Draft
from shorten.search.method import Method
from shorten.search.scoring import ClassicScorer, Coefficients, DefaultScorer
from shorten.search.weights import count_words
from shorten.settings import UNITS, Scales, Settings
from shorten.text.morphemes import Tokenizer
from shorten.text.normalize import normalize
from shorten.text.sentences import MAX_SENTENCE_CHARS, split_sentences
from shorten.text.word import Word
from shorten.training.weights.keep import HARM_OF_GRADE
from shorten.training.weights.sources import Compression, GradedCuts

CLASSIC_ALPHAS = (0.01, 0.03, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500)
GRIDS = {
    "overshoot": (0.0, 0.02, 0.04, 0.06, 0.09, 0.12, 0.16),
    "bulk": (0.4, 0.6, 0.8, 1.0, 1.2, 1.5, 2.0),
    "perplexity": (0.1, 0.2, 0.4, 0.8),
    "alpha": (0.05, 0.1, 0.2, 0.4, 0.8),
}
# F does not see a broken sentence, so the default's fit also counts those that stay sound.
WORTH_OF_SOUNDNESS = 0.5
_SETTINGS = Settings()


class _Case(NamedTuple):
    text: str
    offsets: list[int] | None
    words: list[Word]
    counts: dict[str, int]

    def cuts(self, method: Method) -> list[Span]:
        draft = Draft(self.text, self.offsets, 0)
        budget = _SETTINGS.budget(draft.length, True)
        steps = method.shorten(draft, self.words, self.counts, budget)
        return [span for step in steps for span in step.spans]

    @classmethod
    def of(cls, sentence: str, article: str, tokenizer: Tokenizer) -> "_Case":
        counts: dict[str, int] = {}
        for start, end in split_sentences(article):
            if end - start <= MAX_SENTENCE_CHARS:
                count_words(tokenizer.tokenize(*normalize(article[start:end])), counts)
        text, offsets = normalize(sentence)
        words = tokenizer.tokenize(text, offsets)
        return cls(text, offsets, words, {w.surface: counts.get(w.surface, 1) for w in words})


class Trial:
    """Sentences, tokenised once, on which to try one scorer after another."""

    def __init__(self, references: Sequence[Compression], graded: Sequence[GradedCuts]) -> None:
        tokenizer = Tokenizer()
        self._references = [
            (_Case.of(x.sentence, x.article, tokenizer), x.kept) for x in references
        ]
        self._graded = [(_Case.of(x.sentence, x.article, tokenizer), x.grades) for x in graded]

    def f_measure(self, method: Method) -> float:
        agreed = total = 0
        for case, gold in self._references:
            cuts = case.cuts(method)
            agreed += sum(gold) - sum(sum(gold[start:end]) for start, end in cuts)
            total += sum(gold) + len(gold) - sum(end - start for start, end in cuts)
        return 200 * agreed / total

    def soundness(self, method: Method) -> float:
        """The percentage of outputs that the grades of their cuts expect to be acceptable."""
        expected = 0.0
        for case, grades in self._graded:
            expected += prod(1 - _harm(cut, grades) for cut in case.cuts(method))
        return 100 * expected / len(self._graded)


def _harm(cut: Span, grades: dict[Span, int]) -> float:
    """What is left of a span after inner cuts has its grade. Only padding has none."""
    around = [span for span in grades if span[0] <= cut[0] and span[1] == cut[1]]
    return HARM_OF_GRADE[grades[max(around)]] if around and cut[1] - cut[0] > 1 else 0.0


def fit_constants(
    trial: Trial, model: Model, weights: Path, report: Callable[[str], None]
) -> dict[str, Any]:
    """Neither the model nor the keep term in `weights` may have seen the trial's sentences."""
    constants: dict[str, Any] = {"classic": {}, "default": {}}
    for unit in UNITS:
        method = Method(Settings(unit, classic=True), model, weights)
        scores = {}
        for alpha in CLASSIC_ALPHAS:
            method.scorer = ClassicScorer(alpha, Scales())
            scores[alpha] = trial.f_measure(method)
        alpha = constants["classic"][unit] = max(scores, key=scores.__getitem__)
        report(f"classic {unit}: a = {alpha}, F {scores[alpha]:.1f}")

        method = Method(Settings(unit), model, weights)
        coefficients = _ascend(trial, method, model)
        constants["default"][unit] = coefficients._asdict()
        report(f"default {unit}: {coefficients}, F {trial.f_measure(method):.1f}")
    return constants


def _ascend(trial: Trial, method: Method, model: Model) -> Coefficients:
    """Improve one coefficient at a time, and leave the method with the best."""
    best = Coefficients(**{name: grid[len(grid) // 2] for name, grid in GRIDS.items()})
    scores: dict[Coefficients, float] = {}
    for name, grid in [*GRIDS.items()] * 2:
        for tried in [best._replace(**{name: value}) for value in grid]:
            if tried not in scores:
                method.scorer = DefaultScorer(tried, Scales(), model.table.documents)
                scores[tried] = trial.f_measure(method)
                scores[tried] += WORTH_OF_SOUNDNESS * trial.soundness(method)
        best = max(scores, key=scores.__getitem__)
    method.scorer = DefaultScorer(best, Scales(), model.table.documents)
    return best
