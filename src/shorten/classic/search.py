"""importance = Perp(sentence without part) + a * Weight(part), over the runs of one sentence."""

from math import inf

import cython

from shorten.classic.candidates import Candidate
from shorten.classic.fluency import Fluency
from shorten.classic.runs import Runs
from shorten.result import Step
from shorten.scoring.weights import Weigher
from shorten.selection.greedy import Offer
from shorten.text.draft import Draft


@cython.cclass
class Search(Offer):
    """Only a candidate's weight and its change in log probability are cached.

    Its importance also depends on the whole draft, so it is worked out afresh at every step.
    """

    def __init__(
        self,
        draft: Draft,
        runs: Runs,
        fluency: Fluency,
        weigher: Weigher,
        perplexity_factor: float,
        alpha: float,
    ) -> None:
        self._open(draft)
        self._runs, self._fluency, self._weigher = runs, fluency, weigher
        self._perplexity_factor, self._alpha = perplexity_factor, alpha
        self._chosen: Candidate | None = None

    def choose(self, excess: cython.int) -> float:
        """The first of the lowest importance. One that cannot win is not put to KenLM."""
        if self._chosen is not None:
            self._follow(self._chosen)
        live: list[Candidate] = self._runs.live
        favourite: Candidate | None = None
        for candidate in live:
            if not candidate.measured:
                candidate.size = self.draft.size_of(candidate.start, candidate.end)
                weight = self._weigher.weigh(candidate.start, candidate.end)
                candidate.weight_term = self._alpha * weight
                candidate.measured = True
            if favourite is None or candidate.weight_term < favourite.weight_term:
                favourite = candidate
        if favourite is None:
            return inf
        self._chosen = None
        lowest: cython.double = favourite.weight_term + self._perplexity_term(favourite)
        for candidate in live:
            if candidate.weight_term <= lowest:
                importance: cython.double = candidate.weight_term + self._perplexity_term(candidate)
                if importance < lowest or (self._chosen is None and importance == lowest):
                    self._chosen, lowest = candidate, importance
        return lowest

    def take(self, excess: cython.int) -> None:
        chosen = self._chosen
        assert chosen is not None
        terms = {"perplexity": self._perplexity_term(chosen), "weight": chosen.weight_term}
        self.steps.append(Step(self.draft.spans_of(chosen.start, chosen.end), terms))
        self.draft.delete(chosen.start, chosen.end)

    def _perplexity_term(self, candidate: Candidate) -> float:
        if not candidate.scored:
            self._fluency.score(candidate)
            candidate.scored = True
        return self._perplexity_factor * self._fluency.perplexity(candidate)

    def _follow(self, cut: Candidate) -> None:
        """Forget what the last cut outdated: scores within the model's reach of it, no more."""
        draft = self.draft
        self._fluency.commit(cut)
        self._weigher.cut_at(cut.start)
        self._runs.take(cut)
        left: cython.int = cut.start
        right: cython.int = cut.end
        for _ in range(self._fluency.reach):
            left = max(draft.preceding(left), 0)
            right = min(draft.following(right) + 1, len(draft.text))
        for candidate in self._runs.live:
            if candidate.end >= left and candidate.start <= right:
                candidate.scored = False
                if candidate.end > cut.start and candidate.start < cut.end:
                    candidate.measured = False
