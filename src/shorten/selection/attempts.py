"""Running the greedy loop on one choice of sentences, and what the outcome is worth."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from shorten.cuts.boxes import box_of
from shorten.cuts.cut import Cut
from shorten.cuts.gaps import said_only_elsewhere
from shorten.cuts.pins import LEAD_DATE
from shorten.scoring.coverage import Coverage
from shorten.scoring.importance import Option, harmless
from shorten.selection.choices import Choices
from shorten.selection.group import Group
from shorten.selection.needs import in_order
from shorten.selection.stock import Stock
from shorten.text.article import Reading

Offers = dict[Reading, Choices]


class Daring(NamedTuple):
    """The limit on a cut's doubt, whether the lead's date stays, and cuts to do without.

    `regard` is how much a word's worth counts beside harm.
    """

    limit: float
    keeps_date: bool = True
    barred: frozenset[Cut] = frozenset()
    regard: float = 1.0

    def allows(self, option: Option) -> bool:
        if option.doubt > self.limit or option.cut in self.barred:
            return False
        return not (self.keeps_date and LEAD_DATE in (option.cut.needed_by or ()))


class Attempt(NamedTuple):
    """`value` is the worth of the `words` that are left, less the harm of the cuts."""

    offers: Offers
    fits: bool
    words: set[str]
    value: float


class Attempts:
    """`options_of` scores a sentence's cuts, and `fit` runs the loop and says if that was enough.

    The sentences numbered in `outside` are not the digest's to change.
    """

    def __init__(
        self,
        stock: Stock,
        coverage: Coverage,
        options_of: Callable[[Reading], list[Option]],
        fit: Callable[[Offers, Group], bool],
        outside: set[int],
    ) -> None:
        self._stock, self._coverage = stock, coverage
        self._options_of, self._fit, self._outside = options_of, fit, outside

    def trim(self, kept: set[Reading], daring: Daring) -> Attempt:
        """Fit these sentences, losing none."""
        group = self._group(kept)
        said: set[str] = set()
        offers = {}
        for sentence in in_order(kept):
            options = self._trims(sentence, said, daring)
            if said and (unsaid := said_only_elsewhere(sentence, said)):
                options = [each for each in options if not _takes_as_given(each.cut, unsaid)]
            offers[sentence] = self._stock.offer(sentence, options, group)
            box = box_of(sentence)
            if box and self._stock.permits(sentence, box):
                offers[sentence].force(harmless(box))
            said |= self._coverage.words(sentence)
        fits = self._fit(offers, group)
        words = {word for x in offers for word in self._coverage.words_left(x, offers[x].draft)}
        harm = sum(option.harm for each in offers.values() for option in each.taken)
        return Attempt(offers, fits, words, daring.regard * self._coverage.worth(words) - harm)

    def thin(
        self,
        pool: list[Reading],
        drops: dict[Reading, Cut],
        trimmed: set[Reading],
        daring: Daring,
    ) -> Offers:
        """Fit the article. Each of the `drops` is one more cut, worth what it adds to the rest."""
        group = self._group(pool)
        said = {word for each in pool if each not in drops for word in self._coverage.words(each)}
        offers = {}
        for sentence in pool:
            given = said if sentence in drops else set()
            options = self._trims(sentence, given, daring) if sentence in trimmed else []
            if sentence in drops:
                worth = self._coverage.worth(self._coverage.words(sentence) - said)
                options.append(harmless(_held_by_later(drops[sentence], sentence), worth))
            offers[sentence] = self._stock.offer(sentence, options, group)
        self._fit(offers, group)
        return offers

    def drop(self, sentence: Reading, cut: Cut) -> Choices:
        offer = self._stock.offer(sentence, [], None)
        offer.force(harmless(cut, self._coverage.worth(self._coverage.words(sentence))))
        return offer

    def _group(self, sentences: Iterable[Reading]) -> Group:
        return Group(self._outside.union([each.index for each in sentences]), refills=True)

    def _trims(self, sentence: Reading, said: set[str], daring: Daring) -> list[Option]:
        worths = self._coverage.added(sentence, said, daring.regard)
        return [each.valued(worths) for each in self._options_of(sentence) if daring.allows(each)]


def _takes_as_given(cut: Cut, unsaid: list[int]) -> bool:
    """It was offered, or found safe, because a sentence that has gone had said its words."""
    return cut.kind != "phrase" and any(cut.start <= at < cut.end for at in unsaid)


def _held_by_later(cut: Cut, sentence: Reading) -> Cut:
    """Sentences that need each other would never go. If the loop parts them, the rest follow."""
    loosened = Cut(cut.kind, cut.start, cut.end)
    loosened.needed_by = {each for each in cut.needed_by or () if each > sentence.index}
    return loosened
