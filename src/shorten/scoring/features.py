# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""A sentence and its cuts as the integers that the network reads, in training and in use."""

from typing import Any
from zlib import crc32

import cython
import numpy as np
from cython.cimports.shorten.text.roles import Role

from shorten.cuts.cut import Cut
from shorten.text.article import PAIR_SAID_BEFORE, SAID_BEFORE, SAID_LATER, Reading
from shorten.text.cues import CUES, POINTING_BACK
from shorten.text.keys import KeyMap, by_spelling
from shorten.text.network import feature_key
from shorten.text.phrase import Phrase
from shorten.text.tree import Tree
from shorten.text.word import Word

# A row of `words`, `phrases` or `cuts` has these many links, and then its features.
WORD_LINKS, WORD_FEATURES = 1, 6  # its phrase
PHRASE_LINKS, PHRASE_FEATURES = 4, 12  # its first, content and last word, and its head
CUT_LINKS, CUT_FEATURES = 4, 20  # its first and last word, its last phrase, and what follows that
_SAID_BEFORE: int = cython.declare(cython.int, SAID_BEFORE)
_SAID_LATER: int = cython.declare(cython.int, SAID_LATER)
_PAIR_SAID_BEFORE: int = cython.declare(cython.int, PAIR_SAID_BEFORE)
_CUE_IDS: list[int] = cython.declare(list, [crc32(name.encode()) for name in CUES])
_POINTING_BACK: int = cython.declare(cython.longlong, POINTING_BACK)
_GATHERING_WORDS = (
    "他 ほか 別 それぞれ とも 共 いずれ 計 合計 合わせ 主 さらに 更に 残り 両 再び うち 各 逆 一方"
)
_GATHERING = cython.declare(KeyMap, by_spelling(dict.fromkeys(_GATHERING_WORDS.split(), 0)))


