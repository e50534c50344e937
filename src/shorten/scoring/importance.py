"""A cut's importance, as a sum of terms. The least important goes first."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from math import log2

import cython
from cython.cimports.libc.math import exp, log

from shorten.cuts.cut import Cut
from shorten.model.folder import Model
from shorten.scoring.constants import Factors
from shorten.scoring.fluency import Junctions
from shorten.scoring.outputs import Output
from shorten.scoring.weights import Weigher
from shorten.settings import Settings

# The limit on a junction's log10 perplexity ratio. It lets the loop dismiss most cuts without
# asking KenLM.
_LARGEST_LOG_RATIO: float = cython.declare(cython.double, 0.5)
_LEAST_HARM: float = cython.declare(cython.double, 1e-4)
# The price grows more slowly than the length that a cut saves.
_BULK_OF_PRICE: float = cython.declare(cython.double, 0.7)
_MOST_TABULATED: int = cython.declare(cython.int, 256)
_OUTPUTS: int = cython.declare(cython.int, len(Output))
_FLOAT_BYTES: int = cython.declare(cython.int, 4)
_RISK: int = cython.declare(cython.int, Output.RISK)
_FALSE: int = cython.declare(cython.int, Output.FALSE)
_EMPTY: int = cython.declare(cython.int, Output.EMPTY)
_KEPT: int = cython.declare(cython.int, Output.KEPT)
_KEPT_ALONE: int = cython.declare(cython.int, Output.KEPT_ALONE)


@cython.no_gc
@cython.cclass
class Option:
    """A scored cut. `harm` is its risk and its cost together.

    `doubt` is its risk with the chance of losing the point, which is what the limit is on.
    `worth` is its share of a digest or an answer, and `length` what is left of it. `hollowing` is
    the further harm of leaving little of its sentence, which the network, seeing one cut, misses.
    """

    def __init__(
        self, cut: Cut, risk: float, harm: float, weight_term: float, doubt: float = 0.0
    ) -> None:
        self.cut = cut
        self.risk = risk
        self.harm = harm
        self.weight_term = weight_term
        self.doubt = doubt
        self.worth = self.hollowing = 0.0
        self.length = 0
        self.excess = 0  # by which the budget was exceeded when it was taken
        self.bound = self.perplexity_term = 0.0
        self.has_perplexity = False
        self._harm_logged = -1.0

    def valued(self, worths: Sequence[float]) -> Option:
        """A fresh copy, given the worth that lies before each position of its sentence."""
        option = Option(self.cut, self.risk, self.harm, self.weight_term, self.doubt)
        option.worth = worths[self.cut.end] - worths[self.cut.start]
        return option

    def discount(self, inner: Option) -> None:
        """A cut inside this one has been taken, and part of the harm is done."""
        self.harm = max(self.harm - inner.harm, self.harm / 2)
        self.worth = max(self.worth - inner.worth, 0.0)

    def log_of_harm(self) -> float:
        """With all that adds to it. The loop asks again at every step, and it seldom changes."""
        if self._harm_logged != self.harm + self.hollowing + self.worth:
            self._harm_logged = self.harm + self.hollowing + self.worth
            self._log_of_harm = log(self._harm_logged)
        return self._log_of_harm


def harmless(cut: Cut, worth: float = 0.0) -> Option:
    """A cut that cannot break a sentence, and so is not put to the network."""
    option = Option(cut, 0.0, _LEAST_HARM, 0.0)
    option.worth = worth
    return option


@cython.cclass
class Importance:
    def __init__(self, factors: Factors, settings: Settings, model: Model) -> None:
        scales = settings.scales
        self._false, self._empty = factors.false, factors.empty
        self._kept, self._kept_alone = factors.kept, factors.kept_alone
        self._keep, self._bulk = scales.keep, factors.bulk
        self._overshoot = factors.overshoot * scales.overshoot
        self._perplexity = factors.perplexity * scales.perplexity
        self.slack = 2 * self._perplexity * _LARGEST_LOG_RATIO + 1e-9  # of `at_least`
        self._alpha = (factors.alpha if settings.alpha is None else settings.alpha) * scales.weight
        self._price, self.explains = settings.price, settings.explain
        self._largest_idf = log2(model.table.documents)
        self._junctions = Junctions(model.language_model)
        # The loop asks for the same few at every step.
        self._logs = array("d", [log(length) for length in range(_MOST_TABULATED)])
        self._prices = array("d", [self._price_of(length) for length in range(_MOST_TABULATED)])

    def _price_of(self, length: cython.int) -> float:
        return self._price * exp(_BULK_OF_PRICE * log(length))

    def options(
        self, cuts: list[Cut], logits: bytes, weigher: Weigher, limit: float
    ) -> list[Option]:
        """The cuts whose doubt is within the limit."""
        if len(logits) != len(cuts) * _OUTPUTS * _FLOAT_BYTES:
            raise ValueError("the logits are not those of these cuts")
        table = cython.cast(cython.p_float, cython.cast(cython.p_char, logits))
        options: list[Option] = []
        for row in range(len(cuts)):
            cut, odds = cuts[row], table + row * _OUTPUTS
            risk = _chance(odds[_RISK])
            empty = _chance(odds[_EMPTY])
            doubt: cython.double = risk + (1 - risk) * empty
            if doubt > limit:
                continue
            harm = risk + self._false * _chance(odds[_FALSE])
            harm += self._empty * empty
            harm += self._kept * _chance(odds[_KEPT])
            harm += self._kept_alone * _chance(odds[_KEPT_ALONE])
            # tf grows with the article. The term levels off, lest a long one drown the others.
            weight: cython.double = max(weigher.weigh(cut.start, cut.end), 0.0) / self._largest_idf
            options.append(Option(cut, risk, harm, self._alpha * weight / (1 + weight / 3), doubt))
        return options

    def is_affordable(self, option: Option, leeway: float) -> cython.bint:
        """Whether what it still saves is worth its harm, at `leeway` times the price."""
        harm: cython.double = (option.harm + option.hollowing) / leeway
        if option.length < len(self._prices):
            return harm <= self._prices[option.length]
        return harm <= self._price_of(option.length)

    def at_least(self, option: Option, excess: cython.int) -> float:
        """A lower bound that needs no language model."""
        return self._other_terms(option, excess) - self._perplexity * _LARGEST_LOG_RATIO

    def of(self, option: Option, text: str, excess: cython.int) -> float:
        """The sum of the terms, for a budget that is exceeded by `excess` characters."""
        return self._other_terms(option, excess) + self._perplexity_term(option, text)

    def terms(self, option: Option, text: str) -> dict[str, float]:
        """Those of a cut that was taken."""
        return {
            "perplexity": self._perplexity_term(option, text),
            "weight": option.weight_term,
            "keep": self._keep_term(option, option.excess),
            "overshoot": self._overshoot_term(option, option.excess),
        }

    def _other_terms(self, option: Option, excess: cython.int) -> float:
        keep = self._keep_term(option, excess)
        return option.weight_term + keep + self._overshoot_term(option, excess)

    def _perplexity_term(self, option: Option, text: str) -> float:
        if not option.has_perplexity:
            ratio = self._junctions.log_ratio(text, option.cut.start, option.cut.end)
            ratio = min(max(ratio, -_LARGEST_LOG_RATIO), _LARGEST_LOG_RATIO)
            option.perplexity_term, option.has_perplexity = self._perplexity * ratio, True
        return option.perplexity_term

    def _keep_term(self, option: Option, excess: cython.int) -> float:
        """The harm for each useful character, on a log scale."""
        useful: cython.int = min(option.length, excess)
        logged = self._logs[useful] if 0 <= useful < len(self._logs) else log(useful)
        return self._keep * (option.log_of_harm() - self._bulk * logged)

    def _overshoot_term(self, option: Option, excess: cython.int) -> float:
        return self._overshoot * max(option.length - excess, 0)


@cython.cfunc
def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-max(log_odds, -30.0)))
