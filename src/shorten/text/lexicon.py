"""Finding the entries of the word lists in a sentence."""

from functools import cache
from pathlib import Path

import cython

from shorten.text.word import Word

WORD_LISTS = Path(__file__).parent.parent / "data" / "words.txt"
_NO_CUES: frozenset[str] = frozenset()


class Match:
    """The words from `first` to `last` spell an entry of the lists named in `cues`."""

    def __init__(self, first: cython.int, last: cython.int, cues: frozenset[str]) -> None:
        self.first = first
        self.last = last
        self.cues = cues


class Lexicon:
    def __init__(self, lists: str) -> None:
        self._cues: dict[str, frozenset[str]] = {}
        cue = ""
        for line in lists.splitlines():
            if line.startswith("["):
                cue = line.strip("[]")
            elif not line.startswith("#"):
                for entry in line.split():
                    self._cues[entry] = self._cues.get(entry, _NO_CUES) | {cue}
        self._prefixes = {entry[:end] for entry in self._cues for end in range(1, len(entry))}

    def mark(self, word: Word) -> Word:
        """Tell a new word which lists hold it."""
        word.cues = self._cues.get(word.lemma) or self._cues.get(word.surface, _NO_CUES)
        word.begins_entry = word.surface in self._prefixes
        return word

    def find(self, words: list[Word]) -> list[Match]:
        """Every match, in the order of its first word and then of its last."""
        matches: list[Match] = []
        cues: frozenset[str] | None
        for first in range(len(words)):
            word = words[first]
            if word.cues:
                matches.append(Match(first, first, word.cues))
            if not word.begins_entry:
                continue
            spelt = word.surface
            for last in range(first + 1, len(words)):
                word = words[last]
                if word.conjugates and word.lemma != word.surface:
                    cues = self._cues.get(spelt + word.lemma)
                    if cues is not None:
                        matches.append(Match(first, last, cues))
                spelt += word.surface
                cues = self._cues.get(spelt)
                if cues is not None:
                    matches.append(Match(first, last, cues))
                if spelt not in self._prefixes:
                    break
        return matches


@cache
def bundled_lexicon() -> Lexicon:
    return Lexicon(WORD_LISTS.read_text(encoding="utf-8"))
