"""The chance that the headline has a word, by its place, its tf*idf and what stands around it."""

import cython

from shorten.scoring.worth import Worth, is_weighed
from shorten.text.article import SAID_BEFORE, Article, Reading
from shorten.text.word import Word

_SAID_BEFORE: int = cython.declare(cython.int, SAID_BEFORE)
_LONGEST_COMPOUND: int = cython.declare(cython.int, 6)


@cython.cclass
class HeadlineWorth(Worth):
    """A word is weighed where it is first said, since a digest gains nothing by saying it again."""

    def weighs(self, sentence: Reading, index: cython.int) -> cython.bint:
        return is_weighed(sentence.words[index]) and not sentence.echoes[index] & _SAID_BEFORE

    def begin(self, article: Article) -> None:
        self._counts = article.counts
        self._sentences = len(article.sentences)
        self._opening = len(article.sentences[0].words) if article.sentences else 0
        self._sentence: Reading | None = None
        self._second_places: dict[str, int] = {}  # the next sentence to have each word
        first_places: dict[str, int] = {}
        for sentence in article.sentences:
            for word in sentence.words:
                if not is_weighed(word):
                    continue
                if first_places.setdefault(word.surface, sentence.index) != sentence.index:
                    self._second_places.setdefault(word.surface, sentence.index)

    def _enter(self, sentence: Reading) -> None:
        """For each word, the bracket that it is in and the word that ends its clause."""
        self._sentence = sentence
        size: cython.int = len(sentence.words)
        self._brackets, self._clause_ends, self._commas = [0] * size, [0] * size, [0] * size
        closers = [0]
        clause_end: cython.int = size - 1
        commas: cython.int = 0
        given: cython.int = 0
        for index in range(size - 1, -1, -1):
            word = sentence.words[index]
            given += sentence.echoes[index] & _SAID_BEFORE
            if word.closes:
                closers.append(word.last_char_id)
            elif word.opens and len(closers) > 1:
                closers.pop()
            elif word.kind == "読点" and len(closers) == 1:
                clause_end, commas = max(index - 1, 0), commas + 1
            self._brackets[index] = closers[-1]
            self._clause_ends[index], self._commas[index] = clause_end, commas
        self._given = 16 * given // size

    def describe(self, sentence: Reading, index: cython.int) -> None:
        if sentence is not self._sentence:
            self._enter(sentence)
        network, words = self.network, sentence.words
        word = words[index]
        place: cython.int = min(sentence.index, 6)
        is_later: cython.int = place > 0
        count: cython.int = self._counts.of(word)
        again: cython.int = self._second_places.get(word.surface, sentence.index)
        clause_end: cython.int = self._clause_ends[index]
        last: cython.int = index
        while (
            last + 1 < len(words) and words[last + 1].is_noun and last - index < _LONGEST_COMPOUND
        ):
            last += 1
        self.describe_word(sentence, index, 0)
        network.add(10, place)
        network.add(11, min(count, 6), min(self._sentences // 4, 4))
        network.add(12, min(int(3 * count * self.rarity(word)), 12))
        network.add(13, 6 * index // len(words), min(place, 2))
        network.add(14, min(len(words) - index, 8), min(place, 2))
        network.add(15, word.lemma_id)
        network.add(16, min(word.length, 8), word.script_id)
        network.add(17, self._brackets[index], is_later)
        network.add(18, words[clause_end].role_id, words[max(clause_end - 1, 0)].role_id)
        network.add(19, min(self._commas[index], 5), is_later)
        network.add(20, min(again - sentence.index, 4), is_later)
        network.add(21, words[last].lemma_id, last == index)
        network.add(22, words[last + 1].role_id if last + 1 < len(words) else 0, is_later)
        network.add(23, words[last + 2].lemma_id if last + 2 < len(words) else 0)
        network.add(24, words[index - 1].lemma_id if index else 0)
        network.add(25, words[index + 1].lemma_id if index + 1 < len(words) else 0)
        network.add(26, self._count_beside(words, index - 1), min(count, 3))
        network.add(27, self._count_beside(words, index + 1), min(count, 3))
        network.add(28, min(self._opening // 12, 7), min(place, 2))
        network.add(29, min(len(words) // 12, 7), is_later)
        if is_later:
            network.add(30, self._given)
            network.add(31, words[0].lemma_id)

    def _count_beside(self, words: list[Word], index: cython.int) -> cython.int:
        """How often a neighbour in the same compound is said, or 0 if there is none."""
        if not (0 <= index < len(words) and words[index].is_noun):
            return 0
        count: cython.int = self._counts.of(words[index])
        return min(count, 4)
