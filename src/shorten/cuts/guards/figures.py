"""Guards that keep a number, or a record, with what it is measured against."""

import cython
from cython.cimports.shorten.text.roles import Role

from shorten.cuts.guards.ties import Ties
from shorten.text.phrase import Phrase
from shorten.text.word import NUMERALS


def guard_figures(ties: Ties) -> None:
    for phrase in ties.phrases:
        if phrase.role != Role.ROOT:
            head = ties.phrases[phrase.head]
            _keep_field_of_superlative(ties, phrase, head)
            _keep_with_number(ties, phrase, head)
            following = ties.phrases[phrase.index + 1]
            if following.is_time and phrase.tail == "の" and _places_in_time(phrase):
                ties.tie(following, phrase)  # 来週の|金曜日


@cython.cfunc
def _places_in_time(phrase: Phrase) -> cython.bint:
    if phrase.is_time or (phrase.has_number and phrase.content.surface in ("前", "後")):
        return True
    return phrase.content.surface.endswith(("週", "暦", "時間"))


@cython.cfunc
def _keep_field_of_superlative(ties: Ties, phrase: Phrase, head: Phrase) -> None:
    """「県内で最大」 does not say 「最大」."""
    if phrase.role == Role.ADVERB and phrase.first.surface in ("最も", "もっとも", "一番"):
        ties.bind(phrase)
        for field in head.children:
            if field.role in (Role.OBLIQUE, Role.FRAME) and field.index < phrase.index:
                ties.bind(field)
    if phrase.role not in (Role.OBLIQUE, Role.FRAME, Role.GENITIVE, Role.BARE, Role.RELATIVE):
        return
    following: Phrase = ties.phrases[phrase.index + 1]
    if following.has("superlative") and not (
        phrase.is_time or following.content.is_name or phrase.comma
    ):
        ties.tie(following, phrase)
    elif head.has("superlative") and phrase.role != Role.RELATIVE:
        ties.bind(phrase)


@cython.cfunc
def _keep_with_number(ties: Ties, phrase: Phrase, head: Phrase) -> None:
    """A number keeps what it is measured against, and a range both its ends."""
    following: Phrase = ties.phrases[phrase.index + 1]
    compares: cython.bint = phrase.has("comparison")
    if phrase.tail in ("より", "よりも"):
        verbal: cython.bint = head.content.pos == "動詞" or head.tail.startswith(("し", "さ", "す"))
        compares = following.has_number or not verbal or head.content_has("change")
    if compares:
        ties.bind(phrase)
        if following.has_number and not phrase.comma:
            # 前年より|1割減の|300億円
            ties.tie(phrase, following)
            ties.tie(following, phrase)
    if phrase.tail == "に" and _is_amount(phrase) and following.first.initial in NUMERALS:
        ties.tie(following, phrase)  # 5人に|1人
        ties.tie(phrase, following)
    if (
        phrase.role == Role.SUBJECT
        and head.role == Role.RELATIVE
        and _is_amount(ties.phrases[head.head])
    ):
        ties.tie(ties.phrases[head.head], phrase)  # 売上高が|前期より|多い|640億円
    if phrase.tail == "から" and not phrase.comma:
        if "にかけ" in following.tail or (phrase.has_number and following.has_number):
            ties.tie(following, phrase)
            ties.tie(phrase, following)
        elif following.has_number and not phrase.is_time:
            ties.tie(following, phrase)  # 駅から|2キロ, 事故から|10年
            ties.tie(phrase, following)
    # A bare amount says nothing of what it counts, or where: 人口の|4割, 徳島市で|66ミリ、.
    locates: cython.bint = (
        phrase.role in (Role.GENITIVE, Role.OBLIQUE, Role.FRAME) and not phrase.is_time
    )
    if locates and following is head and _is_amount(head):
        ties.bind(phrase)


@cython.cfunc
def _is_amount(phrase: Phrase) -> cython.bint:
    if not phrase.has_number or phrase.is_time or phrase.content.conjugates:
        return False
    first = phrase.first
    return (
        first.is_number
        or first.has("before-number")
        or first.is_prefix
        or first.initial in "東西南北"
    )
