# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Finding the entries of the word lists in a sentence."""

from functools import cache

import cython

from shorten.text.cues import WORD_LISTS, cue_set
from shorten.text.keys import KeyMap, with_char, with_text
from shorten.text.word import Word, has_cue

_GOES_ON: int = cython.declare(cython.longlong, 0x4000_0000_0000_0000)  # above every cue


@cython.no_gc
@cython.cclass
class Match:
    """The words from `first` to `last` spell an entry of the lists named in `cues`."""

    def _fill(self, first: cython.int, last: cython.int, cues: cython.longlong) -> None:
        self.first, self.last, self.cues = first, last, cues

    def has(self, cue: str) -> cython.bint:
        return has_cue(self.cues, cue)


@cython.cclass
class Lexicon:
    def __init__(self, lists: str) -> None:
        self._entries = KeyMap()  # a spelling's cues, and whether a longer entry begins with it
        cue: cython.longlong = 0
        entry: str
        for line in lists.splitlines():
            if line.startswith("["):
                cue = cue_set([line.strip("[]")])
            elif not line.startswith("#"):
                for entry in line.split():
                    key: cython.ulonglong = 0
                    for char in entry:
                        self._entries.put(key, self._entries.get(key, 0) | _GOES_ON)
                        key = with_char(key, char)
                    self._entries.put(key, self._entries.get(key, 0) | cue)

    def mark(self, word: Word) -> Word:
        """Tell a new word which lists hold it."""
        entry = self._entries.get(word.key, 0)
        if word.conjugates:
            word.cues = self._entries.get(with_text(0, word.lemma), 0) & ~_GOES_ON
        word.cues = word.cues or entry & ~_GOES_ON
        word.begins_entry = entry & _GOES_ON != 0
        return word

    def find(self, words: list[Word]) -> list[Match]:
        """Every match, in the order of its first word and then of its last."""
        matches: list[Match] = []
        for first in range(len(words)):
            word = words[first]
            if word.cues:
                matches.append(_match(first, first, word.cues))
            if not word.begins_entry:
                continue
            spelt = word.key
            for last in range(first + 1, len(words)):
                word = words[last]
                if word.conjugates and word.lemma_id != word.surface_id:
                    cues = self._entries.get(with_text(spelt, word.lemma), 0) & ~_GOES_ON
                    if cues:
                        matches.append(_match(first, last, cues))
                spelt = with_text(spelt, word.surface)
                entry = self._entries.get(spelt, 0)
                if entry & ~_GOES_ON:
                    matches.append(_match(first, last, entry & ~_GOES_ON))
                if not entry & _GOES_ON:
                    break
        return matches


@cython.cfunc
def _match(first: cython.int, last: cython.int, cues: cython.longlong) -> Match:
    """A constructor would box the numbers."""
    match: Match = Match.__new__(Match)
    match._fill(first, last, cues)
    return match


@cache
def bundled_lexicon() -> Lexicon:
    return Lexicon(WORD_LISTS.read_text(encoding="utf-8"))
