"""A dictionary word: a surface with its UniDic part of speech, and the ids that models see."""

from zlib import crc32

import cython

from shorten.text.cues import CUE_NUMBERS
from shorten.text.keys import with_text

# Spelt out, since what `str.isnumeric` accepts changes with Python's version: 京 since 3.13.
NUMERALS = "0123456789〇一二三四五六七八九十百千万億兆"
_PLAIN_ENDINGS = dict(zip("カガサタナバマラワ", "くぐすつぬぶむるう", strict=True))
_CUE_NUMBERS: dict[str, int] = cython.declare(dict, CUE_NUMBERS)
_names_seen: list[str | None] = cython.declare(list, [None] * 0x400)
_numbers_seen: bytearray = cython.declare(bytearray, bytearray(0x400))


@cython.no_gc
@cython.cclass
class Tag:
    """What a UniDic context id stands for. Only function words and light verbs have a lemma."""

    def __init__(self, definition: str) -> None:
        pos, second, third, _, conjugation, form, _, lemma, *_ = definition.split(",")
        self.pos = pos
        # The level that tells most: 格助詞, 数詞, 人名, サ変可能, 副詞可能 and so on.
        self.kind = second if third == "*" or (second, third) == ("固有名詞", "一般") else third
        self.conjugation = conjugation
        self.form = form.partition("-")[0]
        self.lemma = lemma if self.form != "*" else "*"
        self.leans = self.kind in ("非自立可能", "助動詞語幹")
        self.id = crc32(f"{pos} {self.kind} {self.form}".encode())
        self.pos_id = crc32(pos.encode())
        # New words are many and tags few, so each question about a tag is asked here, once.
        self.conjugates, self.is_plain = self.form != "*", self.form in ("終止形", "連体形")
        self.is_function = pos in ("助詞", "助動詞")
        self.is_symbol = pos in ("補助記号", "記号", "空白")
        self.is_noun = pos in ("名詞", "代名詞", "接頭辞", "接尾辞", "記号")
        self.is_prefix, self.is_suffix = pos == "接頭辞", pos == "接尾辞"
        self.is_conjunction, self.is_determiner = pos == "接続詞", pos == "連体詞"
        self.is_particle, self.is_interjection = pos == "助詞", pos == "感動詞"
        self.is_pronoun, self.is_number = pos == "代名詞", self.kind == "数詞"
        self.is_name = self.kind in ("固有名詞", "人名", "地名")
        self.is_person, self.is_adverbial = self.kind == "人名", self.kind == "副詞可能"
        self.opens, self.closes = self.kind == "括弧開", self.kind == "括弧閉"


@cython.no_gc
@cython.cclass
class Word:
    """One object serves every occurrence of a word, so what is derived here is derived once."""

    def __init__(self, surface: str, tag: Tag) -> None:
        self.surface = surface
        self.key = with_text(0, surface)
        self.length = len(surface)
        self.initial, self.final = surface[0], surface[-1]
        self.tag = tag
        self.form = tag.form
        self.conjugates = tag.conjugates
        self.lemma = _lemma(surface, tag) if self.conjugates else surface
        self.pos = tag.pos
        self.kind = tag.kind
        self.is_function = tag.is_function
        self.is_symbol = tag.is_symbol and not surface.isalnum()
        self.is_prefix, self.is_suffix = tag.is_prefix, tag.is_suffix
        self.is_content = not (
            self.is_function or self.is_symbol or self.is_prefix or self.is_suffix
        )
        self.is_noun = tag.is_noun and not (self.is_symbol or self.conjugates)
        is_digits: cython.bint = self.initial.isdigit() and surface.isdigit()
        self.is_number, self.is_name = tag.is_number or is_digits, tag.is_name
        self.is_latin = self.initial < "\u0530" and self.initial.isalpha()
        self.opens, self.closes = tag.opens, tag.closes
        self.is_plain, self.leans = tag.is_plain, tag.leans
        self.is_conjunction, self.is_determiner = tag.is_conjunction, tag.is_determiner
        self.is_particle, self.is_interjection = tag.is_particle, tag.is_interjection
        self.is_pronoun = tag.is_pronoun
        self.is_person, self.is_adverbial = tag.is_person, tag.is_adverbial
        self.script_id = _script(self.final)
        self.last_char_id = 0 if is_digits else ord(self.final)
        self.lemma_id = self.surface_id = crc32(surface.encode())
        if is_digits:
            # Which number it is says nothing about syntax; how long it is (a year, a day) does.
            self.lemma_id = self.length
        elif self.conjugates:
            self.lemma_id = crc32(self.lemma.encode())
        self.tag_id = tag.id
        self.pos_id = tag.pos_id
        closed_class = self.is_function or self.is_symbol
        self.role_id = tag.id ^ self.lemma_id if closed_class else tag.id
        # The tokenizer has the lexicon fill these in.
        self.cues = 0
        self.begins_entry = False
        self.idf = -1.0  # the weigher's cache: a tokenizer serves one model only

    def has(self, cue: str) -> cython.bint:
        """Whether the word list of this name holds the word by itself."""
        return has_cue(self.cues, cue)

    def __repr__(self) -> str:
        return f"{self.surface}/{self.pos}-{self.kind}"


def has_cue(cues: cython.longlong, cue: str) -> cython.bint:
    """A misspelt name raises KeyError, unless the set is empty."""
    if not cues:
        return False
    # Callers pass the same few constants, whose address is quicker to look up than their text.
    slot: cython.Py_ssize_t = cython.cast(cython.Py_ssize_t, cython.cast(cython.p_void, cue)) >> 4
    slot &= 0x3FF
    if _names_seen[slot] is not cue:
        _numbers_seen[slot], _names_seen[slot] = _CUE_NUMBERS[cue], cue
    return cues >> _numbers_seen[slot] & 1 != 0


@cython.cfunc
def _script(char: cython.Py_UCS4) -> cython.uint:
    if char.isdigit():
        return 1
    if char < "\u0530":
        return 2
    if "ぁ" <= char <= "ゖ":
        return 3
    return 4 if "ァ" <= char <= "ー" else 5


@cython.cfunc
def _lemma(surface: str, tag: Tag) -> str:
    """The plain form, from the conjugation: asking MeCab for it would halve MeCab's speed."""
    if tag.lemma != "*":
        return tag.lemma
    if tag.form in ("終止形", "連体形", "意志推量形", "命令形"):
        return surface
    if tag.conjugation.startswith("五段"):
        return surface[:-1] + _PLAIN_ENDINGS[tag.conjugation[3:4]]
    if tag.conjugation.startswith(("上一段", "下一段")):
        return (surface[:-1] if tag.form == "仮定形" else surface) + "る"
    if tag.conjugation == "サ行変格" and surface.endswith(("し", "さ", "せ", "すれ")):
        return surface.removesuffix("れ")[:-1] + "する"
    if tag.conjugation == "サ行変格" and surface.endswith("じ"):
        return surface + "る"
    if tag.conjugation == "形容詞":
        return surface.removesuffix("く").removesuffix("かっ").removesuffix("けれ") + "い"
    return surface
