"""Guards that stop a cut from reversing or strengthening a claim, or changing a number.

About one head in ten is wrong. So where a word triggers a guard, the guard also ties it to the
phrases that its position points at.
"""

import cython

from shorten.search.guards.ties import Ties
from shorten.text.phrase import Phrase

# For these guards even a slight chance of another head counts.
_SLIGHT: float = cython.declare(cython.double, 0.05)


def guard_claims(ties: Ties) -> None:
    phrases: list[Phrase] = ties.phrases
    for phrase in phrases:
        if phrase.head < 0 or phrase.role == "root":
            continue
        head = phrases[phrase.head]
        _keep_under_negation(ties, phrase, head)
        _keep_condition(ties, phrase)
        _keep_qualifier(ties, phrase, head)
        _keep_field_of_superlative(ties, phrase, head)
        _keep_with_number(ties, phrase, head)
        _keep_attribution(ties, phrase)


@cython.cfunc
def _keep_under_negation(ties: Ties, phrase: Phrase, head: Phrase) -> None:
    """「東京では降らなかった」 does not say 「降らなかった」."""
    narrows: cython.bint = phrase.role in ("frame", "goal", "adverb") or (
        phrase.role in ("oblique", "time", "bare", "clause") and not phrase.comma
    )
    if head.is_negated and narrows:
        ties.bind(phrase)
    if "polarity" in phrase.cues or "universal" in phrase.cues:
        for index in range(phrase.index + 1, phrase.root + 1):
            later: Phrase = ties.phrases[index]
            if later.is_negated:
                ties.tie(later, phrase)
                if "polarity" in phrase.cues:
                    ties.tie(phrase, later)
                    ties.bind(phrase)
                break


@cython.cfunc
def _keep_condition(ties: Ties, phrase: Phrase) -> None:
    """Conditions and exceptions. After a comma one may govern all the rest of its sentence."""
    if phrase.role == "source":
        return
    if not (
        (phrase.is_conditional and not phrase.compound)
        or "condition" in phrase.cues
        or "exception" in phrase.cues
        or (phrase.role == "clause" and phrase.tail.endswith(("ても", "でも", "ては", "とも")))
    ):
        return
    ties.bind(phrase, _SLIGHT)
    if phrase.comma:
        ties.tie(ties.phrases[phrase.root], phrase)
    else:
        ties.tie(ties.phrases[phrase.index + 1], phrase)


@cython.cfunc
def _keep_qualifier(ties: Ties, phrase: Phrase, head: Phrase) -> None:
    """ほぼ, 一部の, 準決勝まで, 架空の: without them the rest says more than the writer did."""
    following: Phrase = ties.phrases[phrase.index + 1]
    alone: cython.bint = phrase.content_index <= 1
    if "scope" in phrase.cues and not ("anaphor" in phrase.cues and phrase.role != "frame"):
        ties.bind(phrase, _SLIGHT)
        if phrase.role == "genitive":
            ties.tie(following, phrase)
        # 4月から|6月まで is one stretch.
        if phrase.index > 0 and "まで" in phrase.tail:
            previous: Phrase = ties.phrases[phrase.index - 1]
            if previous.tail == "から":
                ties.tie(phrase, previous)
    elif (alone and "qualifier" in phrase.content_cues) or (
        "identity" in phrase.content_cues and phrase.role in ("genitive", "bare", "relative")
    ):
        ties.bind(phrase, _SLIGHT)
        if not phrase.comma:
            ties.tie(following, phrase)
    if phrase.role == "genitive" and phrase.tail in ("での", "からの", "への", "との", "としての"):
        if not head.has_number and head.content.kind == "サ変可能" and head.content_index == 0:
            ties.bind(phrase)


@cython.cfunc
def _keep_field_of_superlative(ties: Ties, phrase: Phrase, head: Phrase) -> None:
    """「県内で最大」 does not say 「最大」."""
    if phrase.role not in ("oblique", "frame", "genitive", "bare", "relative"):
        return
    following: Phrase = ties.phrases[phrase.index + 1]
    if "superlative" in following.cues:
        ties.tie(following, phrase)
    elif "superlative" in head.cues and phrase.role != "relative":
        ties.bind(phrase)


@cython.cfunc
def _keep_with_number(ties: Ties, phrase: Phrase, head: Phrase) -> None:
    """A number keeps what it is measured against, and a range both its ends."""
    following: Phrase = ties.phrases[phrase.index + 1]
    if "comparison" in phrase.cues and "により" not in phrase.tail and not phrase.is_time:
        ties.bind(phrase)
    elif "comparison" in phrase.cues and phrase.is_time and following.has_number:
        ties.tie(following, phrase)
    if phrase.tail == "から" and not phrase.comma:
        if "にかけ" in following.tail or (phrase.has_number and following.has_number):
            ties.tie(following, phrase)
            ties.tie(phrase, following)
        elif following.has_number and not phrase.is_time:
            ties.tie(following, phrase)  # 駅から|2キロ, 事故から|10年
    # A bare amount says nothing of what it counts: 人口の|4割.
    if phrase.role == "genitive" and _is_amount(head) and not phrase.is_time:
        ties.bind(phrase)


@cython.cfunc
def _is_amount(phrase: Phrase) -> cython.bint:
    if not phrase.has_number or phrase.is_time or phrase.is_predicate:
        return False
    return phrase.first.is_number or phrase.first.pos == "接頭辞"


@cython.cfunc
def _keep_attribution(ties: Ties, phrase: Phrase) -> None:
    """A source may go, unless it marks the rest as alleged or forecast: 起訴状によると."""
    if "hedge" in phrase.content_cues and phrase.role in ("source", "frame"):
        ties.bind(phrase)
