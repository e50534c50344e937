"""Cuts from inside one phrase to inside a later one, which hands its ending to the first.

They take a light noun, 負傷者[の数]は, a later item of an open list, 医師[や看護師]など, or a light
predicate, 再開する[ことを決めた]。 and 7例目[となる]。
"""

import cython
from cython.cimports.shorten.text.roles import Role

from shorten.cuts.guards.lists import is_open_list
from shorten.cuts.proposal import Proposal
from shorten.text.patterns import deferred
from shorten.text.phrase import Phrase
from shorten.text.word import Word

_MOST_PHRASES: int = cython.declare(cython.int, 5)
_MOST_STEPS: int = cython.declare(cython.int, 3)
# Unlike a report, a finding vouches for its clause, which so says as much by itself.
_FINDING = deferred(r"(?:[分わ判]かっ|判っ|判明し|明らか[にと]なっ)(?:た|ている)。\Z")


def propose_splices(proposal: Proposal) -> None:
    phrases: list[Phrase] = proposal.tree.phrases
    if len(phrases) > 3 and (phrases[-1].has("reporting") or phrases[-2].has("reporting")):
        _offer_finding(proposal, phrases)
    for left in phrases:
        right = left
        for step in range(_MOST_STEPS):
            if right.head < 0 or right.full_stop or right.head - left.index > _MOST_PHRASES:
                break
            if right.role == Role.CONJUNCT and not is_open_list(phrases, right):
                break
            if phrases[right.head].content_has("relational") and right.role == Role.GENITIVE:
                break  # 知事[の秘書]は
            right = phrases[right.head]
            if _holds_another(proposal, left, right):
                break
            if left.is_predicate and right.is_predicate and _is_whole_claim(phrases, left):
                _join_predicates(proposal, left, right)
            if left.content.is_noun and step == 0:
                _join_to_noun(proposal, left, right)
            elif left.content.is_noun and left.index + 2 == right.index and right.content.is_noun:
                _skip_link(proposal, left, phrases[left.head], right)


@cython.cfunc
def _offer_finding(proposal: Proposal, phrases: list[Phrase]) -> None:
    """増えている[ことが分かった]。"""
    text = proposal.tree.text
    for phrase in phrases:
        if _is_fact(phrase):
            break
    else:
        return
    found = _FINDING.search(text, phrases[-2].start)
    if found is None:
        return
    at: cython.int = len(phrases) - 1
    while at > 1 and (phrases[at].end > found.start() or phrases[at].is_time):
        at -= 1
    claim, thing = phrases[at - 1], phrases[at]
    if not _is_fact(thing) or not claim.last.is_plain or claim.last.surface == "な" or claim.comma:
        return
    proposal.add_joining("ending", thing.start, len(text) - 1)


@cython.cfunc
def _is_fact(phrase: Phrase) -> cython.bint:
    return (
        phrase.tail == "が" and not phrase.content_index and phrase.first.surface in ("こと", "事")
    )


@cython.cfunc
def _is_whole_claim(phrases: list[Phrase], left: Phrase) -> cython.bint:
    """Whether what follows only wraps it: a quotation, or a clause before a noun such as こと."""
    if left.role == Role.RELATIVE:
        return phrases[left.head].first.has("formal")
    return left.role in (Role.QUOTE, Role.PARTNER)


@cython.cfunc
def _holds_another(proposal: Proposal, left: Phrase, right: Phrase) -> cython.bint:
    """Whether a phrase between the two must stay for the sake of one outside them."""
    for index in range(left.index + 1, right.index):
        holders: list[Phrase] | None = proposal.ties.holders[index]
        if holders is not None:
            for holder in holders:
                if not left.index < holder.index <= right.index:
                    return True
    return False


@cython.cfunc
def _join_to_noun(proposal: Proposal, left: Phrase, right: Phrase) -> None:
    tree = proposal.tree
    start = tree.start_of(left, left.after_content())
    if tree.text[start] in "#+":
        return  # C#
    is_next: cython.bint = left.index + 1 == right.index
    is_light: cython.bint = left.role == Role.GENITIVE and is_next and _is_light(proposal, right)
    is_light &= not left.content.is_adverbial and left.content.length > 1  # 次[のコード]では
    if right.content.is_noun and (left.role == Role.CONJUNCT or is_light):
        proposal.add_fine("noun", start, tree.start_of(right, right.after_content()))
    ends_clause: cython.bint = right.head < 0 or (right.role == Role.CLAUSE and right.comma)
    if is_next and right.is_predicate and ends_clause:
        light: cython.bint = right.content_has("light") and left.role in (Role.OBJECT, Role.GOAL)
        becomes: cython.bint = right.content.lemma in ("なる", "成る") and not left.has_number
        if becomes:
            return  # 7例目[となる]。 still reads, but not 難民[となった]。
        if light or left.role in (Role.PARTNER, Role.QUOTE) or (is_light and right.content.is_noun):
            end = tree.start_of(right, right.last_index + 1)
            proposal.add_fine("ending", start, end)


@cython.cfunc
def _skip_link(proposal: Proposal, left: Phrase, link: Phrase, right: Phrase) -> None:
    """景気減速[を巡る不安]が, 9回目[となる開催]は"""
    if link.is_predicate and right.content.has("formal") and not link.content_has("light"):
        return  # 愛称[を募集すること]を発表した
    if (
        link.role in (Role.GENITIVE, Role.RELATIVE)
        and not left.is_subject
        and _is_light(proposal, right)
    ):
        tree = proposal.tree
        end = tree.start_of(right, right.after_content())
        proposal.add_fine("noun", tree.start_of(left, left.after_content()), end)


@cython.cfunc
def _is_light(proposal: Proposal, noun: Phrase) -> cython.bint:
    """Whether a noun adds nothing: it is a formal one, or a common one that was used before."""
    for word in noun.words:
        if word.is_name or word.is_number or word.has("occasion"):  # 強風[の際]には is a condition
            return False
    is_formal: cython.bint = noun.content_index == 0 and noun.content.has("formal")
    end = proposal.tree.start_of(noun, noun.after_content())
    return is_formal or proposal.was_said(noun.start, end)


@cython.cfunc
def _join_predicates(proposal: Proposal, left: Phrase, right: Phrase) -> None:
    """Both sides of the cut end in a plain form, so what follows fits the first as well."""
    tree = proposal.tree
    first = _last_inflected(left)
    last = _last_inflected(right)
    if first < 0 or last < 0:
        return
    stem: Word = left.words[first]
    if right.content.lemma in ("なる", "成る") and right.words[last].lemma == "た":
        return  # 就任する[ことになった]。 would be yet to come
    if stem.is_plain and stem.surface != "な" and right.words[last].is_plain:
        proposal.add_fine("ending", tree.start_of(left, first + 1), tree.start_of(right, last + 1))


@cython.cfunc
def _last_inflected(phrase: Phrase) -> cython.int:
    for index in range((phrase.compound or len(phrase.words)) - 1, -1, -1):
        if phrase.words[index].conjugates:
            return index
    return -1
