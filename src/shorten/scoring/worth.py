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


@cython.cclass
class Worth:
    def __init__(self, network: Network, table: SubstringTable) -> None:
        self.network = network
        self._table = table
        self._largest_idf = log2(table.documents)

    def shares(self, article: Article, whole: float) -> list[list[float]]:
        """For each sentence, the share of each word. All add up to `whole`."""
        self.begin(article)
        total: cython.double = 1e-30
        found: list[list[float]] = []
        for sentence in article.sentences:
            found.append([0.0] * len(sentence.words))
            for index in range(len(sentence.words)):
                if self.weighs(sentence, index):
                    self.describe(sentence, index)
                    odds: cython.double = exp(min(self.network.score(), 30.0))
                    found[-1][index] = odds
                    total += odds
        return [[each * (whole / total) for each in shares] for shares in found]

    def weighs(self, sentence: Reading, index: cython.int) -> cython.bint:
        return is_weighed(sentence.words[index])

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


def running_totals(sentence: Reading, shares: list[float]) -> list[float]:
    """From the share of each word, the share that lies before each position."""
    before: cython.double = 0.0
    totals = [before]
    for index in range(len(sentence.words)):
        before += shares[index]
        totals += [before] * sentence.words[index].length
    return totals


def is_weighed(word: Word) -> cython.bint:
    return not (word.is_function or word.is_symbol)
