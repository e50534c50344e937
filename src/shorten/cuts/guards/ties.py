"""The vocabulary of the guards."""

import cython

from shorten.text.phrase import Phrase

# For a guard on the claim itself, even this chance of another head counts.
SLIGHT_DOUBT = 0.05


@cython.no_gc
@cython.cclass
class Ties:
    """Which phrases hold which in place. That a phrase holds its own head goes without saying."""

    def __init__(self, phrases: list[Phrase]) -> None:
        self.phrases = phrases
        self.holders: list[list[Phrase] | None] = [None] * len(phrases)

    def tie(self, holder: Phrase, held: Phrase) -> None:
        """While `holder` stands, so does `held`."""
        holders: list[Phrase] | None = self.holders[held.index]
        if holders is None:
            self.holders[held.index] = [holder]
        else:
            holders.append(holder)

    def bind(self, phrase: Phrase, doubt: float = 1.0) -> None:
        """The phrase goes only with its head.

        If the runner-up for its head has a chance above `doubt`, it goes only with that too.
        """
        if phrase.head >= 0:
            self.tie(self.phrases[phrase.head], phrase)
        if phrase.rival >= 0 and 1 - phrase.confidence > doubt:
            self.tie(self.phrases[phrase.rival], phrase)

    def bind_within(self, top: Phrase) -> None:
        """Nothing that depends on the phrase, however remotely, goes without it."""
        for index in range(top.leftmost, top.index):
            self.tie(top, self.phrases[index])

    def is_bound(self, phrase: Phrase) -> cython.bint:
        holders: list[Phrase] | None = self.holders[phrase.index]
        return holders is not None and self.phrases[phrase.head] in holders

    def holders_of(self, first: cython.int, top: Phrase) -> list[Phrase] | None:
        """What must go before the phrases from `first` to `top` may. None if they never may."""
        outside: list[Phrase] = []
        for index in range(first, top.index + 1):
            holders: list[Phrase] | None = self.holders[index]
            if holders is None:
                continue
            for holder in holders:
                if holder.index > top.index and holder.leftmost <= first:
                    return None
                if not first <= holder.index <= top.index:
                    outside.append(holder)
        return outside
