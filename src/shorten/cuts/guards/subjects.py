"""The guard on the main predicate's subject, in a sentence and in each one that it quotes."""

import cython
from cython.cimports.shorten.text.roles import Role

from shorten.cuts.guards.ties import Ties
from shorten.text.phrase import Phrase


def guard_subjects(ties: Ties) -> None:
    for phrase in ties.phrases:
        if phrase.root == phrase.index:
            _keep_subject(ties, phrase)
        elif phrase.role == Role.TOPIC:
            _keep_own_predicate(ties, phrase)
        elif phrase.compound and phrase.tail.endswith("による"):
            _keep_agent(ties, phrase)
        elif phrase.role == Role.GENITIVE and not phrase.has_number:
            _keep_who(ties, phrase, ties.phrases[phrase.head])


@cython.cfunc
def _keep_who(ties: Ties, phrase: Phrase, noun: Phrase) -> None:
    """運転手の|男性が"""
    is_bare: cython.bint = noun.content_index == 0 and noun.content.has("somebody")
    if is_bare and noun.is_subject and phrase.index + 1 == noun.index and phrase.content.is_noun:
        ties.bind(phrase)


@cython.cfunc
def _keep_agent(ties: Ties, agent: Phrase) -> None:
    """「議員の秘書による横領」 is not 「議員の横領」, whichever head 議員の was given."""
    for index in range(max(agent.leftmost - 1, 0), agent.index):
        owner = ties.phrases[index]
        if owner.tail == "の" and owner.head >= agent.index:
            ties.tie(owner, agent)


@cython.cfunc
def _keep_own_predicate(ties: Ties, topic: Phrase) -> None:
    """In 「Aは、ないが、Yした」 A belongs to ない, even if it was attached to Y."""
    following = ties.phrases[topic.index + 1]
    describes: cython.bint = following.is_negated or following.content_has("light")
    if following.role == Role.CLAUSE and describes and not (topic.comma or topic.is_time):
        ties.tie(topic, following)  # けが人は|いないが、


@cython.cfunc
def _keep_subject(ties: Ties, root: Phrase) -> None:
    """The main predicate keeps its subject, also one that it shares or that was misattached."""
    has_subject: cython.bint = False
    for child in root.children:
        has_subject |= child.is_subject and not child.is_time
    shared: Phrase | None = None
    phrases: list[Phrase] = ties.phrases
    for index in range(root.leftmost, root.index):
        phrase = phrases[index]
        if phrase.root != root.index or (phrase.is_time and phrase.role == Role.TOPIC):
            continue
        if phrase.role == Role.TOPIC and phrase.rival == root.index and phrase.confidence < 0.7:
            ties.tie(root, phrase)
        # So set off, it governs the whole sentence, unless a second one is set off too.
        if (
            phrase.role == Role.TOPIC
            and phrase.comma
            and phrase.leftmost == root.leftmost
            and not _has_rival_topic(root)
        ):
            ties.tie(root, phrase)
        # A が that opens the sentence, far from its verb, may be the subject of a passive.
        opens: cython.bint = phrase.leftmost == root.leftmost and phrase.head > index + 2
        opens &= root.takes_agent
        if phrase.role == Role.TOPIC or (
            phrase.role == Role.SUBJECT
            and (
                phrase.rival == root.index
                or opens
                or _is_main_clause(phrases, phrases[phrase.head])
            )
            and (shared is None or shared.role != Role.TOPIC)
        ):
            shared = phrase
    if has_subject:
        return
    if shared is not None:
        # What exists, happens or is acted on is seldom the one who then acts.
        clause = phrases[shared.head]
        passive: cython.bint = clause.takes_agent or clause.content_has("light")
        own: cython.bint = shared.role == Role.SUBJECT and passive and not root.takes_agent
        if not own or clause.content.lemma == "する":
            ties.tie(root, shared)


@cython.cfunc
def _is_main_clause(phrases: list[Phrase], phrase: Phrase) -> cython.bint:
    """Whether a chain of coordinate clauses leads from here to the main predicate."""
    if not (phrase.is_predicate or phrase.role == Role.CLAUSE):
        return True  # no place for a subject, so the head is likely wrong
    while phrase.root != phrase.index and phrase.role in (Role.CLAUSE, Role.CONJUNCT):
        if phrase.last.surface in ("が", "ので", "から", "けど"):
            return False  # these close a clause off, subject and all
        phrase = phrases[phrase.head]
    return phrase.root == phrase.index


@cython.cfunc
def _has_rival_topic(root: Phrase) -> cython.bint:
    for child in root.children:
        if child.is_subject and (child.comma or child.index + 1 < root.index):
            return True
    return False
