"""Function words and commas that a terser writer would have left out."""

import cython

from shorten.search.trims.trim import Trim, offer
from shorten.text.normalize import PLACEHOLDER
from shorten.text.phrase import Phrase
from shorten.text.tree import Tree
from shorten.text.word import Word

_CLOSING_A_CLAUSE = ("場合", "際", "後", "結果", "以降", "以来", "一方", "為", "他")
_SOUND_WITHOUT_TE = ("に対して", "に関して", "に加えて", "に向けて", "に比べて", "を通じて")
_ABOUT = ("については", "につきましては", "に関しては")
_STEM_STANDS_ALONE = ("上一段", "下一段", "サ行変格", "五段-サ行", "助動詞-レル")


def trim_padding(tree: Tree, trims: list[Trim]) -> None:
    for phrase in tree.phrases:
        words = phrase.words
        if _is_needless_purpose(tree, phrase):
            offer(trims, "padding", tree, phrase, 0, 2)
        free: cython.int = 0
        for first in range(phrase.content_index + 1, len(words)):
            size = _padding_at(tree, phrase, first) if first >= free else 0
            if size:
                # What is left of 「であり、」 needs its comma, so the next word is not offered.
                free = first + size + 1
                offer(trims, "padding", tree, phrase, first, first + size)


@cython.cfunc
def _is_needless_purpose(tree: Tree, phrase: Phrase) -> cython.bint:
    """再建の[ための]資金"""
    bare: cython.bint = (
        len(phrase.words) == 2 and phrase.tail == "の" and phrase.first.lemma == "ため"
    )
    if not bare or phrase.head != phrase.index + 1 or len(phrase.children) != 1:
        return False
    return phrase.children[0].tail == "の" and phrase.children[0].content.kind == "サ変可能"


@cython.cfunc
def _padding_at(tree: Tree, phrase: Phrase, first: cython.int) -> cython.int:
    """How many words of padding begin at this word of the phrase."""
    word = phrase.words[first]
    if word.kind == "読点":
        return first == len(phrase.words) - 1 and _is_pause(tree, phrase)
    if word.surface == PLACEHOLDER:
        # After a particle a space is only typography: 社員が[ ]70 人.
        return phrase.words[first - 1].is_function and phrase.head >= 0
    if word.pos == "接続詞":
        # 進め、[また、]
        linking: cython.bint = word.surface in ("また", "そして")
        linking &= first + 1 == len(phrase.words) or phrase.words[first + 1].is_symbol  # not または
        return (linking and phrase.words[first - 1].kind == "読点") * (
            1 + _spells(phrase.words, first + 1, "、")
        )
    if word.surface in ("で", "だ") and not phrase.comma:
        return _copula(tree, phrase, first)
    if phrase.compound:
        return _in_compound(tree, phrase, first)
    if phrase.is_predicate:
        return _in_predicate(phrase, first)
    return _after_noun(tree, phrase, first)


@cython.cfunc
def _copula(tree: Tree, phrase: Phrase, first: cython.int) -> cython.int:
    """原因[である]と, 重傷[だ]という: a noun needs no copula before a quoting と."""
    previous = phrase.words[first - 1]
    nominal: cython.bint = previous.is_noun or previous.pos == "形状詞"
    # Where と ends the phrase it may mean "if": 雨だと中止する.
    quoting: cython.bint = (
        phrase.last.surface != "と" or "reporting" in tree.phrases[phrase.head].cues
    )
    if previous.kind == "助動詞語幹" or not (nominal and quoting):
        return 0
    return 2 if _spells(phrase.words, first, "であると") else _spells(phrase.words, first, "だと")


@cython.cfunc
def _in_predicate(phrase: Phrase, first: cython.int) -> cython.int:
    words = phrase.words
    word = words[first]
    previous = words[first - 1]
    if word.surface == "て" and _stands_alone(words, first - 1):
        # 続け[て]、 続け[ており]、 消え[てしまっ]た
        if _spells(words, first, "ており、") or _spells(words, first, "てしまった"):
            return 2
        return _spells(words, first, "て、")
    if word.surface == "あり":
        return previous.surface == "で" and _spells(words, first, "あり、")  # 原因で[あり]、
    # 公開[した]。 is how news often ends a sentence.
    plain_past: cython.bint = phrase.head < 0 and phrase.tail == "した" and phrase.full_stop
    verbal_noun: cython.bint = previous.kind == "サ変可能" and previous.length > 1
    return 2 * (plain_past and verbal_noun and not phrase.closes)


