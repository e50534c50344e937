"""Finding the entries of the word lists in a sentence."""

from functools import cache
from pathlib import Path

import cython

from shorten.text.keys import KeyMap, with_char, with_text
from shorten.text.word import Word

WORD_LISTS = Path(__file__).parent.parent / "data" / "words.txt"
_NO_CUES: frozenset[str] = frozenset()
_UNIONS: dict[tuple[frozenset[str], frozenset[str]], frozenset[str]] = cython.declare(dict, {})
_MOST_UNIONS = 20_000  # bounds memory on endless input


class Match:
    """The words from `first` to `last` spell an entry of the lists named in `cues`."""

    def __init__(self, first: cython.int, last: cython.int, cues: frozenset[str]) -> None:
        self.first = first
        self.last = last
        self.cues = cues


class Lexicon:
    def __init__(self, lists: str) -> None:
        self._cues = [_NO_CUES]
        self._entries = KeyMap()  # from an entry's key to its place in `_cues`
        self._prefixes = KeyMap()
        cue = _NO_CUES
        entry: str
        for line in lists.splitlines():
            if line.startswith("["):
                cue = frozenset([line.strip("[]")])
            elif not line.startswith("#"):
                for entry in line.split():
                    key: cython.ulonglong = 0
                    for char in entry:
                        self._prefixes.put(key, 0)
                        key = with_char(key, char)
                    self._cues.append(joined_cues(self._cues_of(key), cue))
                    self._entries.put(key, len(self._cues) - 1)

    def mark(self, word: Word) -> Word:
        """Tell a new word which lists hold it."""
        word.cues = self._cues_of(with_text(0, word.lemma)) or self._cues_of(word.key)
        word.begins_entry = self._prefixes.get(word.key) >= 0
        return word

    def find(self, words: list[Word]) -> list[Match]:
        """Every match, in the order of its first word and then of its last."""
        matches: list[Match] = []
        for first in range(len(words)):
            word = words[first]
            if word.cues:
                matches.append(Match(first, first, word.cues))
            if not word.begins_entry:
                continue
            spelt = word.key
            for last in range(first + 1, len(words)):
                word = words[last]
                if word.conjugates and word.lemma != word.surface:
                    cues = self._cues_of(with_text(spelt, word.lemma))
                    if cues:
                        matches.append(Match(first, last, cues))
                spelt = with_text(spelt, word.surface)
                cues = self._cues_of(spelt)
                if cues:
                    matches.append(Match(first, last, cues))
                if self._prefixes.get(spelt) < 0:
                    break
        return matches

    def _cues_of(self, key: cython.ulonglong) -> frozenset[str]:
        return self._cues[self._entries.get(key, 0)]


def joined_cues(some: frozenset[str], others: frozenset[str]) -> frozenset[str]:
    """Their union. The same few come up again and again, so one object stands for each."""
    if not some or some is others:
        return others
    union = _UNIONS.get((some, others))
    if union is None:
        if len(_UNIONS) > _MOST_UNIONS:
            _UNIONS.clear()
        union = some | others
        union = _UNIONS[some, others] = _UNIONS.setdefault((union, _NO_CUES), union)
    return union


@cache
def bundled_lexicon() -> Lexicon:
    return Lexicon(WORD_LISTS.read_text(encoding="utf-8"))
