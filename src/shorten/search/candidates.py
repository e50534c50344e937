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
        self.other_terms = 0.0  # its importance at this step, less the perplexity term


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

    def allows(self, candidate: Candidate) -> cython.bint:
        """Whether deleting it is, or was, permitted beside all else that is gone."""
        return True

    def is_worth_restoring(self, candidate: Candidate) -> cython.bint:
        """Whether to put it back if later cuts leave room. The paper never does."""
        return False
