"""A digest: the greedy loop chooses sentences, and then runs again on each choice worth trying.

In one run it would trim sentences for the sake of one that it later drops, and leave room over.
"""

from bisect import bisect_right
from itertools import accumulate

from shorten.cuts.cut import Cut
from shorten.cuts.gaps import follows_gap
from shorten.scoring.coverage import Coverage
from shorten.selection.attempts import Attempt, Attempts, Daring, Offers
from shorten.selection.needs import Needs
from shorten.settings import Settings
from shorten.text.article import Reading

# Limits on a cut's doubt. Those after the first are only for a lead that does not fit by itself.
_LIMITS = (0.08, 0.3)
# Where doubtful cuts are needed, a sound sentence matters more than the headline's every word.
_REGARD_WHEN_SQUEEZED = 0.35
# What a jump in the text costs, on the scale of a cut's harm. A long digest cannot avoid them.
_HARM_OF_GAP = 1.0
_MOST_GAPS_CHARGED = 2
# Safe cuts seldom leave less of a sentence than this, so what is longer is not even scored.
_LEAST_LEFT = 0.6
_MOST_TRIES = 4
_MOST_POLISHED = 8
_MOST_CONSIDERED = 20
# Characters. In a longer digest each try takes longer, and one sentence more matters less.
_LONGEST_TRIED_OFTEN = 1000
# A sentence tells the outcome if it is among the first few, and adds this share to the digest.
_LAST_OF_OUTCOME = 4
_LEAST_OF_OUTCOME = 0.07
# Of the lead's worth, what a sentence must have to stand in for it.
_LEAST_OF_LEAD = 0.35


