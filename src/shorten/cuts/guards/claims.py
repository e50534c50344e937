"""Guards that stop a cut from reversing or strengthening a claim.

About one head in ten is wrong. So where a word triggers a guard, the guard also ties it to the
phrases that its position points at.
"""

import cython
from cython.cimports.shorten.text.roles import Role

from shorten.cuts.guards.ties import SLIGHT_DOUBT, Ties
from shorten.text.phrase import Phrase


def guard_claims(ties: Ties) -> None:
    phrases: list[Phrase] = ties.phrases
    for phrase in phrases:
        if phrase.role == Role.ROOT:
            continue
        head = phrases[phrase.head]
        _keep_under_negation(ties, phrase, head)
        _keep_qualifier(ties, phrase, head)
        _keep_attribution(ties, phrase)
        _keep_what_is_singled_out(ties, phrase, head)


@cython.cfunc
def _keep_under_negation(ties: Ties, phrase: Phrase, head: Phrase) -> None:
    """「東京では降らなかった」 does not say 「降らなかった」."""
    # After a comma a phrase gives the setting or the reason, outside the negation.
    narrows: cython.bint = phrase.role == Role.FRAME or (
        phrase.role in (Role.GOAL, Role.OBLIQUE, Role.TIME, Role.BARE, Role.CLAUSE, Role.ADVERB)
        and not phrase.comma
    )
    narrows &= phrase.role != Role.CLAUSE or phrase.index + 1 == head.index
    if head.is_negated and narrows:
        ties.bind(phrase)
        if phrase.role == Role.FRAME and phrase.children and phrase.content_index == 0:
            ties.bind(phrase.children[-1])  # この|内容では
    elif phrase.role == Role.FRAME and not phrase.comma:
        for passed in ties.phrases[phrase.index + 1 : head.index]:
            if passed.is_negated:
                ties.tie(passed, phrase)
    # Nor does 「記録を破った選手はいなかった」 say 「選手はいなかった」.
    common: cython.bint = head.content_index <= 1 and not head.content.is_name
    if head.is_subject and common and phrase.is_adnominal and ties.phrases[head.head].is_negated:
        ties.bind(phrase)
    if phrase.has("polarity") or phrase.has("universal"):
        for index in range(phrase.index + 1, phrase.root + 1):
            later: Phrase = ties.phrases[index]
            if later.is_negated:
                ties.tie(later, phrase)
                if phrase.has("polarity"):
                    ties.tie(phrase, later)
                    ties.bind(phrase)
                break


@cython.cfunc
def _keep_qualifier(ties: Ties, phrase: Phrase, head: Phrase) -> None:
    """ほぼ, 一部の, 準決勝まで, 架空の: without them the rest says more than the writer did."""
    following: Phrase = ties.phrases[phrase.index + 1]
    alone: cython.bint = phrase.content_index <= 1
    prefixed: cython.bint = phrase.first.is_prefix and phrase.first.surface in "非準反副未"
    identifies: cython.bint = phrase.content_has("identity") or (prefixed and alone)
    # これまでの and 以下の only point.
    points: cython.bint = phrase.has("anaphor") or phrase.first.surface in ("以下", "以上")
    partial: cython.bint = alone and phrase.content_has("partial") and phrase.role == Role.GENITIVE
    if partial and head.role in (Role.OBLIQUE, Role.FRAME, Role.GOAL):
        ties.bind(head)  # 一部の|店舗で limits the verb, not only 店舗
    adverbial: cython.bint = phrase.role in (Role.OBLIQUE, Role.GOAL, Role.TIME)
    loose: cython.bint = adverbial or (phrase.role == Role.GENITIVE and not phrase.has_number)
    if (phrase.content_has("setting") and loose) or _only_dates(phrase, head):
        return
    if phrase.has("scope") and not (points and phrase.role != Role.FRAME):
        ties.bind(phrase, SLIGHT_DOUBT)
        if phrase.role == Role.GENITIVE:
            ties.tie(following, phrase)
            if following.content_has("formal"):
                ties.bind(following)  # 月末までの|間
        # 4月から|6月まで is one stretch.
        if phrase.index > 0 and "まで" in phrase.tail:
            previous: Phrase = ties.phrases[phrase.index - 1]
            if previous.tail == "から":
                ties.tie(phrase, previous)
    elif (alone and phrase.content_has("qualifier")) or (
        identifies and phrase.role in (Role.GENITIVE, Role.BARE, Role.RELATIVE)
    ):
        ties.bind(phrase, SLIGHT_DOUBT)
        if not phrase.comma:
            ties.tie(following, phrase)
    elif phrase.tail == "での" and phrase.has_number:
        ties.bind(phrase)  # 2州での


@cython.cfunc
def _only_dates(phrase: Phrase, head: Phrase) -> cython.bint:
    """23日までに|逮捕した sets no deadline, and closes no count."""
    if not (phrase.is_time and phrase.tail == "までに" and head.last.lemma == "た"):
        return False
    for other in head.children:
        if other.has_number and other is not phrase:
            return False
    return head.head < 0 and not head.is_negated


@cython.cfunc
def _keep_attribution(ties: Ties, phrase: Phrase) -> None:
    """A source may go, unless it marks the rest as alleged or forecast: 起訴状によると."""
    if phrase.content_has("hedge") and phrase.role in (Role.SOURCE, Role.FRAME):
        ties.bind(phrase)


@cython.cfunc
def _keep_what_is_singled_out(ties: Ties, phrase: Phrase, head: Phrase) -> None:
    """「離島の住民だけ」 is not 「住民だけ」, nor 「工事中の区間を除き」 「区間を除き」."""
    if not phrase.is_adnominal or head.content.is_name or head.has_number:
        return
    singled_out: cython.bint = head.has("restrictor")
    if head.role in (Role.OBJECT, Role.GOAL):
        singled_out |= ties.phrases[head.index + 1].first.has("restrictor")
    if singled_out and phrase.index + 1 == head.index:
        ties.bind(phrase)
        ties.bind_within(phrase)
