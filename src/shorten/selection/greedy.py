"""The greedy loop, which every method, unit and budget shares."""

from heapq import heappop, heappush

import cython
from cython.cimports.libc.math import INFINITY

from shorten.result import Step
from shorten.text.draft import Draft


class Offer:
    """One sentence's supply of cuts, and the steps taken from it."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.steps: list[Step] = []
        self.freed: list[Offer] | None = None  # others to which the last step opened new cuts
        self.slack = 0.0  # how far above what `choose` gave the importance may lie
        # The loop's own: this offer's entry in the heap, and the excess that it was made for.
        self.key = -INFINITY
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

    def restore(self, step: Step, room: cython.int) -> None:
        """Take back a step if it fits in the room, and is worth it. The paper never does."""

    def is_sound(self) -> cython.bint:
        """Whether every cut taken is still permitted."""
        return True


def select(offers: list[Offer], budget: cython.int) -> None:
    """Delete the least important cut, wherever it stands, until the sentences fit or none is left.

    Importance only rises while others are cut, so a sentence is asked again only at the heap's top.
    """
    offer: Offer
    other: Offer
    key: cython.double
    place: cython.Py_ssize_t
    excess: cython.int = -budget
    heap: list[tuple[float, int]] = []
    for place, offer in enumerate(offers):
        excess += offer.draft.length
        offer.place = place
    for offer in offers if excess > 0 else ():
        _enter(heap, offer, offer.choose(excess), excess)
    taken: list[tuple[Offer, Step]] = []
    while excess > 0 and heap:
        key, place = heappop(heap)
        offer = offers[place]
        if key != offer.key:
            continue  # a later entry has replaced this one
        if offer.asked == excess:
            if offer.slack and heap and key + offer.slack >= heap[0][0]:
                _enter(heap, offer, offer.settle(excess), excess)
                continue
            length: cython.int = offer.draft.length
            offer.take(excess)
            excess -= length - offer.draft.length
            taken.append((offer, offer.steps[-1]))
            for other in offer.freed or ():
                _enter(heap, other, -INFINITY, 0)
        if excess > 0:
            _enter(heap, offer, offer.choose(excess), excess)
    # The last cut may have made earlier ones needless. The latest were the dearest.
    for offer, step in reversed(taken[:-1]):
        if excess >= 0:
            break
        length = offer.draft.length
        offer.restore(step, -excess)
        excess += offer.draft.length - length


@cython.cfunc
def _enter(heap: list[tuple[float, int]], offer: Offer, key: float, excess: cython.int) -> None:
    offer.key, offer.asked = key, excess
    if key < INFINITY:
        heappush(heap, (key, offer.place))
