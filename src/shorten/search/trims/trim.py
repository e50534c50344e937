"""One cut inside a phrase."""

import cython

from shorten.text.phrase import Phrase
from shorten.text.tree import Tree
from shorten.text.word import Word


class Trim:
    """The range from `start` to `end`, which holds `words`, may go out of `phrase`."""

    def __init__(
        self, kind: str, start: cython.int, end: cython.int, phrase: Phrase, words: list[Word]
    ) -> None:
        self.kind = kind
        self.start = start
        self.end = end
        self.phrase = phrase
        self.words = words


def offer(
    trims: list[Trim], kind: str, tree: Tree, phrase: Phrase, first: cython.int, end: cython.int
) -> None:
    """Add the phrase's words from `first` up to `end`, unless brackets are in the way."""
    words = phrase.words[first:end]
    start: cython.int = tree.starts[phrase.first_word + first]
    stop: cython.int = start
    for word in words:
        stop += word.length
    unbroken: cython.bint = tree.starts[phrase.first_word + end - 1] + words[-1].length == stop
    # A parenthetical would pass to the word before. A time zone fits the date just as well.
    glossed: cython.bint = kind != "time of day" and tree.text.startswith("(", stop)
    if unbroken and not (glossed or tree.is_sealed(start) or tree.is_sealed(stop)):
        trims.append(Trim(kind, start, stop, phrase, words))
