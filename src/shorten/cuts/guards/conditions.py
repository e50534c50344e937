"""Guards that keep a condition or an exception with what it limits."""

import cython
from cython.cimports.shorten.text.roles import Role

from shorten.cuts.guards.ties import SLIGHT_DOUBT, Ties
from shorten.text.phrase import Phrase


def guard_conditions(ties: Ties) -> None:
    for phrase in ties.phrases:
        if phrase.role not in (Role.ROOT, Role.SOURCE) and _is_condition(ties, phrase):
            _keep_condition(ties, phrase)


@cython.cfunc
def _keep_condition(ties: Ties, phrase: Phrase) -> None:
    """After a comma or は it may govern all the rest of its sentence."""
    ties.bind(phrase, SLIGHT_DOUBT)
    if phrase.is_subject and phrase.content_has("exception"):
        for index in range(phrase.head, min(phrase.head + 2, phrase.root)):
            ties.bind(ties.phrases[index])  # 例外は|ある|ものの
    if phrase.is_predicate or phrase.content_has("exception"):
        # A weaker condition makes a stronger claim: 半年|続けたら, 災害時は|別として.
        for child in phrase.children:
            if not child.comma and child.role not in (Role.SOURCE, Role.CONNECTIVE):
                ties.bind(child)
                if child.is_subject and child.children:
                    ties.bind(child.children[-1])
    if phrase.comma or phrase.last.surface == "は":
        ties.tie(ties.phrases[phrase.root], phrase)
    else:
        ties.tie(ties.phrases[phrase.index + 1], phrase)


@cython.cfunc
def _is_condition(ties: Ties, phrase: Phrase) -> cython.bint:
    if phrase.is_conditional or phrase.has("condition") or phrase.has("exception"):
        return True
    if phrase.first.has("occasion") and (
        phrase.last.surface in ("は", "の") or (phrase.tail == "に" and phrase.comma)
    ):
        return ties.phrases[phrase.root].last.lemma != "た"  # of the past it only says when
    if phrase.role == Role.QUOTE and phrase.comma and not phrase.closes:
        # 雨が続くと、…: と after a present form, before a verb that quotes nothing.
        present: cython.bint = phrase.tail.endswith(("ると", "ないと")) or phrase.tail == "と"
        return present and not ties.phrases[phrase.head].content_has("reporting")
    return phrase.is_predicate and phrase.tail.endswith(("ても", "ては", "んでも", "には"))
