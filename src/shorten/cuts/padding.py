"""Fillers, light endings and function words that editors leave out, from a table of their cuts."""

from functools import cache
from pathlib import Path

import cython

from shorten.cuts.proposal import Proposal
from shorten.text.keys import KeyMap, with_char, with_text
from shorten.text.phrase import Phrase
from shorten.text.word import Word

PADDING_TABLE = Path(__file__).parent.parent / "data" / "padding.tsv"
# The same, written out, for what the labels have too little of: speech, politeness and pauses.
_FILLERS = PADDING_TABLE.with_name("fillers.tsv")
_STEM_STANDS_ALONE = ("上一段", "下一段", "助動詞-レル")
_SPANS_OF_TIME = frozenset(
    ["間", "長年", "長らく", "ずっと", "以来", "かねて", "従来", "既に", "すでに"]
)
_PREFIX: int = cython.declare(cython.int, 0)
_WHOLE: int = cython.declare(cython.int, 1)
_AFTER_ANYTHING: int = cython.declare(
    cython.int, 2
)  # a spelling's bit: some row of it opens with *
_BEGINS_WORD: int = cython.declare(cython.int, 1)
_INSIDE_WORD: int = cython.declare(cython.int, 2)


@cython.cclass
class Padding:
    """A row has what stands before, the spelling that goes, and what stands after. * is any."""

    def __init__(self, table: str) -> None:
        self._spellings, self._rows = KeyMap(), KeyMap()
        # By a character's last 12 bits, where a spelling may begin with it. Most places fail here.
        self._initials = bytearray(0x1000)
        spelling: str
        for row in table.splitlines():
            before, spelling, after = row.split("\t")
            may_be_inside: cython.bint = before == "*" or before.endswith("~")
            self._initials[ord(spelling[0]) & 0xFFF] |= _BEGINS_WORD | _INSIDE_WORD * may_be_inside
            key: cython.ulonglong = 0
            for char in spelling:
                key = with_char(key, char)
                self._spellings.put(key, self._spellings.get(key, _PREFIX))
            known = self._spellings.get(key)
            self._spellings.put(key, known | _WHOLE | _AFTER_ANYTHING * (before == "*"))
            opening = _with_field(key, before)
            self._rows.put(opening, _PREFIX)
            self._rows.put(_with_field(opening, after), _WHOLE)

    def propose(self, proposal: Proposal) -> None:
        start: cython.int
        end: cython.int
        for phrase in proposal.tree.phrases:
            if phrase.is_predicate and len(phrase.tail) > 2 and _lasts(phrase):
                proposal.mark_claim(
                    proposal.tree.start_of(phrase, phrase.after_content()), phrase.end
                )
        for start, end in self.find(proposal.tree.text, proposal.tree.all_words):
            proposal.add_fine("padding", start, end)

    def find(self, text: str, words: list[Word]) -> list[tuple[int, int]]:
        found: list[tuple[int, int]] = []
        index: cython.int = 0
        word_start: cython.int = 0
        word_end: cython.int = words[0].length if words else 0
        start: cython.int
        initial: cython.Py_UCS4
        for start, initial in enumerate(text):
            if start == word_end:
                index, word_start = index + 1, start
                word_end += words[index].length
            place = _BEGINS_WORD if start == word_start else _INSIDE_WORD
            if not self._initials[ord(initial) & 0xFFF] & place:
                continue
            key: cython.ulonglong = 0
            for last in range(start, len(text)):
                key = with_char(key, text[last])
                known = self._spellings.get(key)
                if known < 0:
                    break
                if known == _PREFIX:
                    continue
                offset, size = start - word_start, last + 1 - start
                if self._fits(key, known & _AFTER_ANYTHING != 0, words, index, offset, size):
                    found.append((start, last + 1))
        return found

    def _fits(
        self,
        spelling: cython.ulonglong,
        is_loose: cython.bint,
        words: list[Word],
        index: cython.int,
        offset: cython.int,
        size: cython.int,
    ) -> cython.bint:
        """Whether a row has this spelling between its `surroundings`."""
        exact = _with_field(spelling, _before(words, index, offset))
        is_exact: cython.bint = self._rows.get(exact) >= 0
        if not (is_exact or is_loose):
            return False
        after = _after(words, index, offset + size)
        if is_exact and (self._has(exact, after) or self._has(exact, "*")):
            return True
        return is_loose and self._has(_with_field(spelling, "*"), after)

    def _has(self, opening: cython.ulonglong, after: str) -> cython.bint:
        return self._rows.get(_with_field(opening, after)) == _WHOLE


@cython.cfunc
def _lasts(predicate: Phrase) -> cython.bint:
    """Whether it tells of what went on. 以前から使用[していた]。 would be one event."""
    if "てい" not in predicate.tail and "てき" not in predicate.tail:
        return False
    for child in predicate.children:
        if child.tail.endswith(("から", "まで")) and (child.is_time or child.content.is_adverbial):
            return True
        if child.content.surface in _SPANS_OF_TIME:
            return True
    return False


@cython.cfunc
def _with_field(key: cython.ulonglong, field: str) -> cython.ulonglong:
    return with_text(with_char(key, "\t"), field)


def surroundings(words: list[Word], index: int, offset: int, size: int) -> tuple[str, str]:
    """What stands on each side of `size` characters that begin `offset` into a word."""
    return _before(words, index, offset), _after(words, index, offset + size)


@cython.cfunc
def _before(words: list[Word], index: cython.int, offset: cython.int) -> str:
    if offset:
        return words[index].surface[:offset] + "~"
    return ending_of(words[index - 1]) if index else "^"


@cython.cfunc
def _after(words: list[Word], index: cython.int, offset: cython.int) -> str:
    while index < len(words) and offset >= words[index].length:
        offset -= words[index].length
        index += 1
    if offset:
        return "~" + words[index].surface[offset:]
    return _opening(words[index]) if index < len(words) else "$"


@cython.ccall
def ending_of(word: Word) -> str:
    if word.is_plain:
        return "終止形" if word.surface != "な" else "な"
    if word.conjugates:
        return "語幹" if word.tag.conjugation.startswith(_STEM_STANDS_ALONE) else word.surface[-1]
    if word.is_function or word.is_symbol:
        return word.surface
    if word.kind == "サ変可能":
        return word.kind
    if word.kind.startswith("助数詞") or word.surface in ("目", "ぶり", "以来", "初"):
        return "数量"
    return "名詞" if word.is_noun else word.pos


@cython.cfunc
def _opening(word: Word) -> str:
    if word.is_function or (word.is_symbol and not word.opens):
        return word.surface
    return "用言" if word.conjugates else "体言"


@cache
def bundled_padding() -> Padding:
    return Padding("".join([x.read_text(encoding="utf-8") for x in (PADDING_TABLE, _FILLERS)]))
