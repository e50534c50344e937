"""A candidate's importance, as a sum of terms. The least important goes first."""

from math import log, log2
from typing import NamedTuple

import cython

from shorten.search.candidates import Candidate
from shorten.settings import Scales
from shorten.text.sentences import MAX_SENTENCE_CHARS

# The limit on a junction's log10 perplexity ratio. It lets the loop dismiss most candidates
# without asking KenLM.
_LARGEST_LOG_RATIO: float = cython.declare(cython.double, 0.5)
_LOGARITHMS = [log(max(length, 1)) for length in range(MAX_SENTENCE_CHARS + 1)]


class Coefficients(NamedTuple):
    """The default score's fitted constants for one unit. The keep term's own is 1."""

    perplexity: float
    alpha: float
    overshoot: float
    bulk: float


class Scorer:
    def perplexity_term(self, perplexity: float) -> float:
        raise NotImplementedError

    def least_perplexity_term(self) -> float:
        return 0.0

    def other_terms(self, candidate: Candidate, excess: cython.int) -> float:
        """The sum of the rest, for a draft that is `excess` characters over its budget."""
        raise NotImplementedError

    def terms(
        self, candidate: Candidate, perplexity: float, excess: cython.int
    ) -> dict[str, float]:
        """Every term by name."""
        raise NotImplementedError


class ClassicScorer(Scorer):
    """Perp(sentence without part) + a * Weight(part)."""

    def __init__(self, alpha: float, scales: Scales) -> None:
        self._perplexity = scales.perplexity
        self._alpha = alpha * scales.weight

    def perplexity_term(self, perplexity: float) -> float:
        return self._perplexity * perplexity

    def other_terms(self, candidate: Candidate, excess: cython.int) -> float:
        return self._alpha * candidate.weight

    def terms(
        self, candidate: Candidate, perplexity: float, excess: cython.int
    ) -> dict[str, float]:
        return {
            "perplexity": self.perplexity_term(perplexity),
            "weight": self.other_terms(candidate, excess),
        }


class DefaultScorer(Scorer):
    """The same two terms, freed of the corpus's scale, and the keep and overshoot terms."""

    def __init__(self, coefficients: Coefficients, scales: Scales, documents: int) -> None:
        self._perplexity = coefficients.perplexity * scales.perplexity
        self._alpha = coefficients.alpha * scales.weight
        self._keep = scales.keep
        self._overshoot = coefficients.overshoot * scales.overshoot
        self._bulk = coefficients.bulk
        self._largest_idf = log2(documents)

    def perplexity_term(self, perplexity: float) -> float:
        return self._perplexity * max(-_LARGEST_LOG_RATIO, min(perplexity, _LARGEST_LOG_RATIO))

    def least_perplexity_term(self) -> float:
        return -self._perplexity * _LARGEST_LOG_RATIO

    def other_terms(self, candidate: Candidate, excess: cython.int) -> float:
        return (
            self._weight_term(candidate)
            + self._keep_term(candidate, excess)
            + self._overshoot_term(candidate, excess)
        )

    def terms(
        self, candidate: Candidate, perplexity: float, excess: cython.int
    ) -> dict[str, float]:
        return {
            "perplexity": self.perplexity_term(perplexity),
            "weight": self._weight_term(candidate),
            "keep": self._keep_term(candidate, excess),
            "overshoot": self._overshoot_term(candidate, excess),
        }

    def _weight_term(self, candidate: Candidate) -> float:
        # tf grows with the article. The term levels off, lest a long one drown the other terms.
        weight: cython.double = max(candidate.weight, 0.0) / self._largest_idf
        return self._alpha * weight / (1 + weight / 3)

    def _keep_term(self, candidate: Candidate, excess: cython.int) -> float:
        # At equal odds, one long cut does less harm than the several short ones that it spares.
        useful: cython.double = _LOGARITHMS[min(candidate.length, excess)]
        return self._keep * (candidate.keep - self._bulk * useful)

    def _overshoot_term(self, candidate: Candidate, excess: cython.int) -> float:
        return self._overshoot * max(candidate.length - excess, 0)
