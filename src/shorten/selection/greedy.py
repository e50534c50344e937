"""The greedy loop, which every method, unit and budget shares."""

from typing import Any

import cython
from cython.cimports.libc.math import INFINITY

from shorten.text.draft import Draft
from shorten.text.keys import zeros


@cython.cclass
class Offer:
    """One sentence's supply of cuts, and the steps taken from it."""

    def _open(self, draft: Draft) -> None:
        """For a subclass's constructor, which would call this class's as slowly as Python does."""
        self.draft = draft
        self.steps: list[Any] = []  # in a form of its own, which only `restore` reads
        self.freed: list[Offer] | None = None  # others to which the last step opened new cuts
        self.slack = 0.0  # how far above what `choose` gave the importance may lie
        # The loop's own: the excess that this offer was last asked about, and its place.
        self.asked = self.place = 0

    def choose(self, excess: cython.int) -> float:
        """Find the least important cut, for a budget that is exceeded by so many characters.

        Gives its importance, or infinity if there is none. A lower excess never lowers that.
        """
        raise NotImplementedError

    def settle(self, excess: cython.int) -> float:
        """The importance itself, where `choose` left slack."""
        raise NotImplementedError

    def take(self, excess: cython.int) -> None:
        """Delete the cut just chosen."""
        raise NotImplementedError

    def restore(self, step: Any, room: cython.int) -> None:
        """Take back a step if it fits in the room, and is worth it. The paper never does."""

    def is_sound(self) -> cython.bint:
        """Whether every cut taken is still permitted."""
        return True


def select(offers: list[Offer], budget: cython.int) -> None:
    """Delete the least important cut, wherever it stands, until the sentences fit or none is left.

    Importance only rises while others are cut, so a sentence is asked again only when it leads.
    """
    offer: Offer
    other: Offer
    place: cython.Py_ssize_t
    excess: cython.int = -budget
    ranking = _Ranking(len(offers))
    for place, offer in enumerate(offers):
        excess += offer.draft.length
        offer.place = place
    for offer in offers if excess > 0 else ():
        ranking.enter(offer, offer.choose(excess), excess)
    taken: list[tuple[Offer, Any]] = []
    while excess > 0 and (key := ranking.lowest()) < INFINITY:
        offer = offers[ranking.winners[1]]
        if offer.asked == excess:
            ranking.enter(offer, INFINITY, excess)
            if offer.slack and key + offer.slack >= ranking.lowest():
                ranking.enter(offer, offer.settle(excess), excess)
                continue
            length: cython.int = offer.draft.length
            offer.take(excess)
            excess -= length - offer.draft.length
            taken.append((offer, offer.steps[-1]))
            for other in offer.freed or ():
                ranking.enter(other, -INFINITY, 0)
        if excess > 0:
            ranking.enter(offer, offer.choose(excess), excess)
    # The last cut may have made earlier ones needless. The latest were the dearest.
    for offer, step in reversed(taken[:-1]):
        if excess >= 0:
            break
        length = offer.draft.length
        offer.restore(step, -excess)
        excess += offer.draft.length - length


@cython.no_gc
@cython.cclass
class _Ranking:
    """A tournament, which unlike `heapq` makes no objects and keeps no stale entries.

    Node n holds the place that wins among nodes 2n and 2n + 1, and the leaves begin at `_size`.
    """

    def __init__(self, size: cython.int) -> None:
        self._size = size = max(size, 1)
        self._memory = zeros(size * (cython.sizeof(cython.double) + 2 * cython.sizeof(cython.int)))
        self._keys = cython.cast(cython.p_double, cython.cast(cython.p_char, self._memory))
        self.winners = cython.cast(cython.p_int, self._keys + size)
        for place in range(size):
            self._keys[place], self.winners[size + place] = INFINITY, place
        for node in range(size - 1, 0, -1):
            self._play(node)

    def enter(self, offer: Offer, key: float, excess: cython.int) -> None:
        self._keys[offer.place], offer.asked = key, excess
        node: cython.int = self._size + offer.place
        while node > 1:
            node >>= 1
            self._play(node)

    def lowest(self) -> float:
        key: cython.double = self._keys[self.winners[1]]
        return key

    def _play(self, node: cython.int) -> None:
        """A tie goes to the earlier place."""
        one, other = self.winners[2 * node], self.winners[2 * node + 1]
        one, other = min(one, other), max(one, other)
        self.winners[node] = other if self._keys[other] < self._keys[one] else one
