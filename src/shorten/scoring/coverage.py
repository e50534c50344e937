"""What a digest is worth: the sum over its words, each counted once."""

from collections.abc import Iterable
from math import fsum

import cython

from shorten.scoring.worth import running_totals
from shorten.text.article import Article, Reading
from shorten.text.draft import Draft


@cython.cclass
class Coverage:
    def __init__(self, article: Article, shares: list[list[float]], unread: set[Reading]) -> None:
        """`shares` is from `HeadlineWorth`, which weighs each word where it is first said.

        It knows nothing of the `unread` sentences, so they are worth nothing.
        """
        self._worths: dict[str, float] = {}
        self._words: list[set[str]] = []
        for sentence in article.sentences:
            own: list[float] = shares[sentence.index]
            for index in range(len(own)):
                if own[index]:
                    self._worths[sentence.words[index].surface] = own[index]
            words = [] if sentence in unread else sentence.words
            self._words.append({each.surface for each in words if each.surface in self._worths})

    def words(self, sentence: Reading) -> set[str]:
        """Those that have any worth."""
        return self._words[sentence.index]

    def words_left(self, sentence: Reading, draft: Draft) -> set[str]:
        found: set[str] = set()
        own = self._words[sentence.index]
        position: cython.int = 0
        for word in sentence.words:
            if word.surface in own and draft.stands(position):
                found.add(word.surface)
            position += word.length
        return found

    def worth(self, words: Iterable[str]) -> float:
        return fsum([self._worths[each] for each in words])  # exact, so in any order

    def added(self, sentence: Reading, said: set[str], scale: float = 1.0) -> list[float]:
        """The worth before each position, of the words that are not `said` already."""
        seen: set[str] = set()
        shares: list[float] = []
        for word in sentence.words:
            is_new: cython.bint = word.surface not in said and word.surface not in seen
            shares.append(scale * self._worths.get(word.surface, 0.0) if is_new else 0.0)
            seen.add(word.surface)
        return running_totals(sentence, shares)