@cython.cfunc
def _in_compound(tree: Tree, phrase: Phrase, first: cython.int) -> cython.int:
    if phrase.head < 0:
        return 0
    words = phrase.words
    head = tree.phrases[phrase.head]
    size: cython.int = len(words) - first - phrase.comma
    if phrase.is_predicate:
        # 知られていた[という]ことが
        verbal: cython.bint = words[first - 1].pos == "動詞" or words[first - 1].lemma == "た"
        plain: cython.bint = size == 2 and first == phrase.compound and phrase.last.lemma == "いう"
        return 2 * (verbal and plain and head.first.has("takes-clause"))
    if words[first] is phrase.last and phrase.comma and phrase.tail in _SOUND_WITHOUT_TE:
        return 1  # 事故に関し[て]、
    if first == phrase.compound + 1:
        # 政府に[対して]. With a comma it may draw a contrast.
        return 2 * (phrase.tail == "に対して" and phrase.words[-1] is phrase.last)
    if (
        first == phrase.compound
        and phrase.tail in _ABOUT
        and words[first + size - 1] is phrase.last
    ):
        # 利益[について]は, unless the clause has a subject already
        rivals = [each for each in head.children if each.is_subject]
        return 0 if rivals else size - 1
    return 0


@cython.cfunc
def _after_noun(tree: Tree, phrase: Phrase, first: cython.int) -> cython.int:
    words = phrase.words
    word = words[first]
    if word.surface == "など":
        # 被害[など]が. Before の it gives an example of the next noun instead.
        if [child for child in phrase.children if child.role == "conjunct"]:
            return 0  # the list may lose items, and must then still show that it is open
        particle: cython.bint = first + 1 < len(words) and words[first + 1].pos == "助詞"
        return particle and words[first + 1].surface != "の" and not phrase.has_number
    dated: cython.bint = phrase.is_time and phrase.has_number and "scope" not in phrase.cues
    if word.surface == "に" and phrase.tail == "に":
        # 3日[に]開かれた, but 3日に|延期した and 3日に|なる need it.
        head = tree.phrases[phrase.head]
        happens: cython.bint = phrase.head == phrase.index + 1 and "happening" in head.content_cues
        occasion: cython.bint = phrase.comma and phrase.content.lemma in ("際", "後")
        return (dated and (phrase.comma or happens)) or occasion or phrase.content.lemma == "ため"
    return word.surface == "は" and dated and phrase.tail == "には" and phrase.comma  # 3日に[は]、


@cython.cfunc
def _is_pause(tree: Tree, phrase: Phrase) -> cython.bint:
    """Whether a comma is only a pause. In a list, or before a distant head, it marks structure."""
    if phrase.role == "partner":
        return True  # と marks the list by itself
    if phrase.role in ("conjunct", "genitive", "relative", "source"):
        return phrase.last.pos == "助詞" and (
            phrase.head == phrase.index + 1 or phrase.role != "genitive"
        )
    if "ぁ" <= phrase.last.surface[-1] <= "ん" or phrase.last.surface in _CLOSING_A_CLAUSE:
        return True
    # 20日[、]政府は reads well, but not where the day would seem to date the next noun.
    if phrase.role != "time":
        return False
    following = tree.phrases[phrase.index + 1]
    return not following.has_number and following.role != "genitive"


@cython.cfunc
def _stands_alone(words: list[Word], index: cython.int) -> cython.bint:
    """Whether a verb's form before て can also end a clause, as 行っ and 読ん cannot."""
    word = words[index]
    if word.lemma == "する":
        return index > 0 and words[index - 1].is_noun
    return word.kind != "非自立可能" and word.tag.conjugation.startswith(_STEM_STANDS_ALONE)


@cython.cfunc
def _spells(words: list[Word], first: cython.int, text: str) -> cython.bint:
    return "".join([word.surface for word in words[first : first + 3]]).startswith(text)
