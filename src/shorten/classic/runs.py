"""The paper's candidates: every short run of units in the sentence as it stands."""

import cython

from shorten.classic.candidates import Candidate
from shorten.text.draft import Draft

LONGEST_RUN = {"bunsetsu": 1, "morpheme": 3, "char": 15}


@cython.cclass
class Runs:
    def __init__(self, draft: Draft, ends: list[int], longest: int) -> None:
        """`ends` has the end of each unit."""
        self._draft = draft
        self._longest = longest
        self._starts = [0, *ends[:-1]]
        self._ends = ends
        # For each standing unit, the runs that it begins.
        self._runs = [self._runs_from(index) for index in range(len(ends))]
        # Those that may be deleted now, leftmost first, then shortest first.
        self.live = self._listed()

    def _listed(self) -> list[Candidate]:
        live: list[Candidate] = []
        for runs in self._runs:
            live.extend(runs)
        if live and len(self._runs[0]) == len(self._runs):
            del live[len(self._runs) - 1]  # all that is left
        return live

    def take(self, chosen: Candidate) -> None:
        first: cython.int = self._starts.index(chosen.start)
        last: cython.int = self._ends.index(chosen.end) + 1
        del self._starts[first:last], self._ends[first:last], self._runs[first:last]
        index: cython.int
        for index in range(max(first - self._longest + 1, 0), first):
            self._runs[index] = self._runs[index][: first - index]
            self._runs[index] += self._runs_from(index)[first - index :]
        self.live = self._listed()

    def _runs_from(self, first: cython.int) -> list[Candidate]:
        runs = []
        for last in range(first, min(first + self._longest, len(self._ends))):
            if self._draft.is_protected(self._starts[last], self._ends[last]):
                break
            runs.append(Candidate(self._starts[first], self._ends[last]))
        return runs
