"""How words behave in parsed text: 狙い is seldom seen bare, and 済む often follows 軽傷で.

The labelled sentences show most words once or never, and these counts speak for the rest.
"""

import cython
import numpy as np

from shorten.text.network import Weights
from shorten.text.phrase import Phrase

# What is counted: a word, the word with no dependent, the word with a dependent that ends in
# a given way, and the word with a given dependent.
WORD, BARE, SLOT, PAIR = range(4)
LEVELS_PER_DOUBLING = 2
_TOP_BITS: int = cython.declare(cython.int, 14)


@cython.ccall
def habit_key(habit: cython.int, phrase: Phrase, head: Phrase) -> cython.uint:
    """Names a habit of `head`. The first two kinds ignore its dependent `phrase`."""
    key: cython.ulonglong = head.content.lemma_id
    key = (key * 16 + habit * 4 + head.is_predicate * 2 + (head.content_index > 0)) & 0x7FFFFFFF
    if habit >= 2:
        ending: cython.uint = (
            phrase.last.role_id if phrase.last.pos == "助詞" else phrase.is_adnominal
        )
        key = (key * 0x5BD1E995 >> 16 ^ ending) & 0x7FFFFFFF
    if habit == 3:
        key = (key * 0x2C1B3C6D >> 16 ^ phrase.content.lemma_id) & 0x7FFFFFFF
    return key


class Habits:
    def __init__(self, weights: Weights) -> None:
        self._keys = weights["keys"]
        self._levels = weights["levels"]
        # Where the keys with each value of the top bits begin. It spares most of the search.
        tops = np.arange((1 << _TOP_BITS) + 1, dtype=np.uint32) << (31 - _TOP_BITS)
        self._firsts = np.searchsorted(weights["keys"][:-1], tops).astype(np.int32)

    @cython.boundscheck(False)
    @cython.wraparound(False)
    def level(self, habit: cython.int, phrase: Phrase, head: Phrase) -> cython.int:
        """The logarithm of how often the habit was seen, or 0 if seldom."""
        key = habit_key(habit, phrase, head)
        low = self._firsts[key >> (31 - _TOP_BITS)]
        high = self._firsts[(key >> (31 - _TOP_BITS)) + 1]
        while low < high:
            middle: cython.int = (low + high) >> 1
            if self._keys[middle] < key:
                low = middle + 1
            else:
                high = middle
        return int(self._levels[low]) if self._keys[low] == key else 0
