"""The guard on a sentence that tells its reader what to do."""

import cython

from shorten.cuts.guards.ties import Ties

_STEP_ENDINGS = ("て", "で", "ず", "ずに")


def guard_instructions(ties: Ties) -> None:
    """It keeps its amounts, its times, the order of its steps, and whom and what they concern."""
    phrases = ties.phrases
    root = phrases[-1]
    if root.last.form != "命令形" and not [x for x in phrases[-2:] if "request" in x.cues]:
        return
    for phrase in phrases[:-1]:
        is_step: cython.bint = phrase.role == "clause" and phrase.last.surface in _STEP_ENDINGS
        is_place: cython.bint = phrase.role == "goal" and phrase.content.kind != "副詞可能"
        is_place &= "circumstance" not in phrase.content_cues
        restricts: cython.bint = phrase.role == "relative" and phrase.content.pos != "形容詞"
        if phrase.has_number or phrase.is_time or "sequence" in phrase.cues or is_step:
            ties.tie(root, phrase)
        elif (is_place and not phrase.comma) or (restricts and phrase.children):
            ties.bind(phrase)
