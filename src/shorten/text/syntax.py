"""A sentence's bunsetsu and their heads."""

from functools import cache, partial
from pathlib import Path

from shorten.spans import Span
from shorten.text.brackets import bracket_pairs
from shorten.text.chunking import chunk, outside_parentheses
from shorten.text.lexicon import bundled_lexicon
from shorten.text.morphemes import Tokenizer
from shorten.text.network import WEIGHTS_FOLDER, Network, load_weights
from shorten.text.normalize import normalize
from shorten.text.phrase import Phrase
from shorten.text.tree import Tree
from shorten.text.word import Word


class Parser:
    """Works on a normalised sentence and its words."""

    def __init__(self, weights: Path = WEIGHTS_FOLDER) -> None:
        self._boundaries = Network(load_weights("boundaries", weights))
        heads = Network(load_weights("heads", weights))
        self.parse = partial(Tree, self._boundaries, heads, bundled_lexicon())

    def chunk(self, text: str, words: list[Word]) -> list[Phrase]:
        """By the network alone, as `--classic` wants them."""
        outside, starts = outside_parentheses(text, words, bracket_pairs(text))
        return chunk(text, outside, starts, self._boundaries, by_rule=False)


@cache
def _tools() -> tuple[Tokenizer, Parser]:
    return Tokenizer(), Parser()


def bunsetsu_spans(sentence: str) -> list[Span]:
    """The bunsetsu of one sentence as it was written."""
    tokenizer, parser = _tools()
    tokenizer.make_room()
    text, offsets = normalize(sentence)
    original = offsets or range(len(text) + 1)
    chunks = parser.chunk(text, tokenizer.tokenize(text, offsets))
    return [(original[each.start], original[each.end]) for each in chunks]
