"""Fitting the paper's `a` for each unit."""

from collections.abc import Callable, Iterable, Sequence

from shorten.model.folder import Model
from shorten.settings import UNITS
from shorten.shortener import Shortener
from shorten.spans import Span
from shorten.training.weights.sources import Compression

ALPHAS = (0.01, 0.03, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500)


def f_measure(pairs: Iterable[tuple[Sequence[bool], Iterable[Span]]]) -> float:
    """Character F in percent, from what each reference keeps and what was deleted."""
    agreed = total = 0
    for gold, deleted in pairs:
        gone = [at for start, end in deleted for at in range(start, end)]
        agreed += sum(gold) - sum(gold[at] for at in gone)
        total += sum(gold) + len(gold) - len(gone)
    return 200 * agreed / total


def fit_alphas(
    references: Sequence[Compression], model: Model, report: Callable[[str], None]
) -> dict[str, float]:
    """The model may not have seen the sentences, or they would look too fluent."""
    fitted: dict[str, float] = {}
    for unit in UNITS:
        scores = {}
        for alpha in ALPHAS:
            shortener = Shortener(model=model, unit=unit, classic=True, alpha=alpha)
            scores[alpha] = f_measure((x.kept, _deleted(shortener, x)) for x in references)
        fitted[unit] = max(scores, key=scores.__getitem__)
        report(f"classic {unit}: a = {fitted[unit]}, F {scores[fitted[unit]]:.1f}")
    return fitted


def _deleted(shortener: Shortener, reference: Compression) -> list[Span]:
    start = reference.article.index(reference.sentence)
    result = shortener.shorten_span(reference.article, start, start + len(reference.sentence))
    return [(first - start, last - start) for first, last in result.deleted]
