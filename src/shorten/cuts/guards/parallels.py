"""Guards on facts that stand side by side, so that no value moves to another holder."""

import cython
from cython.cimports.shorten.text.roles import Role

from shorten.cuts.guards.ties import Ties
from shorten.text.phrase import Phrase

_HOLDING = ("は", "が", "に", "で", "では", "には", "を", "も", "から")
# How far a holder may stand from its value, or from the comma before it.
_NEAR: int = cython.declare(cython.int, 3)


def guard_parallels(ties: Ties) -> None:
    phrases = ties.phrases
    for phrase in phrases[:-1]:
        if phrase.comma and not phrase.is_subject:
            _keep_pairs(ties, phrase)
        if phrase.has("grave"):
            _keep_gravest(ties, phrase)


@cython.cfunc
def _keep_pairs(ties: Ties, value: Phrase) -> None:
    """In 「Aは6割、Bは3割を負担する」 neither half, and no part of one, goes without the rest."""
    phrases = ties.phrases
    has_verb: cython.bint = value.content.conjugates or (value.is_predicate and value.tail != "で")
    if value.role == Role.CLAUSE and not value.tail and value.content.kind == "サ変可能":
        has_verb = True
    is_value: cython.bint = value.role in (
        Role.CONJUNCT,
        Role.CLAUSE,
        Role.TIME,
        Role.BARE,
        Role.GENITIVE,
        Role.OBJECT,
    )
    if value.content_has("formal") or not (is_value or value.tail == "で"):
        return
    for before in range(value.index - 1, max(value.index - _NEAR - 1, -1), -1):
        first = phrases[before]
        if first.comma and not first.is_subject:
            return
        if first.head < value.index and phrases[first.head].is_predicate:
            continue
        if first.role == Role.CONNECTIVE:
            continue
        if first.tail not in _HOLDING or (has_verb and first.tail != "は"):
            continue
        for after in range(value.index + 1, min(value.index + _NEAR + 1, len(phrases) - 1)):
            second = phrases[after]
            alike: cython.bint = second.tail == first.tail and second.is_time == first.is_time
            if alike and phrases[second.head].role != Role.RELATIVE:
                ties.tie(first, value)
                ties.tie(value, first)
                ties.tie(phrases[after + 1], second)
                if not has_verb:
                    ties.tie(second, value)
                    ties.tie(value, second)
                    ties.tie(second, phrases[after + 1])
                return
            if second.comma:
                break


@cython.cfunc
def _keep_gravest(ties: Ties, grave: Phrase) -> None:
    """「2人が死亡し、5人がけがをした」 is not 「5人がけがをした」."""
    for other in ties.phrases:
        if other.has("lesser") and other is not grave:
            ties.tie(other, grave)
