"""Parts of a compound noun, a name or a date: [神奈川県]横浜市, 山田[太郎]市長, 8日[午前5時].

A compound names one thing, and a part of it names another: ドイツ語[地区]. So a part goes only if
the article has given the name already, or if the rest names the same person, place or time.
"""

import cython
from cython.cimports.shorten.text.roles import Role

from shorten.cuts.proposal import Proposal
from shorten.text.phrase import Phrase
from shorten.text.word import Word

_LONG_ENOUGH_FOR_A_NAME: int = cython.declare(cython.int, 8)
_REGIONS = ("都", "府", "県", "州", "市", "区")
# A compound of more parts loses only a beginning or an end, or a single part.
_MOST_JOINTS_FOR_ALL_RUNS: int = cython.declare(cython.int, 3)


def propose_compounds(proposal: Proposal) -> None:
    for phrase in proposal.tree.phrases:
        if phrase.content_index == 0 or not phrase.content.is_noun:
            continue
        words: list[Word] = phrase.words
        joints = [at for at in range(1, phrase.content_index + 1) if _parts_before(phrase, at)]
        end = phrase.after_content()
        joint: cython.int
        later: cython.int
        for number in range(len(joints)):
            joint = joints[number]
            dot: cython.int = words[joint - 1].surface == "・"
            if _may_lead(phrase, joint) and not _leaves_only_title(phrase, joint):
                _offer(proposal, "beginning", phrase, 0, joint)
            if not phrase.is_time or phrase.role == Role.TIME:  # a deadline or a start would move
                _offer(proposal, "end", phrase, joint - dot, end)
            all_runs: cython.bint = len(joints) <= _MOST_JOINTS_FOR_ALL_RUNS
            for later in joints[number + 1 : len(joints) if all_runs else number + 2]:
                if not (phrase.is_time or words[later].is_number):
                    dotted: cython.int = dot and words[later - 1].surface == "・"
                    _offer(proposal, "middle", phrase, joint - dot, later - dotted)


@cython.cfunc
def _offer(
    proposal: Proposal, kind: str, phrase: Phrase, first: cython.int, end: cython.int
) -> None:
    start, stop = proposal.tree.start_of(phrase, first), proposal.tree.start_of(phrase, end)
    is_name: cython.bint = phrase.first.is_name or _size_of_noun(phrase) >= _LONG_ENOUGH_FOR_A_NAME
    is_given: cython.bint = is_name and proposal.was_said(start, stop)
    if is_given and kind == "end":
        # An earlier 朝日新聞 does not give 日本経済[新聞].
        is_given = phrase.words[first - 1].is_name or proposal.was_said(phrase.start, start)
    if phrase.is_time or is_given or _names_the_same(phrase, first, end):
        proposal.add_fine(kind, start, stop)


@cython.cfunc
def _size_of_noun(phrase: Phrase) -> cython.int:
    size: cython.int = 0
    for index in range(phrase.content_index + 1):
        word: Word = phrase.words[index]
        size += word.length
    return size


@cython.cfunc
def _names_the_same(phrase: Phrase, first: cython.int, end: cython.int) -> cython.bint:
    """[俳優・]山田, [映画]『羅生門』, [第3回]大会, 山田[太郎]市長, 横浜市[鶴見区]"""
    words: list[Word] = phrase.words
    if _ends_inside_place(phrase, end):
        return False
    if first == 0:
        following = words[end]
        apart: cython.bint = words[end - 1].surface == "・" or following.opens
        if apart or following.is_latin or words[0].surface == "第":
            return True
        return following.is_name and not words[end - 1].is_name
    opening = words[first + (words[first].surface == "・")]
    if opening.is_person and words[first - 1].is_person:
        return words[end - 1].is_person
    return opening.kind == "地名" and words[first - 1].surface in _REGIONS


@cython.cfunc
def _ends_inside_place(phrase: Phrase, end: cython.int) -> cython.bint:
    """A foreign place has no given name to spare, サン・|マリノ, though it has a country."""
    left: Word = phrase.words[end - 1 - (end > 1 and phrase.words[end - 1].surface == "・")]
    if left.script_id != 4 or left.kind == "地名":
        return False
    for index in range(end, phrase.content_index + 1):
        word: Word = phrase.words[index]
        if word.script_id == 4 and word.kind == "地名":
            return True
    return False


@cython.cfunc
def _parts_before(phrase: Phrase, index: cython.int) -> cython.bint:
    """Whether both sides of the boundary before this word could stand by themselves."""
    left: Word = phrase.words[index - 1]
    right: Word = phrase.words[index]
    if right.is_symbol:
        return right.opens and left.is_noun
    if left.is_symbol:
        return index > 1 and (left.surface == "・" or left.closes) and right.is_content
    if left.is_number or left.is_function or left.is_prefix or left.conjugates:
        return False
    if right.is_suffix or right.is_function or (left.is_latin and right.is_latin):
        return False
    if left.script_id == 4 and right.script_id == 4 and min(left.length, right.length) < 4:
        return False  # MeCab makes short words of a foreign one that it does not know
    counts: cython.bint = index > 1 and phrase.words[index - 2].is_number
    if right.is_number:
        if counts:  # 9月|22日, but not 1年|6か月 or 5時|30分
            return phrase.is_time and left.surface in ("年", "月", "日") and _is_date(phrase, index)
        # After a common noun a number measures it: 震度|5.
        return left.is_name or (left.has("time") and not left.has("before-number"))
    if counts and (right.has("after-number") or not right.is_name) and not right.has("time-of-day"):
        return phrase.words[0].surface == "第"
    # A single kanji is an affix or a piece of an unknown name, whatever its tag.
    if right.length == 1 and not right.has("time-of-day") and (not right.is_prefix or left.is_name):
        return False
    return index > 1 or left.length > 1


@cython.cfunc
def _is_date(phrase: Phrase, index: cython.int) -> cython.bint:
    opens: cython.bint = phrase.first.is_number or phrase.first.has("time")
    unit = phrase.words[min(index + 1, len(phrase.words) - 1)]
    return opens and unit.surface in ("月", "日", "時")


@cython.cfunc
def _leaves_only_title(phrase: Phrase, index: cython.int) -> cython.bint:
    """社長 alone does not say who 真壁社長 is."""
    if phrase.words[index].has("title") and phrase.words[index - 1].is_name:
        return True
    named: cython.bint = False
    for position in range(phrase.content_index + 1):
        word: Word = phrase.words[position]
        if word.is_person:
            if position >= index:
                return False
            named = True
    return named


@cython.cfunc
def _may_lead(phrase: Phrase, index: cython.int) -> cython.bint:
    """A date may lose a year or a month given in figures. 先月20日 and 8日朝 stay whole."""
    if not phrase.is_time:
        return True
    left: Word = phrase.words[index - 1]
    return not left.has("time") or (left.surface in ("年", "月") and phrase.first.is_number)
