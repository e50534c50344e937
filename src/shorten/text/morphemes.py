"""Morphemes from MeCab, through its compact output: a surface and a context id for each."""

import re
import shlex
from functools import cache
from pathlib import Path

import cython
import fugashi
import unidic_lite

from shorten.text.keys import KeyMap, with_char
from shorten.text.lexicon import bundled_lexicon
from shorten.text.word import Tag, Word

# Bounds memory on endless input. Common words come back within a few articles.
_MAX_CACHED_WORDS: int = cython.declare(cython.int, 65_000)
_LETTER = re.compile(r"[^\W_]")
_UNIT = Tag("名詞,普通名詞,助数詞可能,*,*,*,*,*")
_SYMBOL = Tag("補助記号,一般,*,*,*,*,*,*")


@cache
def _tag_definitions() -> list[str]:
    return Path(unidic_lite.DICDIR, "left-id.def").read_text(encoding="utf-8").split("\n")


@cache
def _tag(context_id: str) -> Tag:
    return Tag(_tag_definitions()[int(context_id)].partition(" ")[2])


class Tokenizer:
    """Splits normalised text of at most a few thousand characters. MeCab crashes on far more."""

    def __init__(self) -> None:
        # Named outright, or an installed `unidic` or the user's mecabrc would take over.
        folder = Path(unidic_lite.DICDIR)
        places = shlex.join(["-d", str(folder), "-r", str(folder / "mecabrc")])
        self._parse = fugashi.GenericTagger(rf'{places} -O "" -F "%m\t%phl\n" -E ""').parse
        self._forget()

    @cython.boundscheck(False)
    @cython.wraparound(False)
    def tokenize(self, text: str, offsets: list[int] | None = None) -> list[Word]:
        """The words, whose surfaces add up to `text`. `offsets` is the map from `normalize`."""
        if not text:
            return []
        if len(self._words) > _MAX_CACHED_WORDS:
            self._forget()
        words: list[Word] = []
        output: str = self._parse(text) + "\n"
        key: cython.ulonglong = 0
        start: cython.Py_ssize_t = 0
        for end in range(len(output)):
            char: cython.Py_UCS4 = output[end]
            if char != "\n":
                key = with_char(key, char)
                continue
            number: cython.Py_ssize_t = self._numbers.get(key)
            word: Word | None = self._words[number] if number >= 0 else None
            # Even lines made to share a key must not give a word of another length.
            if word is None or start + word.length >= end or output[start + word.length] != "\t":
                word = self._learn(key, output[start:end])
            key, start = 0, end + 1
            if word.is_symbol and word.length > 1:
                # MeCab lumps unknown symbols together, as in ")(", hiding a bracket or a space.
                for symbol in word.surface:
                    words += self.tokenize(symbol)
            else:
                words.append(word)
        return words if offsets is None else _join_graphemes(words, offsets)

    def _forget(self) -> None:
        self._words: list[Word] = []
        self._numbers = KeyMap()  # from the key of MeCab's line to the place in `_words`

    def _learn(self, key: cython.ulonglong, line: str) -> Word:
        surface, _, context_id = line.partition("\t")
        word = _word(surface, _tag(context_id))
        self._numbers.put(key, len(self._words))
        self._words.append(word)
        return word


@cython.cfunc
def _word(surface: str, tag: Tag) -> Word:
    """UniDic has ％ as a unit but not %, and MeCab takes a symbol it does not know for a noun."""
    if surface == "%":
        tag = _UNIT
    elif tag.pos == "名詞" and not _LETTER.search(surface):
        tag = _SYMBOL
    return bundled_lexicon().mark(Word(surface, tag))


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
