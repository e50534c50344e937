"""How much of an article's worth lies in each word: for a digest, or for a question.

A small network scores every content word, and the scores are shared out over the article.
"""

from math import log2

import cython
from cython.cimports.libc.math import exp

from shorten.model.table import SubstringTable
from shorten.text.article import Article, Reading
from shorten.text.network import Network
from shorten.text.word import Word


class Worth:
    def __init__(self, network: Network, table: SubstringTable) -> None:
        self.network = network
        self._table = table
        self._largest_idf = log2(table.documents)

    def shares(self, article: Article, whole: float) -> list[list[float]]:
        """For each sentence, the share that lies before each position. All add up to `whole`."""
        self.begin(article)
        total: cython.double = 1e-30
        found: list[list[float]] = []
        for sentence in article.sentences:
            before: cython.double = 0.0
            sums = [before]
            for index in range(len(sentence.words)):
                word = sentence.words[index]
                if is_weighed(word):
                    self.describe(sentence, index)
                    before += exp(min(self.network.score(), 30.0))
                sums += [before] * word.length
            total += before
            found.append(sums)
        return [[each * (whole / total) for each in sums] for sums in found]

    def begin(self, article: Article) -> None:
        """Get ready to describe this article's words."""

    def describe(self, sentence: Reading, index: cython.int) -> None:
        """Give the network a word's features."""
        raise NotImplementedError

    def rarity(self, word: Word) -> float:
        """Its idf, from 0 to 1, so that the weights serve any model."""
        if word.idf < 0:
            word.idf = self._table.idf(word.surface, 0, word.length)
        return word.idf / self._largest_idf

    def describe_word(self, sentence: Reading, index: cython.int, context: cython.uint) -> None:
        """What kind of word it is and what stands beside it, each paired with `context`."""
        words, network = sentence.words, self.network
        word = words[index]
        network.clear()
        network.add(1, word.tag_id + word.script_id, context)
        network.add(2, int(8 * self.rarity(word)), word.is_name + 2 * word.is_number)
        network.add(3, words[index - 1].role_id if index else 0)
        network.add(4, words[index + 1].role_id if index + 1 < len(words) else 0, context)
        network.add(5, words[index + 2].role_id if index + 2 < len(words) else 0)
        network.add(6, word.last_char_id, context)
        network.add(7, sentence.echoes[index], word.is_name)


class HeadlineWorth(Worth):
    """The chance that the headline has the word, by its place and its tf*idf."""

    def begin(self, article: Article) -> None:
        self._counts = article.counts
        self._sentences = len(article.sentences)

    def describe(self, sentence: Reading, index: cython.int) -> None:
        network, word = self.network, sentence.words[index]
        place: cython.int = min(sentence.index, 6)
        count: cython.int = self._counts[word.surface]
        self.describe_word(sentence, index, 0)
        network.add(10, place, sentence.echoes[index] & 1)
        network.add(11, min(count, 6), min(self._sentences // 4, 4))
        network.add(12, min(int(3 * count * self.rarity(word)), 12))
        network.add(13, 6 * index // len(sentence.words), min(place, 2))
        network.add(14, min(len(sentence.words) - index, 8), min(place, 2))
        network.add(15, word.lemma_id)


def is_weighed(word: Word) -> cython.bint:
    return not (word.is_function or word.is_symbol)
