"""Fitting each unit's constants by the character F that they reach."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from shorten.model.folder import Model
from shorten.search.draft import Draft
from shorten.search.method import Method
from shorten.search.scoring import ClassicScorer, Coefficients, DefaultScorer, Scorer
from shorten.search.weights import count_words
from shorten.settings import UNITS, Scales, Settings
from shorten.text.morphemes import Tokenizer
from shorten.text.normalize import normalize
from shorten.text.sentences import MAX_SENTENCE_CHARS, split_sentences
from shorten.training.weights.sources import Compression

CLASSIC_ALPHAS = (0.01, 0.03, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50)
GRIDS = {
    "overshoot": (0.02, 0.04, 0.06, 0.09, 0.12, 0.16, 0.2),
    "bulk": (0.0, 0.2, 0.4, 0.6, 0.8, 1.0),
    "perplexity": (0.5, 1, 2, 4, 8),
    "alpha": (0.05, 0.1, 0.2, 0.4, 0.8),
}


class Trial:
    """Sentences, tokenised once, on which to try one scorer after another."""

    def __init__(self, compressions: Sequence[Compression]) -> None:
        tokenizer = Tokenizer()
        self._cases = []
        for each in compressions:
            counts: dict[str, int] = {}
            for start, end in split_sentences(each.article):
                if end - start <= MAX_SENTENCE_CHARS:
                    count_words(tokenizer.tokenize(*normalize(each.article[start:end])), counts)
            text, offsets = normalize(each.sentence)
            words = tokenizer.tokenize(text, offsets)
            counts = {word.surface: counts.get(word.surface, 1) for word in words}
            self._cases.append((text, offsets, words, counts, each.kept))

    def f_measure(self, method: Method, scorer: Scorer) -> float:
        method.scorer = scorer
        settings = Settings()
        agreed = total = 0
        for text, offsets, words, counts, gold in self._cases:
            draft = Draft(text, offsets, 0)
            steps = method.shorten(draft, words, counts, settings.budget(len(gold), True))
            lost = sum(sum(gold[start:end]) for step in steps for start, end in step.spans)
            agreed += sum(gold) - lost
            total += sum(gold) + draft.length
        return 200 * agreed / total


def fit_constants(
    trial: Trial, model: Model, weights: Path, report: Callable[[str], None]
) -> dict[str, Any]:
    """Neither the model nor the keep term in `weights` may have seen the trial's sentences."""
    constants: dict[str, Any] = {"classic": {}, "default": {}}
    for unit in UNITS:
        classic = Method(Settings(unit, classic=True), model, weights)
        scores = {a: trial.f_measure(classic, ClassicScorer(a, Scales())) for a in CLASSIC_ALPHAS}
        alpha = constants["classic"][unit] = max(scores, key=scores.__getitem__)
        report(f"classic {unit}: a = {alpha}, F {scores[alpha]:.1f}")
        coefficients, score = _ascend(trial, Method(Settings(unit), model, weights), model)
        constants["default"][unit] = coefficients._asdict()
        report(f"default {unit}: {coefficients}, F {score:.1f}")
    return constants


def _ascend(trial: Trial, method: Method, model: Model) -> tuple[Coefficients, float]:
    """Improve one coefficient at a time, starting from the middle of each grid."""
    best = Coefficients(**{name: grid[len(grid) // 2] for name, grid in GRIDS.items()})
    scores: dict[Coefficients, float] = {}
    for name, grid in [*GRIDS.items()] * 2:
        for value in grid:
            tried = best._replace(**{name: value})
            if tried not in scores:
                scorer = DefaultScorer(tried, Scales(), model.table.documents)
                scores[tried] = trial.f_measure(method, scorer)
        best = max(scores, key=scores.__getitem__)
    return best, scores[best]
