"""A candidate's importance, as a sum of named terms. The least important goes first."""

from math import log, log1p, log2
from typing import NamedTuple

import cython

from shorten.model.folder import Model
from shorten.search.candidates import Candidate
from shorten.settings import Scales

# The limit on a junction's log10 perplexity ratio. It lets the loop dismiss most candidates
# without asking KenLM.
_LARGEST_LOG_RATIO: float = cython.declare(cython.double, 0.5)


class Coefficients(NamedTuple):
    """The default score's fitted constants for one unit. The keep term's own is 1."""

    perplexity: float
    alpha: float
    overshoot: float
    bulk: float


class Scorer:
    def perplexity(self, candidate: Candidate, total: float, size: cython.int) -> float:
        """The perplexity term, for a draft of `size` characters and log probability `total`."""
        raise NotImplementedError

    def least_perplexity(self) -> float:
        """No perplexity term is lower than this."""
        return 0.0

    def other_terms(self, candidate: Candidate, excess: cython.int) -> float:
        """The sum of `terms`."""
        raise NotImplementedError

    def terms(self, candidate: Candidate, excess: cython.int) -> dict[str, float]:
        """Each term but the perplexity, for a draft `excess` characters over its budget."""
        raise NotImplementedError


class ClassicScorer(Scorer):
    """Perp(sentence without part) + a * Weight(part)."""

    def __init__(self, alpha: float, scales: Scales) -> None:
        self._perplexity = scales.perplexity
        self._alpha = alpha * scales.weight

    @cython.cpow(True)
    def perplexity(self, candidate: Candidate, total: float, size: cython.int) -> float:
        mean: cython.double = (total + candidate.change) / (size - candidate.size + 1)
        perplexity: cython.double = 10.0**-mean
        return self._perplexity * perplexity

    def other_terms(self, candidate: Candidate, excess: cython.int) -> float:
        return self._alpha * candidate.weight

    def terms(self, candidate: Candidate, excess: cython.int) -> dict[str, float]:
        return {"weight": self.other_terms(candidate, excess)}


class DefaultScorer(Scorer):
    """The same two terms, freed of the corpus's scale, and the keep and overshoot terms."""

    def __init__(self, coefficients: Coefficients, scales: Scales, model: Model) -> None:
        self._perplexity = coefficients.perplexity * scales.perplexity
        self._alpha = coefficients.alpha * scales.weight
        self._keep = scales.keep
        self._overshoot = coefficients.overshoot * scales.overshoot
        self._bulk = coefficients.bulk
        self._largest_idf = log2(model.table.documents)
        self._reach = model.language_model.order - 1

    def perplexity(self, candidate: Candidate, total: float, size: cython.int) -> float:
        # Only at the junction: over the whole sentence, cutting a rare name looks like a gain.
        ratio: cython.double = -candidate.junction / self._reach
        return self._perplexity * max(-_LARGEST_LOG_RATIO, min(ratio, _LARGEST_LOG_RATIO))

    def least_perplexity(self) -> float:
        return -self._perplexity * _LARGEST_LOG_RATIO

    def other_terms(self, candidate: Candidate, excess: cython.int) -> float:
        return (
            self._weight_term(candidate)
            + self._keep_term(candidate, excess)
            + self._overshoot_term(candidate, excess)
        )

    def terms(self, candidate: Candidate, excess: cython.int) -> dict[str, float]:
        return {
            "weight": self._weight_term(candidate),
            "keep": self._keep_term(candidate, excess),
            "overshoot": self._overshoot_term(candidate, excess),
        }

    def _weight_term(self, candidate: Candidate) -> float:
        # tf grows with the article. The logarithm stops a long one from drowning the other terms.
        damped: cython.double = log1p(max(candidate.weight, 0.0) / self._largest_idf)
        return self._alpha * damped

    def _keep_term(self, candidate: Candidate, excess: cython.int) -> float:
        # At equal odds, one long cut does less harm than the several short ones that it spares.
        useful: cython.double = log(min(candidate.length, excess))
        return self._keep * (candidate.keep - self._bulk * useful)

    def _overshoot_term(self, candidate: Candidate, excess: cython.int) -> float:
        return self._overshoot * max(candidate.length - excess, 0)
