"""The methods that are compared, and what each does to a sentence."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from shorten.evaluation.baselines import at_random, from_the_left
from shorten.evaluation.gold import Example
from shorten.model.folder import Model
from shorten.settings import UNITS, Scales, Settings, Unit
from shorten.shortener import Shortener
from shorten.spans import Span
from shorten.text.syntax import bunsetsu_spans

DEFAULT = "default"
LEFT = "from the left"
RANDOM = "random"
_CLASSIC = {
    "perplexity alone": Scales(weight=0),
    "weight alone": Scales(perplexity=0),
    "perplexity + weight": Scales(),
}


class Method(NamedTuple):
    """A baseline takes only the budget from its settings."""

    name: str
    settings: Settings

    def to_the_end(self) -> "Method":
        """The same method, deleting for as long as it can."""
        return Method(self.name, replace(self.settings, ratio=None, max_chars=1))


class Outcome(NamedTuple):
    """The spans that each step deleted, as offsets into the sentence."""

    steps: list[list[Span]]
    over_budget: bool


def table_methods(ratio: float) -> list[Method]:
    """The rows of the paper's Table 1, then the default method in each unit."""
    classic = Settings(unit="bunsetsu", ratio=ratio, classic=True)
    return [
        *(
            Method(name, replace(classic, unit=unit, scales=scales))
            for name, scales in _CLASSIC.items()
            for unit in UNITS
        ),
        Method(LEFT, classic),
        Method(RANDOM, classic),
        *(default_method(unit, ratio) for unit in UNITS),
    ]


def default_method(unit: Unit, ratio: float) -> Method:
    return Method(DEFAULT, Settings(unit=unit, ratio=ratio, per="sentence"))


def ablations(method: Method) -> list[Method]:
    """The method with each term of its score switched off in turn."""
    return [
        Method(f"without {term}", replace(method.settings, scales=Scales(**{term: 0.0})))
        for term in Scales._fields
    ]


def run(method: Method, examples: list[Example], model: Model, seed: int) -> Iterator[Outcome]:
    if method.name in (LEFT, RANDOM):
        return (_run_baseline(method, example.sentence, seed) for example in examples)
    shortener = Shortener.from_settings(method.settings, model)
    return (_run_shortener(shortener, example) for example in examples)


def _run_shortener(shortener: Shortener, example: Example) -> Outcome:
    result = shortener.shorten_span(example.article, example.start, example.end)
    steps = [
        [(start - example.start, end - example.start) for start, end in step.spans]
        for step in result.steps
    ]
    return Outcome(steps, bool(result.over_budget))


def _run_baseline(method: Method, sentence: str, seed: int) -> Outcome:
    length = len(sentence)
    budget = method.settings.budget(length, is_sentence=True)
    bunsetsu = bunsetsu_spans(sentence)
    if method.name == LEFT:
        deleted = from_the_left(bunsetsu, length, budget)
    else:
        # Seeded by the sentence, so that a record's result does not depend on its neighbours.
        deleted = at_random(bunsetsu, length, budget, f"{seed} {sentence}")
    remaining = length - sum(end - start for start, end in deleted)
    return Outcome([[span] for span in deleted], remaining > budget)
