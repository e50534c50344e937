"""Cuts of whole phrases: each with all that depends on it, or without its first dependents."""

import cython
from cython.cimports.shorten.text.roles import Role

from shorten.cuts.proposal import Proposal
from shorten.text.brackets import QUOTE_OPENERS
from shorten.text.phrase import Phrase

_QUOTE_OPENERS: str = cython.declare(str, QUOTE_OPENERS)
# Keeps the number of cuts linear in a very long sentence.
_MOST_PHRASES_OF_PART: int = cython.declare(cython.int, 10)


def propose_phrases(proposal: Proposal) -> None:
    phrases: list[Phrase] = proposal.tree.phrases
    for top in phrases[:-1]:
        if top.tail in ("は", "が", "を", "に") and _is_understood(proposal, top):
            _offer(proposal, "repeat", top.leftmost, top, [])
        _offer(proposal, "phrase", top.leftmost, top, proposal.ties.holders_of(top.leftmost, top))
        for first in range(max(top.leftmost, top.index - _MOST_PHRASES_OF_PART) + 1, top.index + 1):
            if _may_pass_on(phrases[first - 1], top):
                _offer(proposal, "part", first, top, proposal.ties.holders_of(first, top))


@cython.cfunc
def _offer(
    proposal: Proposal, kind: str, first: cython.int, top: Phrase, holders: list[Phrase] | None
) -> None:
    if holders is None:
        return
    tree = proposal.tree
    opening = tree.phrases[first]
    start: cython.int = opening.start
    # A quotation that goes on keeps its opener.
    if tree.text[start] in _QUOTE_OPENERS:
        start += start == top.quote or start not in [opener for opener, _ in tree.pairs]
    cut = proposal.add(kind, start, top.end)
    if cut is not None and holders:
        ranges = [(each.start + each.opens, each.end) for each in holders]
        cut.holders = [*(cut.holders or ()), *ranges]


@cython.cfunc
def _may_pass_on(left: Phrase, top: Phrase) -> cython.bint:
    """Whether what is left before the cut could as well depend on what follows it.

    It can when the next predicate shares it, FCが[試合に敗れ、]降格する, or its head was mistaken.
    """
    if left.role == Role.CONJUNCT:
        return top.role in (Role.CONJUNCT, Role.GENITIVE)
    if left.role in (Role.GENITIVE, Role.RELATIVE):
        return top.role in (Role.GENITIVE, Role.RELATIVE, Role.BARE)
    if left.comma or left.role in (Role.TOPIC, Role.CONNECTIVE, Role.FRAME):
        return True
    if left.role == Role.TIME:
        return top.role != Role.RELATIVE
    if top.role == Role.CLAUSE:
        return left.role in (Role.SUBJECT, Role.GOAL) and top.comma
    return top.role in (Role.RELATIVE, Role.GENITIVE) and left.role in (
        Role.CLAUSE,
        Role.GOAL,
        Role.SUBJECT,
    )


@cython.cfunc
def _is_understood(proposal: Proposal, argument: Phrase) -> cython.bint:
    """Whether an argument only repeats what has been said. A quotation needs its speaker."""
    sentence, tree = proposal.sentence, proposal.tree
    head = tree.phrases[argument.head]
    if sentence.index == 0 or head.is_negated or head.takes_agent or head.content_has("light"):
        return False
    if argument.is_subject and "「" in tree.text:
        return False
    # Another name, right after the cut, would seem to take the subject's place.
    following = tree.phrases[argument.index + 1]
    if argument.is_subject and (following.first.is_person or following.is_subject):
        return False
    return proposal.was_said(tree.phrases[argument.leftmost].start, argument.end)
