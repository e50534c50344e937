"""Guards on lists and parallel clauses."""

import cython

from shorten.search.guards.ties import Ties
from shorten.text.phrase import Phrase


def guard_lists(ties: Ties, advice: Ties) -> None:
    for phrase in ties.phrases:
        if "or" in phrase.cues and phrase.head >= 0 and not phrase.is_predicate:
            ties.bind(phrase)  # AまたはB does not say B
            ties.tie(phrase, ties.phrases[phrase.index + 1])
        elif phrase.role == "conjunct":
            _keep_conjunct(ties, phrase, ties.phrases[phrase.head])
        if phrase.role == "genitive" and phrase.has_number and not phrase.is_time:
            _keep_parallel_figure(advice, phrase, ties.phrases[phrase.head])
        if phrase.index > 0 and phrase.head >= 0:
            _keep_link(ties, ties.phrases[phrase.index - 1], phrase)


@cython.cfunc
def _keep_link(ties: Ties, previous: Phrase, phrase: Phrase) -> None:
    if phrase.role == "connective" and ("and" in phrase.cues or "or" in phrase.cues):
        if previous.role != "root":
            ties.tie(previous, phrase)
            ties.tie(phrase, previous)
    elif phrase.role in ("conjunct", "time") and phrase.comma and not previous.comma:
        # A clause without its verb: Aは|東京、|Bは|大阪に|住む.
        following = ties.phrases[phrase.index + 1]
        parallel: cython.bint = previous.is_subject and following.role == previous.role
        if parallel and (
            phrase.role == "conjunct"
            or ties.phrases[following.index + (following.head >= 0)].is_time
        ):
            ties.tie(previous, phrase)


@cython.cfunc
def _keep_conjunct(ties: Ties, phrase: Phrase, head: Phrase) -> None:
    """An item stays in a list that is counted or summed up: A、Bの2人, A、Bの両氏."""
    last = head
    while last.role in ("conjunct", "partner") and last.head >= 0:
        last = ties.phrases[last.head]
    counted: cython.bint = last.has_number and not (last.is_time or phrase.has_number)
    if last.role == "genitive":
        total: Phrase = ties.phrases[last.head]
        counted |= (total.has_number and not total.is_time) or "anaphor" in total.cues
    if (counted and phrase.tail != "や") or "anaphor" in last.cues:
        ties.bind(phrase)


@cython.cfunc
def _keep_parallel_figure(advice: Ties, figure: Phrase, head: Phrase) -> None:
    """In 「9人の男性と5人の女性」 one figure is odd without the other."""
    listed: cython.bint = head.role in ("partner", "conjunct")
    for child in head.children:
        listed |= child.role in ("partner", "conjunct")
    if listed:
        advice.bind(figure)
