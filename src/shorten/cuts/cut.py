"""One candidate of the default method."""

from __future__ import annotations

import cython


@cython.no_gc
@cython.cclass
class Cut:
    """A range of a normalised sentence that may go.

    A cut inside a phrase is sound only beside the characters that it joins, so its `reach` takes
    them in. `holders` are ranges that must all be gone before it may go, and `needed_by`
    the numbers of other sentences that must be. A cut that takes an opening bracket and leaves
    what it holds takes the `closer` too.
    """

    def __init__(self, kind: str, start: cython.int, end: cython.int) -> None:
        self.kind = kind
        self.start = self.reach_start = start
        self.end = self.reach_end = end
        self.closer = -1
        self.holders: list[tuple[int, int]] | None = None
        self.needed_by: set[int] | None = None
        self.drops_sentence = kind == "sentence"

    def contains(self, other: Cut) -> cython.bint:
        return self.start <= other.start and other.end <= self.end

    def is_clear_of(self, other: Cut) -> cython.bint:
        """Whether neither takes anything that the other takes or joins."""
        before: cython.bint = self.end <= other.reach_start and self.reach_end <= other.start
        return before or (other.end <= self.reach_start and other.reach_end <= self.start)
