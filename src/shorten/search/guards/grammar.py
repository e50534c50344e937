"""Guards that keep a sentence whole: subjects, arguments, and what a noun cannot do without."""

import cython

from shorten.search.guards.ties import Ties
from shorten.text.phrase import Phrase


def guard_grammar(ties: Ties) -> None:
    phrases: list[Phrase] = ties.phrases
    for phrase in phrases:
        if phrase.head >= 0:
            _keep_argument(ties, phrase, phrases[phrase.head])
            _keep_conjunct(ties, phrase, phrases[phrase.head])
    for phrase in phrases:
        if phrase.index > 0:
            _keep_complement_of_noun(ties, phrases[phrase.index - 1], phrase)
        if phrase.children and (phrase.is_predicate or phrase.root == phrase.index):
            _keep_one_argument(ties, phrase)
        if phrase.root == phrase.index:
            _keep_subject(ties, phrase)


@cython.cfunc
def _keep_argument(ties: Ties, phrase: Phrase, head: Phrase) -> None:
    role = phrase.role
    adjacent: cython.bint = phrase.index + 1 == head.index
    if role in ("topic", "subject", "object", "quote", "partner"):
        ties.bind(phrase)
        following: Phrase = ties.phrases[phrase.index + 1]
        if role in ("object", "quote") and following.is_predicate and not phrase.comma:
            ties.tie(following, phrase)
            ties.tie(phrase, following)
    elif role == "goal" or phrase.tail in ("には", "へは", "から"):
        if _needs_goal(head) and (adjacent or not phrase.is_time):
            ties.bind(phrase)
    elif role == "bare":
        # An apposition, half a name or a counted amount: 首都|パリ, 3人|死亡した.
        if adjacent and phrase.words[-1].surface != "・":
            ties.bind(phrase)
    elif role == "genitive":
        # の marks the subject of a relative clause: 背の高い.
        if head.is_predicate and head.content.conjugates:
            ties.bind(phrase)
    elif role in ("adverb", "time", "clause") and adjacent and not phrase.comma:
        if head.content.lemma in ("なる", "する", "見る", "みる", "見える") or role == "clause":
            ties.bind(phrase)


@cython.cfunc
def _needs_goal(head: Phrase) -> cython.bint:
    return "needs-goal" in head.content_cues


@cython.cfunc
def _keep_one_argument(ties: Ties, predicate: Phrase) -> None:
    """A predicate with nothing else to hold on to keeps the phrase next to it: 海へ通じるトンネル."""
    children: list[Phrase] = predicate.children
    nearest = children[-1]
    if nearest.role in ("source", "connective", "clause", "root"):
        return
    for child in children:
        if child.role in ("object", "quote", "partner", "goal") and ties.is_bound(child):
            return
        if child.role in ("subject", "topic") and nearest.role != "goal":
            return
    if nearest.role in ("goal", "oblique", "frame") or "light" in predicate.content_cues:
        ties.bind(nearest)


@cython.cfunc
def _keep_complement_of_noun(ties: Ties, previous: Phrase, noun: Phrase) -> None:
    """こと, 可能性 and 長男 keep the phrase before them, whichever head that was given."""
    cues = noun.content_cues
    if not (previous.is_adnominal or previous.role == "quote") or previous.full_stop:
        return
    leaning: cython.bint = noun.first.cues is not None and "formal" in noun.first.cues
    if "formal" in cues or "hedge" in cues or "relational" in cues:
        leaning |= noun.content_index <= 1 + noun.has_number
    if leaning:
        ties.tie(noun, previous)
        if previous.role != "genitive":
            ties.tie(previous, noun)


@cython.cfunc
def _keep_subject(ties: Ties, root: Phrase) -> None:
    """The main predicate keeps its subject, also one that it shares or that was misattached."""
    has_subject: cython.bint = False
    for child in root.children:
        has_subject |= _is_subject(child)
    shared: Phrase | None = None
    phrases: list[Phrase] = ties.phrases
    for index in range(root.leftmost, root.index):
        phrase = phrases[index]
        if phrase.root != root.index:
            continue
        if phrase.role == "topic" and phrase.rival == root.index and phrase.confidence < 0.95:
            ties.tie(root, phrase)
        if phrase.role == "topic" or (
            phrase.role == "subject"
            and (phrase.rival == root.index or _is_main_clause(phrases, phrases[phrase.head]))
            and (shared is None or shared.role != "topic")
        ):
            shared = phrase
    if has_subject:
        return
    if shared is not None:
        ties.tie(root, shared)
        return
    for child in root.children:
        # 総務省では、…を進めている names its agent with では.
        if child.role == "frame" and not child.is_time:
            ties.bind(child)
            return


@cython.cfunc
def _is_subject(phrase: Phrase) -> cython.bint:
    return phrase.role in ("topic", "subject") and not phrase.is_time


@cython.cfunc
def _is_main_clause(phrases: list[Phrase], phrase: Phrase) -> cython.bint:
    """Whether a chain of coordinate clauses leads from here to the main predicate."""
    while phrase.root != phrase.index and phrase.role in ("clause", "conjunct"):
        phrase = phrases[phrase.head]
    return phrase.root == phrase.index


@cython.cfunc
def _keep_conjunct(ties: Ties, phrase: Phrase, head: Phrase) -> None:
    """An item may leave an open list (AやBなど), but not a choice or a counted one."""
    if phrase.role == "connective" and ("and" in phrase.cues or "or" in phrase.cues):
        if phrase.index > 0:
            previous: Phrase = ties.phrases[phrase.index - 1]
            if previous.role != "root":
                ties.tie(previous, phrase)
                ties.tie(phrase, previous)
        return
    if phrase.role != "conjunct" and not (phrase.role == "time" and phrase.comma):
        return
    # A clause without its verb: Aは20日、Bは22日に発表した.
    following: Phrase = ties.phrases[phrase.index + 1]
    if phrase.index > 0 and following.role in ("topic", "subject"):
        previous = ties.phrases[phrase.index - 1]
        if previous.role == following.role and not previous.comma and not phrase.is_time:
            ties.tie(previous, phrase)
    if phrase.role == "time":
        return
    last = head
    while last.role in ("conjunct", "partner") and last.head >= 0:
        last = ties.phrases[last.head]
    counted: cython.bint = last.has_number and not phrase.has_number
    if last.role == "genitive":
        total: Phrase = ties.phrases[last.head]
        counted |= total.has_number or "anaphor" in total.cues
    if "or" in phrase.cues or counted or "anaphor" in last.cues:
        ties.bind(phrase)
