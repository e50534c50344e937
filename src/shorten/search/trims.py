"""The cuts inside a phrase that the guards allow.

Nearly any other run of morphemes breaks a word, a name or a number, or moves a particle onto
another noun. So these are listed, and all the rest are vetoed unseen.
"""

import cython

from shorten.text.lexicon import Lexicon, Match
from shorten.text.phrase import Phrase
from shorten.text.tree import Tree
from shorten.text.word import Word

PARENTHETICAL, COMMA, FINAL_VERB, TIME_OF_DAY, REGION, DESCRIPTOR = range(6)
_PART_OF_CLAIM = frozenset(["proviso", "condition", "exception", "negation", "hedge"])


class Trim:
    """The range from `start` to `end`, which holds `words`, may go out of `phrase`."""

    def __init__(
        self,
        kind: cython.int,
        start: cython.int,
        end: cython.int,
        phrase: Phrase,
        words: list[Word],
    ) -> None:
        self.kind = kind
        self.start = start
        self.end = end
        self.phrase = phrase
        self.words = words


def parentheticals(tree: Tree, lexicon: Lexicon) -> list[Trim]:
    """Those that only add to their host: a reading, an age, an abbreviation."""
    trims: list[Trim] = []
    if len(tree.words) == len(tree.all_words):
        return trims
    all_words: list[Word] = tree.all_words
    closers = {opener: closer for opener, closer in tree.pairs if tree.text[opener] == "("}
    host: Word | None = None
    index: cython.int = 0
    position: cython.int = 0
    while index < len(all_words):
        first, start = index, position
        is_aside: cython.bint = all_words[index].surface == "(" and position in closers
        end: cython.int = closers[position] + 1 if is_aside else position + 1
        while position < end:
            position += all_words[index].length
            index += 1
        if not is_aside:
            host = all_words[first] if all_words[first].surface != "▁" else host
        elif host is not None and not tree.is_sealed(start):
            inside = all_words[first + 1 : index - 1]
            closes: cython.bint = index == len(all_words) or all_words[index].kind in (
                "句点",
                "読点",
            )
            hosted: cython.bint = host.kind == "括弧閉" or not (host.is_symbol or host.is_function)
            if (hosted or closes) and not _qualifies(inside, lexicon):
                trims.append(Trim(PARENTHETICAL, start, position, _phrase_at(tree, start), inside))
    return trims


@cython.cfunc
def _phrase_at(tree: Tree, position: cython.int) -> Phrase:
    phrase: Phrase
    for phrase in tree.phrases:
        if phrase.end > position:
            break
    return phrase


@cython.cfunc
def _qualifies(inside: list[Word], lexicon: Lexicon) -> cython.bint:
    """(当時), (図書館を除く), (18歳以上). Any short label of common nouns is taken for one too."""
    match: Match
    for match in lexicon.find(inside):
        if not _PART_OF_CLAIM.isdisjoint(match.cues):
            return True
        # 以下 alone opens a gloss, as in (以下、IJF).
        if "scope" in match.cues and match.first > 0 and not inside[match.first - 1].is_symbol:
            if match.last + 1 == len(inside) or inside[match.last + 1].surface[0] != "同":
                return True
    length: cython.int = 0
    for word in inside:
        if word.is_number or word.kind in ("固有名詞", "人名", "地名") or word.surface < "\u3400":
            return False
        length += word.length
    return length <= 4


def word_trims(tree: Tree) -> list[Trim]:
    """The cuts that the morpheme and char units add."""
    trims: list[Trim] = []
    phrase: Phrase
    for phrase in tree.phrases:
        if phrase.comma:
            _comma(tree, phrase, trims)
        if phrase.is_time:
            _time_of_day(tree, phrase, trims)
        elif phrase.content_index >= 1:
            _region(tree, phrase, trims)
            _descriptor(tree, phrase, trims)
        if phrase.head < 0:
            _final_verb(tree, phrase, trims)
    return trims


