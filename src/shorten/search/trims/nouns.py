"""Parts of a compound noun whose loss leaves it true of the same thing.

Plain compounds do not part so well, and stay whole: 行方不明, 民主党員, 営業利益.
"""

import cython

from shorten.search.trims.trim import Trim, offer
from shorten.text.phrase import Phrase
from shorten.text.tree import Tree


def trim_nouns(tree: Tree, trims: list[Trim]) -> None:
    for phrase in tree.phrases:
        if phrase.is_time:
            _time_of_day(tree, phrase, trims)
        elif phrase.content_index >= 1:
            _region(tree, phrase, trims)
            _descriptor(tree, phrase, trims)


@cython.cfunc
def _time_of_day(tree: Tree, phrase: Phrase, trims: list[Trim]) -> None:
    """What happened on 8日[午前5時ごろ] happened on 8日. A deadline or a start would move."""
    if phrase.role != "time" or phrase.tail not in ("", "に") or "scope" in phrase.cues:
        return
    words = phrase.words
    for first in range(1, phrase.content_index + 1):
        if words[first - 1].surface.endswith("日") and words[first].has("time-of-day"):
            for word in words[first : phrase.content_index + 1]:
                if not (word.is_number or word.has("clock") or word.has("time-of-day")):
                    return
            offer(trims, "time of day", tree, phrase, first, phrase.content_index + 1)
            return


@cython.cfunc
def _region(tree: Tree, phrase: Phrase, trims: list[Trim]) -> None:
    """[神奈川県]横浜市 is the same place."""
    words = phrase.words
    if (
        phrase.content_index >= 3
        and words[0].kind == "地名"
        and words[1].has("region")
        and words[2].kind == "地名"
        and words[3].has("locality")
    ):
        offer(trims, "region", tree, phrase, 0, 2)


@cython.cfunc
def _descriptor(tree: Tree, phrase: Phrase, trims: list[Trim]) -> None:
    """Common nouns that introduce a name or a title: [民法学者・]我妻栄, [映画]『羅生門』."""
    words = phrase.words
    if "identity" in phrase.cues or "hedge" in phrase.cues:
        return
    # A clause describes the name as well. A phrase in の may not: 首相の|長女・花子.
    if [child for child in phrase.children if child.role != "relative"]:
        return
    for index in range(phrase.content_index):
        word = words[index]
        if not word.is_noun or word.is_number or word.kind in ("固有名詞", "人名"):
            return
        # Other nouns may be part of the name, or with ・ of a list: 共同通信・産経新聞.
        introduces: cython.bint = word.has("descriptor") and (index > 0 or word.length > 1)
        dotted: cython.bint = words[index + 1].surface == "・"
        name = words[index + 1 + dotted]
        if name.surface in ("「", "『"):
            introduces |= word.length > 1 and not dotted
        elif dotted:
            introduces |= name.kind == "人名" and word.surface > "\u3400" and not word.is_name
        else:
            introduces &= name.is_latin or name.kind in ("人名", "固有名詞")
        if introduces:
            offer(trims, "descriptor", tree, phrase, 0, index + 1 + dotted)
