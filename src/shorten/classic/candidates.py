"""One candidate of the paper's method."""

import cython


@cython.no_gc
@cython.cclass
class Candidate:
    """A range of the draft, and what is cached about deleting it."""

    def __init__(self, start: cython.int, end: cython.int) -> None:
        self.start = start
        self.end = end
        self.measured = False  # whether `size` and `weight_term` are current
        self.size = 0
        self.weight_term = 0.0
        self.scored = False  # whether `change`, in log probability, is current
        self.change = 0.0