@cython.cfunc
def _add(
    tree: Tree,
    phrase: Phrase,
    kind: cython.int,
    first: cython.int,
    end: cython.int,
    trims: list[Trim],
) -> None:
    """Offer the phrase's words from `first` up to `end`, unless brackets are in the way."""
    words: list[Word] = phrase.words[first:end]
    start: cython.int = tree.starts[phrase.first_word + first]
    stop: cython.int = start
    for word in words:
        stop += word.length
    unbroken: cython.bint = tree.starts[phrase.first_word + end - 1] + words[-1].length == stop
    glossed: cython.bint = tree.text[stop : stop + 1] == "(" and kind != TIME_OF_DAY
    if unbroken and not (glossed or tree.is_sealed(start) or tree.is_sealed(stop)):
        trims.append(Trim(kind, start, stop, phrase, words))


@cython.cfunc
def _comma(tree: Tree, phrase: Phrase, trims: list[Trim]) -> None:
    """After a particle a comma is only a pause. After a noun or a verb it marks the structure."""
    words: list[Word] = phrase.words
    pause: cython.bint = phrase.role in ("topic", "frame", "time") or (
        phrase.role in ("subject", "object", "goal", "quote") and phrase.head == phrase.index + 1
    )
    if pause and phrase.last.is_function and words[-1].kind == "読点":
        _add(tree, phrase, COMMA, len(words) - 1, len(words), trims)


@cython.cfunc
def _final_verb(tree: Tree, phrase: Phrase, trims: list[Trim]) -> None:
    """公開した。 may end as 公開。, the way news does."""
    noun = phrase.content
    if phrase.tail == "した" and noun.kind == "サ変可能" and noun.length > 1:
        if phrase.full_stop and not phrase.closes:
            _add(
                tree, phrase, FINAL_VERB, phrase.content_index + 1, phrase.content_index + 3, trims
            )


@cython.cfunc
def _time_of_day(tree: Tree, phrase: Phrase, trims: list[Trim]) -> None:
    """What happened on 8日午前5時ごろ happened on 8日. A deadline or a start would move."""
    if phrase.role != "time" or phrase.tail not in ("", "に") or "scope" in phrase.cues:
        return
    words: list[Word] = phrase.words
    for first in range(1, phrase.content_index + 1):
        if words[first - 1].surface[-1] == "日" and _is(words[first], "time-of-day"):
            for word in words[first : phrase.content_index + 1]:
                if not (word.is_number or _is(word, "clock") or _is(word, "time-of-day")):
                    return
            _add(tree, phrase, TIME_OF_DAY, first, phrase.content_index + 1, trims)
            return


@cython.cfunc
def _region(tree: Tree, phrase: Phrase, trims: list[Trim]) -> None:
    """[神奈川県]横浜市 is the same place."""
    words: list[Word] = phrase.words
    if phrase.content_index >= 3 and words[0].kind == "地名" and _is(words[1], "region"):
        if words[2].kind == "地名" and _is(words[3], "locality"):
            _add(tree, phrase, REGION, 0, 2, trims)


@cython.cfunc
def _descriptor(tree: Tree, phrase: Phrase, trims: list[Trim]) -> None:
    """Common nouns that introduce a name or a title: [民法学者・]我妻栄, [映画]『羅生門』."""
    words: list[Word] = phrase.words
    if phrase.children or "identity" in phrase.cues or "hedge" in phrase.cues:
        return
    for index in range(phrase.content_index):
        word = words[index]
        if not word.is_noun or word.is_number or word.kind in ("固有名詞", "人名"):
            return
        following = words[index + 1]
        if following.surface in ("「", "『") and word.length > 1:
            _add(tree, phrase, DESCRIPTOR, 0, index + 1, trims)
        elif following.surface == "・" and word.surface > "\u3400" and word.kind != "地名":
            if words[index + 2].kind in ("人名", "固有名詞"):
                _add(tree, phrase, DESCRIPTOR, 0, index + 2, trims)


@cython.cfunc
def _is(word: Word, cue: str) -> cython.bint:
    return word.cues is not None and cue in word.cues
