"""Guards on lists and parallel clauses."""

import cython
from cython.cimports.shorten.text.roles import Role

from shorten.cuts.guards.ties import Ties
from shorten.text.phrase import Phrase


def guard_lists(ties: Ties) -> None:
    for phrase in ties.phrases:
        if phrase.has("or") and phrase.head >= 0 and not phrase.is_predicate:
            ties.bind(phrase)  # AまたはB does not say B
            ties.tie(phrase, ties.phrases[phrase.index + 1])
        elif (
            phrase.role == Role.CONJUNCT
            and _is_item(phrase, ties.phrases[phrase.head])
            and not is_open_list(ties.phrases, phrase)
        ):
            ties.bind(phrase)  # what is left of a closed list would read as the whole
        if phrase.index > 0 and phrase.head >= 0:
            _keep_link(ties, ties.phrases[phrase.index - 1], phrase)


@cython.cfunc
def _is_item(phrase: Phrase, head: Phrase) -> cython.bint:
    """A noun and a comma before a verb only set the scene."""
    nouns: cython.bint = phrase.content.is_noun and head.content.is_noun
    return nouns and not (phrase.content_index == 0 and phrase.content.is_adverbial)


@cython.cfunc
def _keep_link(ties: Ties, previous: Phrase, phrase: Phrase) -> None:
    if phrase.role == Role.CONNECTIVE and (phrase.has("and") or phrase.has("or")):
        if previous.role != Role.ROOT:
            ties.tie(previous, phrase)
            ties.tie(phrase, previous)
    elif phrase.role in (Role.CONJUNCT, Role.TIME) and phrase.comma and not previous.comma:
        # A clause without its verb: Aは|東京、|Bは|大阪に|住む.
        following = ties.phrases[phrase.index + 1]
        parallel: cython.bint = previous.is_subject and following.role == previous.role
        if parallel and (
            phrase.role == Role.CONJUNCT
            or ties.phrases[following.index + (following.head >= 0)].is_time
        ):
            ties.tie(previous, phrase)


def is_open_list(phrases: list[Phrase], item: Phrase) -> cython.bint:
    """Whether a list says that it gives only examples, and nothing counts them: AやB, A、Bなど."""
    last = item
    if item.tail == "など":
        return True
    is_open: cython.bint = item.tail in ("や", "とか")
    while last.role in (Role.CONJUNCT, Role.PARTNER) and last.head >= 0:
        last = phrases[last.head]
        is_open |= last.tail.startswith(("や", "など", "といった", "をはじめ"))
        is_open |= last.content.surface in ("ら", "等")
    counted: cython.bint = last.has_number and not (last.is_time or item.has_number)
    if last.role == Role.GENITIVE:
        total: Phrase = phrases[last.head]
        counted |= (total.has_number and not total.is_time) or total.has("anaphor")
    return is_open and not (counted and item.tail != "や") and not last.has("anaphor")