class Digest:
    """`drops` has the cut of each sentence that may go, and `room` is about how much may stay."""

    def __init__(
        self,
        pool: list[Reading],
        lead: Reading,
        drops: dict[Reading, Cut],
        coverage: Coverage,
        attempts: Attempts,
        room: int,
        settings: Settings,
    ) -> None:
        self._pool, self._lead, self._drops = pool, lead, drops
        self._coverage, self._attempts = coverage, attempts
        self._room, self._longest = room, room / _LEAST_LEFT
        self._tries = _MOST_TRIES if room <= _LONGEST_TRIED_OFTEN else 1
        self._is_fixed_length = settings.total_chars is not None
        last = settings.risk_limit
        self._limits = [*(each for each in _LIMITS if each < last), last]
        self._safe = Daring(self._limits[0])
        self._needs = Needs(pool, drops, coverage)
        self._core = self._needs.closed([lead, *self._needs.fixed])

    def choose(self) -> Offers:
        drops = {x: cut for x, cut in self._drops.items() if x not in self._core}
        first = self._attempts.thin(self._pool, drops, self._shortlist(), self._safe)
        best = self._attempts.trim(self._core, self._safe)
        if best.fits and not any(each.steps for each in first.values()):
            return first
        if best.fits:
            kept = {each for each in first if first[each].draft.length}
            for choice in [*self._openings(), self._needs.coherent(kept, self._core)]:
                best = self._better(best, choice)
            best = self._filled(self._with_outcome(best))
        elif squeezed := self._squeezed(self._core, self._limits):
            best = squeezed
        elif self._is_fixed_length:
            best = self._stand_in() or best  # a doubtful cut is no use unless it makes it fit
        else:
            best = self._attempts.trim(self._core, Daring(self._limits[-1]))
        return {
            each: best.offers.get(each)
            or (self._attempts.drop(each, self._drops[each]) if offer.draft.length else offer)
            for each, offer in first.items()
        }

    def _shortlist(self) -> set[Reading]:
        """The sentences that might stay if they were trimmed."""
        ranked = [*self._core, *self._ranked(self._core, self._words(self._core))]
        totals = accumulate(each.end - each.start for each in ranked)
        return self._core | {
            x for x, total in zip(ranked, totals, strict=True) if total <= self._longest
        }

    def _openings(self) -> list[set[Reading]]:
        """The most of the article's start that fits whole, and the next that may fit if trimmed."""
        totals = list(accumulate(each.end - each.start for each in self._pool))
        whole, most = bisect_right(totals, self._room), bisect_right(totals, self._longest)
        sizes = range(whole, most + 1)[: self._tries]
        return [self._needs.closed([*self._core, *self._pool[:size]]) for size in sizes]

    def _with_outcome(self, best: Attempt) -> Attempt:
        """Where the news comes after the lead, it is worth doubtful cuts, and the lead's date."""
        added = {x: self._coverage.words(x) - best.words for x in self._pool[:_LAST_OF_OUTCOME]}
        sentence = max(added, key=lambda each: self._coverage.worth(added[each]))
        if self._coverage.worth(added[sentence]) < _LEAST_OF_OUTCOME * best.value:
            return best
        kept = self._needs.closed([*self._core, sentence])
        if sentence in best.offers or self._needs.coherent(kept, self._core) != kept:
            return best
        for limit in self._limits[: len(_LIMITS)]:
            other = self._attempts.trim(kept, Daring(limit, keeps_date=False))
            if other.fits:
                return max(best, other, key=self._value)
        return best

    def _filled(self, best: Attempt) -> Attempt:
        """Add each sentence that is worth more than the cuts which make room for it."""
        tries = 0
        for sentence in self._ranked(set(best.offers), best.words)[:_MOST_CONSIDERED]:
            kept = self._needs.closed([*best.offers, sentence])
            if sentence in best.offers or sum(x.end - x.start for x in kept) > self._longest:
                continue
            if self._needs.coherent(kept, set(best.offers)) == kept:
                best, tries = self._better(best, kept), tries + 1
            if tries == self._tries:
                break
        return best

    def _squeezed(self, kept: set[Reading], limits: list[float]) -> Attempt | None:
        """The date goes before any doubtful cut is taken. Then each higher limit is tried."""
        daring = Daring(limits[-1], keeps_date=False, regard=_REGARD_WHEN_SQUEEZED)
        attempts = (self._attempts.trim(kept, daring._replace(limit=each)) for each in limits)
        fitting = [self._polished(each, daring) for each in attempts if each.fits]
        return max(fitting, key=lambda each: each.value, default=None)

    def _polished(self, best: Attempt, daring: Daring) -> Attempt:
        """The loop is short-sighted. See whether it does better without one of its dearest cuts."""
        tried: set[Cut] = set()
        for _ in range(_MOST_POLISHED):
            taken = [x for each in best.offers.values() for x in each.taken if x.cut not in tried]
            if not taken:
                break
            dearest = max(taken, key=lambda each: each.harm + each.worth).cut
            tried.add(dearest)
            without = daring._replace(barred=daring.barred | {dearest})
            other = self._attempts.trim(set(best.offers), without)
            if other.fits and other.value > best.value:
                best, daring = other, without
        return best

    def _stand_in(self) -> Attempt | None:
        """A sentence that tells much of what the lead does, and needs nothing before it."""
        said = self._coverage.words(self._lead)
        worths = {x: self._coverage.worth(self._coverage.words(x)) for x in self._pool}
        others = [x for x in self._pool if x not in self._core and follows_gap(x, said)]
        for sentence in sorted(others, key=worths.__getitem__, reverse=True)[:_MOST_TRIES]:
            kept = self._needs.closed([sentence, *self._needs.fixed])
            if self._lead in kept or worths[sentence] < _LEAST_OF_LEAD * worths[self._lead]:
                continue
            if attempt := self._squeezed(kept, self._limits[: len(_LIMITS)]):
                return attempt
        return None

    def _ranked(self, kept: set[Reading], said: set[str]) -> list[Reading]:
        """The other sentences, by the worth that each would add for its length."""

        def density(sentence: Reading) -> float:
            added = self._coverage.worth(self._coverage.words(sentence) - said)
            return added / (sentence.end - sentence.start)

        return sorted([each for each in self._pool if each not in kept], key=density, reverse=True)

    def _better(self, best: Attempt, kept: set[Reading]) -> Attempt:
        if kept == best.offers.keys():
            return best
        other = self._attempts.trim(kept, self._safe)
        return other if other.fits and self._value(other) >= self._value(best) else best

    def _value(self, attempt: Attempt) -> float:
        gaps = min(self._needs.gaps(set(attempt.offers)), _MOST_GAPS_CHARGED)
        return attempt.value - _HARM_OF_GAP * gaps

    def _words(self, sentences: set[Reading]) -> set[str]:
        return {word for each in sentences for word in self._coverage.words(each)}