@cython.cclass
class Features:
    """A feature is given as its key."""

    def __init__(self) -> None:
        self._reserve(256)

    def _reserve(self, size: cython.int) -> None:
        self._word_array = self._words = np.zeros((size, WORD_LINKS + WORD_FEATURES), np.int32)
        self._phrase_array = np.zeros((size, PHRASE_LINKS + PHRASE_FEATURES), np.int32)
        self._phrases = self._phrase_array
        self._cut_array = self._cuts = np.zeros((size, CUT_LINKS + CUT_FEATURES), np.int32)
        self._word_at, self._earlier, self._later, self._leans = np.zeros((4, size), np.int32)
        self._lemmas, self._forms = np.zeros((2, size), np.ulonglong)

    def describe(self, sentence: Reading, tree: Tree, cuts: list[Cut]) -> tuple[Any, Any, Any]:
        """The arrays of words, phrases and cuts. The next call overwrites them."""
        self.read(sentence, tree, cuts)
        return (
            self._word_array[: self._word_count],
            self._phrase_array[: self._phrase_count],
            self._cut_array[: self._cut_count],
        )

    def read(self, sentence: Reading, tree: Tree, cuts: list[Cut]) -> None:
        """The same, for the compiled reader, which takes them from the fields."""
        size: cython.int = max(len(sentence.text), len(cuts))
        if len(self._word_at) < size:
            self._reserve(2 * size)
        self._sentence, self._tree = sentence, tree
        self._word_count, self._phrase_count = len(sentence.words), len(tree.phrases)
        self._cut_count = len(cuts)
        self._read_words()
        self._link_repeats()
        for phrase in tree.phrases:
            form: cython.ulonglong = phrase.tail_id
            self._forms[phrase.index] = form << 32 | phrase.content.tag_id
            self._lemmas[phrase.index] = phrase.content.lemma_id
        for phrase in tree.phrases:
            self._read_phrase(phrase)
        for row in range(len(cuts)):
            self._read_cut(row, cuts[row].start, cuts[row].end)

    def _read_words(self) -> None:
        tree = self._tree
        phrase = tree.phrases[0]
        position: cython.int = 0
        outside: cython.int = 0  # the words so far that are in no parenthetical
        previous: cython.uint = 0
        self._new_words = self._numbers = self._names = 0
        for index in range(len(self._sentence.words)):
            word = self._sentence.words[index]
            if position >= phrase.end:
                phrase = tree.phrases[phrase.index + 1]
            place: cython.int = 0
            start: cython.int = tree.starts[outside] if outside < len(tree.words) else -1
            if start == position:
                within: cython.int = outside - phrase.first_word
                place = 1 + (within >= phrase.content_index) + (within > phrase.content_index)
                place += 4 * (within == 0) + 8 * (within + 1 == len(phrase.words))
                outside += 1
            for _ in range(word.length):
                self._word_at[position] = index
                position += 1
            self._new_words += self._is_new(index)
            self._numbers += word.is_number
            self._names += word.is_name
            self._words[index, 0] = phrase.index
            self._words[index, 1] = feature_key(1, word.lemma_id, 0)
            self._words[index, 2] = feature_key(2, word.tag_id, word.script_id)
            self._words[index, 3] = feature_key(3, word.last_char_id, 0)
            self._words[index, 4] = (
                feature_key(4, ord(word.initial), 0)
                if word.is_content and not word.is_number
                else feature_key(5, word.role_id, previous)
            )
            self._words[index, 5] = feature_key(
                6, self._sentence.echoes[index], word.is_name + 2 * word.is_number
            )
            self._words[index, 6] = feature_key(7, place, phrase.quote >= 0)
            previous = word.role_id

    def _is_new(self, index: cython.int) -> cython.bint:
        echo: cython.int = self._sentence.echoes[index]
        return self._sentence.words[index].is_content and not echo & _SAID_BEFORE

    def _link_repeats(self) -> None:
        """For each noun, the nearest places before and after it that have the same word."""
        words: list[Word] = self._sentence.words
        for index in range(len(words)):
            self._earlier[index], self._later[index] = -1, len(words)
            word = words[index]
            if word.is_noun and not word.is_number:
                lemma = self._words[index, 1]
                for other in range(index - 1, -1, -1):
                    if self._words[other, 1] == lemma and words[other] is word:
                        self._earlier[index], self._later[other] = other, index
                        break

    def _read_phrase(self, phrase: Phrase) -> None:
        tree = self._tree
        row: cython.int = phrase.index
        head = tree.phrases[phrase.head] if phrase.head >= 0 else phrase
        content: cython.int = tree.starts[phrase.first_word + phrase.content_index]
        last: cython.int = tree.starts[phrase.first_word + phrase.last_index]
        role = phrase.role_id
        size: cython.int = phrase.end - tree.phrases[phrase.leftmost].start
        doubt: cython.int = (phrase.confidence < 0.95) + (phrase.confidence < 0.8)
        doubt += phrase.confidence < 0.6
        self._phrases[row, 0] = self._word_at[phrase.start]
        self._phrases[row, 1] = self._word_at[content]
        self._phrases[row, 2] = self._word_at[last]
        self._phrases[row, 3] = head.index
        self._phrases[row, 4] = feature_key(10, role, _bucket(head.index - phrase.index))
        self._phrases[row, 5] = feature_key(11, doubt, head.head < 0)
        self._phrases[row, 6] = feature_key(12, phrase.tail_id, 0)
        self._phrases[row, 7] = feature_key(13, _bucket(size), phrase.leftmost == 0)
        self._phrases[row, 8] = feature_key(
            14, min(_bucket(self._sentence.index), 3), _bucket(len(tree.text) // 12)
        )
        self._phrases[row, 9] = feature_key(15, role, self._twins(row))
        self._phrases[row, 10] = feature_key(16, phrase.last.role_id, head.content.lemma_id)
        self._phrases[row, 11] = feature_key(
            17, min(len(phrase.children), 3), min(len(head.children), 4)
        )
        self._phrases[row, 12] = feature_key(
            18, phrase.is_negated + 2 * phrase.is_time + 4 * phrase.is_conditional, phrase.comma
        )
        # Its first three cues, in the order of their names.
        cues = phrase.cues
        number: cython.int = 0
        column: cython.Py_ssize_t
        for column in range(13, 16):
            while cues and not cues & 1:
                cues, number = cues >> 1, number + 1
            self._phrases[row, column] = feature_key(19, _CUE_IDS[number] if cues else 0, 0)
            cues &= ~1
        self._leans[row] = _leans(phrase)

    def _twins(self, row: cython.int) -> cython.uint:
        """A phrase with a twin nearby is half of a contrast: 54歳の男性は…、26歳の男性は…."""
        before = self._likeness(row, max(row - 12, 0), row)
        return before | self._likeness(row, row + 1, min(row + 13, self._phrase_count)) << 2

    def _likeness(self, row: cython.int, first: cython.int, end: cython.int) -> cython.uint:
        """Whether any of these phrases has the same content word, and any the same form."""
        found: cython.uint = 0
        for other in range(first, end):
            found |= self._lemmas[other] == self._lemmas[row]
            found |= 2 * (self._forms[other] == self._forms[row])
        return found

    def _read_cut(self, row: cython.int, start: cython.int, end: cython.int) -> None:
        words: list[Word] = self._sentence.words
        phrases: list[Phrase] = self._tree.phrases
        first: cython.int = self._word_at[start]
        last: cython.int = self._word_at[end - 1]
        opening = phrases[self._words[first, 0]]
        top = phrases[self._words[last, 0]]
        shape: cython.uint = (start == opening.start) + 2 * (end == top.end) + 4 * (opening is top)
        is_aside: cython.bint = words[first].initial == "("
        shape += 8 * (opening.index == top.leftmost) + 16 * is_aside
        spelling: cython.ulonglong = 0
        echoes: cython.uint = self._echoes(first, last)
        for index in range(first, last + 1):
            spelling = (spelling * 31 + words[index].lemma_id) & 0x7FFFFFFF
        before = words[max(first - 1, 0)]
        after = words[min(last + 1, len(words) - 1)]
        preceding: cython.uint = before.role_id if first else 0
        governor: cython.int = top.head if end == top.end and top.head >= 0 else top.index
        self._cuts[row, 0] = first
        self._cuts[row, 1] = last
        self._cuts[row, 2] = top.index
        self._cuts[row, 3] = governor
        self._cuts[row, 4] = feature_key(30, shape, top.role_id)
        self._cuts[row, 5] = feature_key(31, _bucket(end - start), shape & 3)
        self._cuts[row, 6] = feature_key(32, 8 * (end - start) // len(self._tree.text), not start)
        self._cuts[row, 7] = feature_key(33, spelling, 0)
        self._cuts[row, 8] = feature_key(34, preceding, after.role_id)
        self._cuts[row, 9] = feature_key(35, echoes, shape & 3)
        self._cuts[row, 10] = feature_key(36, spelling, after.role_id)
        self._cuts[row, 11] = feature_key(37, spelling, preceding)
        self._cuts[row, 12] = feature_key(38, _roles_within(phrases, opening, top), shape & 3)
        beside = _roles_beside(phrases[governor], top)
        self._cuts[row, 13] = feature_key(39, beside, top.role_id * (governor != top.index))
        self._read_remainder(row, start, end, beside == 0)

    def _read_remainder(
        self, row: cython.int, start: cython.int, end: cython.int, bare: cython.bint
    ) -> None:
        """What the cut leaves. Its governor is `bare` if nothing else depends on that."""
        phrases: list[Phrase] = self._tree.phrases
        first: cython.int = self._cuts[row, 0]
        last: cython.int = self._cuts[row, 1]
        opening, top = phrases[self._words[first, 0]], phrases[self._cuts[row, 2]]
        governor: cython.int = self._cuts[row, 3]
        whole: cython.bint = start == opening.start and end == top.end
        role: cython.uint = top.role_id * whole
        previous = phrases[max(opening.index - (start == opening.start), 0)]
        following = phrases[min(top.index + (end == top.end), len(phrases) - 1)]
        left: cython.uint = previous.ending_id if start else 0
        self._cuts[row, 14] = feature_key(40, _orphans(phrases, opening, top), role)
        self._cuts[row, 15] = feature_key(41, left, following.ending_id)
        self._cuts[row, 16] = feature_key(42, self._leaning(top), role)
        self._cuts[row, 17] = feature_key(43, self._repeats(first, last), role)
        self._cuts[row, 18] = feature_key(44, self._news_left(first, last), role)
        self._cuts[row, 19] = feature_key(
            45, phrases[governor].content.lemma_id if bare else 0, role
        )
        self._cuts[row, 20] = feature_key(46, _subjects(phrases, opening, top, governor), role)
        self._cuts[row, 21] = feature_key(47, top.ending_id * whole, left)
        self._cuts[row, 22] = feature_key(48, following.first.lemma_id, role)
        self._cuts[row, 23] = feature_key(49, top.ending_id * whole, phrases[governor].ending_id)

    def _repeats(self, first: cython.int, last: cython.int) -> cython.uint:
        """Whether the sentence has the range's nouns, or its units, before it or after it."""
        words: list[Word] = self._sentence.words
        found: cython.uint = 0
        for index in range(first, last + 1):
            word = words[index]
            if word.is_noun and not word.is_number:
                counts: cython.bint = index > 0 and words[index - 1].is_number
                before: cython.int = index
                after: cython.int = index
                while before >= first:
                    before = self._earlier[before]
                while after <= last:
                    after = self._later[after]
                found |= (before >= max(first - 30, 0)) << 2 * counts
                found |= (after < min(last + 31, len(words))) << 2 * counts + 1
        return found

    def _news_left(self, first: cython.int, last: cython.int) -> cython.uint:
        """How many new words the sentence keeps, and where its figures and names are."""
        new = self._new_words
        numbers: cython.int = 0
        names: cython.int = 0
        for index in range(first, last + 1):
            word = self._sentence.words[index]
            new -= self._is_new(index)
            numbers += word.is_number
            names += word.is_name
        outside: cython.uint = (numbers < self._numbers) + 2 * (names < self._names)
        return min(_bucket(new), 6) << 4 | 4 * (numbers > 0) | 8 * (names > 0) | outside

    def _leaning(self, top: Phrase) -> cython.uint:
        """Words after the cut that may lean on it, and a phrase that ends as it does."""
        found: cython.uint = 0
        for index in range(top.index + 1, min(top.index + 9, self._phrase_count)):
            each = self._tree.phrases[index]
            found |= self._leans[index]
            found |= 16 * (each.ending_id == top.ending_id and each.last.is_function)
            if each.role == Role.CLAUSE and each.comma:
                break
        return found

    def _echoes(self, first: cython.int, last: cython.int) -> cython.uint:
        """Whether the range says anything new, says it in a new order, or brings in a name."""
        found: cython.uint = 0
        for index in range(first, last + 1):
            word = self._sentence.words[index]
            echo: cython.int = self._sentence.echoes[index]
            if word.is_noun and not echo & _SAID_BEFORE:
                found |= (
                    1 + 2 * word.is_number + (echo & _SAID_LATER != 0) * (8 if word.is_name else 4)
                )
            elif word.is_noun:
                found |= 16 + 32 * (index > first and not echo & _PAIR_SAID_BEFORE)
        return found


@cython.cfunc
def _roles_within(phrases: list[Phrase], opening: Phrase, top: Phrase) -> cython.uint:
    found: cython.uint = 0
    for index in range(opening.index, top.index):
        each = phrases[index]
        found |= (
            each.is_subject + 2 * (each.role == Role.TOPIC) + 4 * each.closes + 8 * each.is_time
        )
        found |= 16 * (each.has_number and not each.is_time) + 32 * (each.head > top.index)
    return found


@cython.cfunc
def _roles_beside(head: Phrase, top: Phrase) -> cython.uint:
    """What the head keeps: a subject before or after the cut, an object, anything at all."""
    found: cython.uint = 0
    for each in head.children:
        if each is not top:
            found |= each.is_subject << (each.index > top.index)
            found |= 4 * (each.role == Role.OBJECT or each.role == Role.QUOTE)
            found |= 8 << (each.index > top.index)
    return found


@cython.cfunc
def _orphans(phrases: list[Phrase], opening: Phrase, top: Phrase) -> cython.uint:
    """What stays before the cut and loses its head to it, or may have meant a head in it."""
    found: cython.uint = 0
    for index in range(opening.index):
        each = phrases[index]
        if opening.index <= each.head <= top.index:
            found |= 1 if each.is_subject else 2 if each.is_time else 4 if each.is_adnominal else 8
        elif opening.index <= each.rival <= top.index and each.confidence < 0.9:
            found |= 16 if each.is_subject else 32
    return found


@cython.cfunc
def _leans(phrase: Phrase) -> cython.uint:
    """How it may lean on an earlier phrase: でも, その, 同社, a contrast, a total."""
    is_also: cython.bint = phrase.last.length == 1 and phrase.last.initial == "も"
    points: cython.bint = phrase.cues & _POINTING_BACK != 0
    gathers: cython.bint = _GATHERING.get(phrase.first.key) >= 0
    return is_also + 2 * (phrase.role == Role.FRAME) + 4 * points + 8 * gathers


@cython.cfunc
def _subjects(
    phrases: list[Phrase], opening: Phrase, top: Phrase, governor: cython.int
) -> cython.uint:
    """Where the subjects are: before the cut, in it, or between it and its governor."""
    found: cython.uint = 0
    for index in range(governor):
        each = phrases[index]
        if each.is_subject and not each.is_time and each.quote <= top.quote:
            place: cython.int = (index >= opening.index) + (index > top.index)
            found |= 1 << (2 * place + (each.role == Role.TOPIC))
    return found


@cython.cfunc
def _bucket(number: cython.int) -> cython.uint:
    """0, 1, 2, 3, 4-5, 6-8, 9-12 and so on."""
    above: cython.uint = 0
    while number >= len(_BUCKETS):
        number, above = number * 3 // 4, above + 1
    return above + _BUCKETS[max(number, 0)]


def _tabulate_buckets(size: int) -> bytes:
    buckets = [0]
    for number in range(1, size):
        buckets.append(1 + buckets[number * 3 // 4])
    return bytes(buckets)


_BUCKETS: bytes = cython.declare(bytes, _tabulate_buckets(128))
