"""One way of shortening a sentence: the loop with a unit's candidates, weight and score."""

import json
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any

from shorten.model.folder import Model
from shorten.result import Step
from shorten.search.candidates import Candidates
from shorten.search.cuts import Cuts
from shorten.search.draft import Draft
from shorten.search.fluency import JunctionFluency, SentenceFluency
from shorten.search.greedy import shorten_draft
from shorten.search.habits import Habits
from shorten.search.runs import LONGEST_RUN, Runs
from shorten.search.scoring import ClassicScorer, Coefficients, DefaultScorer, Scorer
from shorten.search.weights import HighestRidf, TfIdf, Weigher
from shorten.settings import Settings
from shorten.text.network import WEIGHTS_FOLDER, Network, load_weights
from shorten.text.syntax import Parser
from shorten.text.word import Word


@cache
def _constants() -> dict[str, Any]:
    """The fitted `a` of each classic unit, and the default's coefficients."""
    constants: dict[str, Any] = json.loads((WEIGHTS_FOLDER / "constants.json").read_bytes())
    return constants


class Method:
    """Fitting tries other `weights`, and replaces the package's `scorer`."""

    def __init__(self, settings: Settings, model: Model, weights: Path = WEIGHTS_FOLDER) -> None:
        self._settings = settings
        self._parser = Parser(weights)
        self._keep = Network(load_weights("keep", weights))
        self._habits = Habits(load_weights("habits", weights))
        fluency = SentenceFluency if settings.classic else JunctionFluency
        self._fluency = fluency(model.language_model)
        self._weigher: Weigher = (
            HighestRidf(model.table)
            if settings.unit == "char"
            else TfIdf(model.table, mean_of_content=settings.unit == "bunsetsu")
        )
        self.scorer = _scorer(settings, model, _constants())

    def shorten(
        self, draft: Draft, words: list[Word], counts: dict[str, int], budget: int
    ) -> tuple[Step, ...]:
        """Cut the draft down. `counts` has the term frequencies of its article."""
        candidates = self._candidates(draft, words, budget)
        self._fluency.read(draft)
        self._weigher.read(draft, words, counts)
        return shorten_draft(draft, budget, candidates, self.scorer, self._fluency, self._weigher)

    def _candidates(self, draft: Draft, words: list[Word], budget: int) -> Candidates:
        unit = self._settings.unit
        if not self._settings.classic:
            tree = self._parser.parse(draft.text, words)
            cuts = Cuts(draft, tree, unit != "bunsetsu", self._keep, self._habits)
            cuts.spare_essentials(budget)
            return cuts
        if unit == "bunsetsu":
            ends = [each.end for each in self._parser.chunk(draft.text, words)]
        elif unit == "morpheme":
            ends = list(accumulate([word.length for word in words]))
        else:
            ends = [end for end in range(1, draft.size + 1) if draft.is_boundary(end)]
        return Runs(draft, ends, LONGEST_RUN[unit])


def _scorer(settings: Settings, model: Model, constants: dict[str, Any]) -> Scorer:
    if settings.classic:
        alpha = constants["classic"][settings.unit] if settings.alpha is None else settings.alpha
        return ClassicScorer(alpha, settings.scales)
    coefficients = Coefficients(**constants["default"][settings.unit])
    if settings.alpha is not None:
        coefficients = coefficients._replace(alpha=settings.alpha)
    return DefaultScorer(coefficients, settings.scales, model.table.documents)
