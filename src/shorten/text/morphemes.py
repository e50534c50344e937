"""Morphemes from MeCab, through its compact output: a surface and a context id for each."""

import shlex
from functools import cache
from pathlib import Path

import cython
import fugashi
import numpy as np
import unidic_lite

from shorten.text.keys import KeyMap, with_char
from shorten.text.lexicon import bundled_lexicon
from shorten.text.word import Tag, Word

# Bounds memory on endless input. Common words come back within a few articles.
# Just under a power of two, at which the map of them would double.
_MAX_CACHED_WORDS: int = cython.declare(cython.int, 65_000)
_UNIT = Tag("名詞,普通名詞,助数詞可能,*,*,*,*,*")
_SYMBOL = Tag("補助記号,一般,*,*,*,*,*,*")


@cache
def _tag_definitions() -> list[str]:
    return Path(unidic_lite.DICDIR, "left-id.def").read_text(encoding="utf-8").split("\n")


@cache
def _tag(context_id: str) -> Tag:
    return Tag(_tag_definitions()[int(context_id)].partition(" ")[2])


@cython.cclass
class Tokenizer:
    """Splits normalised text of at most a few thousand characters. MeCab crashes on far more."""

    def __init__(self) -> None:
        # Named outright, or an installed `unidic` or the user's mecabrc would take over.
        folder = Path(unidic_lite.DICDIR)
        places = shlex.join(["-d", str(folder), "-r", str(folder / "mecabrc")])
        self._parse = fugashi.GenericTagger(rf'{places} -O "" -F "%m\t%phl\n" -E ""').parse
        self._lexicon = bundled_lexicon()
        self._keys = np.zeros(0, np.ulonglong)
        self._forget()

    def make_room(self) -> None:
        """Between articles. Within one, the words would be held anyway, and then made again."""
        if len(self._words) > _MAX_CACHED_WORDS:
            self._forget()

    def tokenize(self, text: str, offsets: list[int] | None = None) -> list[Word]:
        """The words, whose surfaces add up to `text`. `offsets` is the map from `normalize`."""
        if not text:
            return []
        words = self._read(self._parse(text))
        for index in range(len(words) - 1, -1, -1):
            word = words[index]
            if word.is_symbol and word.length > 1:
                # MeCab lumps unknown symbols together, as in ")(", hiding a bracket or a space.
                words[index : index + 1] = [x for each in word.surface for x in self.tokenize(each)]
        return words if offsets is None else _join_graphemes(words, offsets)

    @cython.boundscheck(False)
    @cython.wraparound(False)
    @cython.initializedcheck(False)
    def _read(self, output: str) -> list[Word]:
        # In a loop of their own, the look-ups wait for memory together.
        count = self._split_lines(output)
        for line in range(count):
            self._found[line] = self._numbers.get(self._keys[line])
        words: list[Word] = [None] * count  # type: ignore[list-item]
        start: cython.Py_ssize_t = 0
        for line in range(count):
            number, end = self._found[line], self._ends[line]
            if number < 0:  # it may have been learnt earlier in this sentence
                number = self._numbers.get(self._keys[line])
            word: Word | None = self._words[number] if number >= 0 else None
            # Even lines made to share a key must not give a word of another length.
            if word is None or start + word.length >= end or output[start + word.length] != "\t":
                word = self._learn(self._keys[line], output[start:end])
            words[line] = word
            start = end + 1
        return words

    @cython.boundscheck(False)
    @cython.wraparound(False)
    @cython.initializedcheck(False)
    def _split_lines(self, output: str) -> cython.Py_ssize_t:
        """Note each line's key and end, without making a string of it. Gives their number."""
        if len(self._keys) <= len(output):
            self._keys = np.zeros(2 * len(output) + 1, np.ulonglong)
            self._ends, self._found = np.zeros((2, len(self._keys)), np.intp)
        count: cython.Py_ssize_t = 0
        key: cython.ulonglong = 0
        for position in range(len(output)):
            char: cython.Py_UCS4 = output[position]
            self._keys[count], self._ends[count] = key, position
            key = with_char(key, char) * (char != "\n")
            count += char == "\n"
        self._keys[count], self._ends[count] = key, len(output)
        return count + 1

    def _forget(self) -> None:
        self._words: list[Word] = []
        self._numbers = KeyMap()  # from the key of MeCab's line to the place in `_words`

    def _learn(self, key: cython.ulonglong, line: str) -> Word:
        surface, _, context_id = line.partition("\t")
        word = self._lexicon.mark(_word(surface, _tag(context_id)))
        self._numbers.put(key, len(self._words))
        self._words.append(word)
        return word


@cython.cfunc
def _word(surface: str, tag: Tag) -> Word:
    """UniDic has ％ as a unit but not %, and MeCab takes a symbol it does not know for a noun."""
    if surface == "%":
        tag = _UNIT
    elif tag.pos == "名詞" and not _has_letter(surface):
        tag = _SYMBOL
    return Word(surface, tag)


@cython.cfunc
def _has_letter(surface: str) -> cython.bint:
    for char in surface:
        if char.isalnum():
            return True
    return False


@cython.cfunc
def _join_graphemes(words: list[Word], offsets: list[int]) -> list[Word]:
    """MeCab parts a variation selector or a combining mark from its base. Put them back."""
    joined: list[Word] = []
    position: cython.int = 0
    for word in words:
        if offsets[position] < 0:
            whole = Word(joined[-1].surface + word.surface, joined[-1].tag)
            joined[-1] = bundled_lexicon().mark(whole)
        else:
            joined.append(word)
        position += word.length
    return joined


def ends_in_predicate(words: list[Word]) -> bool:
    """Whether the last word could end a sentence, as that of a headline or a byline could not."""
    for word in reversed(words):
        if not word.is_symbol:
            return word.is_plain or word.kind == "終助詞" or word.form in ("命令形", "意志推量形")
    return False
