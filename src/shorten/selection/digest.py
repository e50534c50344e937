"""A digest: the greedy loop chooses sentences, and then runs again on each choice worth trying.

In one run it would trim sentences for the sake of one that it later drops, and leave room unused.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from shorten.cuts.pins import LEAD_DATE
from shorten.scoring.coverage import Coverage
from shorten.scoring.importance import Option
from shorten.selection.choices import Choices
from shorten.selection.group import Group
from shorten.text.article import SAID_BEFORE, Reading
import os
P=lambda n,d: float(os.environ.get(n,d))

Offers = dict[Reading, Choices]

_SAFE = P("SAFE",0.15)
_BOLDER = (0.3, 0.5, P("LAST",1.0))
_HARM_OF_GAP = P("GAP",0.05)
_MOST_TRIED = int(P("TRIED",5))
_LEAST_OF_LEAD = P("LEAST",0.3)


class Daring(NamedTuple):
    limit: float
    keeps_date: bool = True


class Attempt(NamedTuple):
    offers: Offers
    fits: bool
    words: set[str]
    value: float


class Digest:
    def __init__(
        self,
        options: dict[Reading, list[Option]],
        lead: Reading,
        coverage: Coverage,
        offer: Callable[[Reading, list[Option], Group], Choices],
        fit: Callable[[Offers, Group], bool],
        last_limit: float,
    ) -> None:
        self._options, self._lead, self._coverage = options, lead, coverage
        self._offer, self._fit, self._last_limit = offer, fit, last_limit
        self._safe = Daring(min(_SAFE, last_limit))
        self._words = {each: coverage.words(each) for each in options}
        self._drops = {x: y for x in options for y in options[x] if y.cut.drops_sentence}
        numbered = {each.index: each for each in options}
        self._needs: defaultdict[Reading, list[Reading]] = defaultdict(list)
        fixed = [each for each in options if each not in self._drops]
        for sentence, drop in self._drops.items():
            for number in drop.cut.needed_by or ():
                if number in numbered:
                    self._needs[numbered[number]].append(sentence)
                else:
                    fixed.append(sentence)
        self._fixed = self._with_needs(fixed)

    def choose(self) -> Offers:
        core = self._with_needs([self._lead, *self._fixed])
        first = self._drop_sentences(core)
        best = self._attempt(core, self._safe)
        if best.fits:
            kept = self._self_contained({x for x in first if first[x].draft.length})
            if kept != core and not P("NOFIRST",0):
                best = _better(best, self._attempt(kept, self._safe))
            best = self._filled(best)
        else:
            best = self._squeezed(core) or self._stand_in(core) or self._attempt(core, Daring(min(.3,self._last_limit)))
        return {x: best.offers.get(x) or self._dropped(x, first[x]) for x in self._options}

    def _drop_sentences(self, core: set[Reading]) -> Offers:
        group = Group([each.index for each in self._options], refills=True)
        said = set().union(*[self._words[each] for each in core])
        offers = {}
        for sentence in self._options:
            worths = self._coverage.added(sentence, set() if sentence in core else said)
            options = self._permitted(sentence, worths, self._safe)
            if sentence not in core:
                options.append(self._drops[sentence].valued(worths))
            offers[sentence] = self._offer(sentence, options, group)
        self._fit(offers, group)
        return offers

    def _attempt(self, kept: set[Reading], daring: Daring) -> Attempt:
        numbers = {each.index for each in kept}
        group = Group(numbers, refills=True)
        said: set[str] = set()
        offers = {}
        for sentence in sorted(kept, key=lambda each: each.index):
            options = self._permitted(sentence, self._coverage.added(sentence, said), daring)
            if said:
                places = _said_only_elsewhere(sentence, said)
                options = [x for x in options if x.cut.kind == "phrase" or not any(x.cut.start <= at < x.cut.end for at in places)]
            offers[sentence] = self._offer(sentence, options, group)
            said |= self._words[sentence]
        fits = self._fit(offers, group)
        words = set().union(*[self._coverage.words(x, offers[x].draft) for x in offers])
        gaps = sum(each.index - 1 not in numbers for each in kept if each.index > self._lead.index)
        harm = sum(each.harm for each in offers.values()) + _HARM_OF_GAP * gaps
        return Attempt(offers, fits, words, self._coverage.worth(words) - harm)

    def _permitted(self, sentence: Reading, worths: list[float], daring: Daring) -> list[Option]:
        return [
            each.valued(worths)
            for each in self._options[sentence]
            if each.doubt <= daring.limit and not each.cut.drops_sentence
            if not (daring.keeps_date and LEAD_DATE in (each.cut.needed_by or ()))
        ]

    def _filled(self, best: Attempt) -> Attempt:
        base = set(best.offers)
        gains = {}
        for each in self._options:
            if each not in base:
                added = self._with_needs([each]) - base
                words = set().union(*[self._words[x] for x in added])
                gains[each] = self._coverage.worth(words - best.words) / sum(x.end - x.start for x in added) ** P("DENS",0.5)
        for each in sorted(gains, key=gains.__getitem__, reverse=True)[:_MOST_TRIED]:
            if each not in best.offers:
                best = _better(best, self._attempt(self._with_needs([*best.offers, each]), self._safe))
        return best

    def _squeezed(self, kept: set[Reading]) -> Attempt | None:
        limits = sorted({min(each, self._last_limit) for each in (_SAFE, *_BOLDER)})
        attempts = (self._attempt(kept, Daring(limit, keeps_date=False)) for limit in limits)
        return next((each for each in attempts if each.fits), None)

    def _stand_in(self, core) -> Attempt | None:
        worths = {x: self._coverage.worth(self._words[x]) for x in self._options if x not in core}
        least = _LEAST_OF_LEAD * self._coverage.worth(self._words[self._lead])
        for each in sorted(worths, key=worths.__getitem__, reverse=True)[:_MOST_TRIED]:
            kept = self._with_needs([each, *self._fixed])
            if worths[each] >= least and self._lead not in kept:
                if attempt := self._squeezed(kept):
                    return attempt
        return None

    def _with_needs(self, sentences: Iterable[Reading]) -> set[Reading]:
        found, waiting = set(), list(sentences)
        while waiting:
            if (sentence := waiting.pop()) not in found:
                found.add(sentence)
                waiting += self._needs[sentence]
        return found

    def _self_contained(self, kept: set[Reading]) -> set[Reading]:
        return {each for each in kept if self._with_needs([each]) <= kept}

    def _dropped(self, sentence: Reading, earlier: Choices) -> Choices:
        if not earlier.draft.length:
            return earlier
        drop = self._drops[sentence].valued(self._coverage.added(sentence, set()))
        offer = self._offer(sentence, [drop], Group([sentence.index], refills=False))
        offer.force(drop)
        return offer


def _better(best: Attempt, other: Attempt) -> Attempt:
    return other if other.fits and other.value > best.value else best


def _said_only_elsewhere(sentence: Reading, said: set[str]) -> list[int]:
    places, position = [], 0
    for word, echo in zip(sentence.words, sentence.echoes, strict=True):
        if echo & SAID_BEFORE and word.surface not in said:
            places.append(position)
        position += word.length
    return places
