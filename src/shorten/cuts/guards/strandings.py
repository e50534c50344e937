"""Guards that leave no phrase hanging, where the parser's head for it may hide what it needs."""

import cython
from cython.cimports.shorten.text.roles import Role

from shorten.cuts.guards.ties import Ties
from shorten.text.phrase import Phrase


def guard_strandings(ties: Ties) -> None:
    for phrase in ties.phrases:
        if phrase.head >= 0 and not phrase.is_predicate:
            _keep_next_clause(ties, phrase)
        elif phrase.leftmost == 0 and phrase.role in (Role.CLAUSE, Role.ROOT):
            _keep_opening(ties, phrase)
    _keep_reporter(ties, ties.phrases[-1])


@cython.cfunc
def _keep_next_clause(ties: Ties, phrase: Phrase) -> None:
    """3時から[総会を開き、]代表を選んだ, 機体は[古く、]専門家が調べる"""
    is_topic: cython.bint = phrase.role == Role.TOPIC and not phrase.is_time
    is_frame: cython.bint = phrase.role == Role.FRAME and phrase.tail in ("には", "からは")
    if not (is_topic or (is_frame and not phrase.is_time) or phrase.tail == "から"):
        return
    clause = ties.phrases[phrase.index + 1]
    while clause.head >= 0 and clause.role != Role.CLAUSE:
        clause = ties.phrases[clause.head]
    if clause.role != Role.CLAUSE or clause.index > phrase.head:
        return
    if not is_topic or _has_later_subject(ties.phrases[clause.head], clause):
        ties.tie(phrase, clause)


@cython.cfunc
def _has_later_subject(predicate: Phrase, clause: Phrase) -> cython.bint:
    for child in predicate.children:
        if child.is_subject and child.index > clause.index and not child.is_time:
            return True
    return False


@cython.cfunc
def _keep_opening(ties: Ties, predicate: Phrase) -> None:
    """A sentence does not open with a bare verb: [その後ボートが]転覆して、"""
    for child in predicate.children:
        if ties.is_bound(child):
            return
    if predicate.children and predicate.children[-1].role not in (Role.SOURCE, Role.CONNECTIVE):
        ties.bind(predicate.children[-1])


@cython.cfunc
def _keep_reporter(ties: Ties, root: Phrase) -> None:
    """In 「朝日新聞によると、…と伝えている」 the source is all the subject that there is."""
    if root.takes_agent or root.content.lemma not in ("伝える", "報じる", "報道"):
        return
    for child in root.children:
        if child.is_subject and child.role != Role.TOPIC:
            return
    for phrase in ties.phrases:
        if phrase.role == Role.SOURCE or (phrase.role == Role.FRAME and phrase.tail == "では"):
            ties.tie(root, phrase)
            return
