"""The guard on a sentence that tells its reader what to do."""

import cython
from cython.cimports.shorten.text.roles import Role

from shorten.cuts.guards.ties import Ties


def guard_instructions(ties: Ties) -> None:
    """It keeps its amounts, its times, the order of its steps, and whom and what they concern."""
    phrases = ties.phrases
    root = phrases[-1]
    if root.last.form != "命令形" and not [x for x in phrases[-2:] if x.has("request")]:
        return
    for phrase in phrases[:-1]:
        is_step: cython.bint = phrase.role == Role.CLAUSE and phrase.last.surface in (
            "て",
            "で",
            "ず",
            "ずに",
        )
        is_place: cython.bint = phrase.role == Role.GOAL and not phrase.content.is_adverbial
        is_place &= not phrase.content_has("circumstance")
        restricts: cython.bint = phrase.role == Role.RELATIVE and phrase.content.pos != "形容詞"
        if phrase.has_number or phrase.is_time or phrase.has("sequence") or is_step:
            ties.tie(root, phrase)
        elif (is_place and not phrase.comma) or (restricts and phrase.children):
            ties.bind(phrase)
