"""What the greedy loop chooses among."""

import cython


class Candidate:
    """A range of the draft, and what is cached about deleting it."""

    def __init__(self, start: cython.int, end: cython.int) -> None:
        self.start = start
        self.end = end
        self.keep = 0.0  # the learned log odds that an editor would keep it
        self.measured = False  # whether `size`, `length` and `weight` are current
        self.size = self.length = 0
        self.weight = 0.0
        self.scored = False  # whether `change`, in log probability, is current
        self.change = 0.0


class Candidates:
    """One sentence's supply of candidates."""

    def live(self) -> list[Candidate]:
        """Those that may be deleted now, leftmost first, then shortest first."""
        raise NotImplementedError

    def cached(self) -> list[Candidate]:
        """Every candidate that has been live and may be so again."""
        return self.live()

    def take(self, chosen: Candidate) -> None:
        """The draft has just lost this one."""
        raise NotImplementedError
