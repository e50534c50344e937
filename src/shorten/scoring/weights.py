# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""How much meaning a range carries: the paper's Weight(part), for each unit."""

import cython
import numpy as np

from shorten.model.table import MAX_SUBSTRING_CHARS, SubstringTable
from shorten.settings import Unit
from shorten.text.article import Counts
from shorten.text.draft import Draft
from shorten.text.word import Word

_LONGEST: int = cython.declare(cython.int, MAX_SUBSTRING_CHARS)


@cython.cclass
class Weigher:
    def read(self, draft: Draft, words: list[Word], counts: Counts) -> None:
        """Start on a draft that has no deletions yet."""
        raise NotImplementedError

    def weigh(self, start: cython.int, end: cython.int) -> float:
        raise NotImplementedError

    def cut_at(self, position: cython.int) -> None:
        """The draft has a new junction here."""


@cython.cclass
class TfIdf(Weigher):
    """The sum over a range's morphemes, or the mean over its content words."""

    def __init__(self, table: SubstringTable, mean_of_content: bool) -> None:
        self._table = table
        self._mean_of_content = mean_of_content
        self._values = np.zeros(0)

    def read(self, draft: Draft, words: list[Word], counts: Counts) -> None:
        self._draft = draft
        if len(self._values) < draft.size:
            self._values = np.zeros(2 * draft.size)
            self._counted = np.zeros(2 * draft.size, np.uint8)
        start: cython.int = 0
        for word in words:
            end: cython.int = start + word.length
            for position in range(start, end):
                self._counted[position] = False
            if word.is_content or not self._mean_of_content:
                frequency: cython.double = counts.of(word)
                if word.idf < 0:
                    word.idf = self._table.idf(draft.text, start, end)
                self._values[start] = frequency * word.idf
                self._counted[start] = True
            start = end

    def weigh(self, start: cython.int, end: cython.int) -> float:
        total: cython.double = 0.0
        words: cython.int = 0
        for position in range(start, end):
            if self._counted[position] and self._draft.stands(position):
                total += self._values[position]
                words += 1
        return total / words if words and self._mean_of_content else total


@cython.cclass
class HighestRidf(Weigher):
    """The highest ridf among a range's substrings, those that bridge a cut included."""

    def __init__(self, table: SubstringTable) -> None:
        self._table = table
        self._highest = np.zeros((0, _LONGEST))

    def read(self, draft: Draft, words: list[Word], counts: Counts) -> None:
        self._draft = draft
        if len(self._highest) < draft.size:
            # [position, k] is the highest among the k + 1 shortest strings that start there.
            self._highest = np.zeros((2 * draft.size, _LONGEST))
            self._window = np.zeros((2 * draft.size, _LONGEST))
        self._look_up(list(range(draft.size)), draft.size)

    def cut_at(self, position: cython.int) -> None:
        draft = self._draft
        before: cython.int = 0
        while before < _LONGEST - 1 and draft.preceding(position) >= 0:
            position = draft.preceding(position)
            before += 1
        positions: list[int] = []
        position = draft.following(position)
        while len(positions) < before + _LONGEST - 1 and position < len(draft.text):
            positions.append(position)
            position = draft.following(position + 1)
        self._look_up(positions, before)

    def _look_up(self, positions: list[cython.int], count: cython.int) -> None:
        self._table.fill_ridf("".join([self._draft.text[at] for at in positions]), self._window)
        for index in range(count):
            position: cython.int = positions[index]
            highest: cython.double = self._window[index, 0]
            for extra in range(_LONGEST):
                highest = max(highest, self._window[index, extra])
                self._highest[position, extra] = highest

    def weigh(self, start: cython.int, end: cython.int) -> float:
        highest: cython.double = -1e9
        extra: cython.int = 0
        for position in range(end - 1, start - 1, -1):
            if self._draft.stands(position):
                highest = max(highest, self._highest[position, extra])
                extra = min(extra + 1, _LONGEST - 1)
        return highest


def weigher_for(unit: Unit, table: SubstringTable) -> Weigher:
    return HighestRidf(table) if unit == "char" else TfIdf(table, unit == "bunsetsu")
