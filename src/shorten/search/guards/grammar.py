"""Guards that keep a sentence whole: subjects, arguments, and what a noun cannot do without."""

import cython

from shorten.search.guards.ties import Ties
from shorten.text.phrase import Phrase

_DOUBT: float = cython.declare(cython.double, 0.25)


def guard_grammar(ties: Ties, advice: Ties) -> None:
    phrases: list[Phrase] = ties.phrases
    for phrase in phrases:
        if phrase.head >= 0:
            _keep_argument(ties, advice, phrase, phrases[phrase.head])
            _keep_conjunct(ties, phrase, phrases[phrase.head])
    for phrase in phrases:
        if phrase.index > 0:
            _keep_complement_of_noun(ties, advice, phrases[phrase.index - 1], phrase)
        if phrase.children and (phrase.is_predicate or phrase.root == phrase.index):
            _keep_one_argument(ties, advice, phrase)
        if phrase.root == phrase.index:
            _keep_subject(ties, advice, phrase)


@cython.cfunc
def _keep_argument(ties: Ties, advice: Ties, phrase: Phrase, head: Phrase) -> None:
    role = phrase.role
    adjacent: cython.bint = phrase.index + 1 == head.index
    if role == "quote" and phrase.closes and not adjacent and _has_object_after(head, phrase):
        return  # 「していない」と|容疑を|否認した: the verb has its argument without the quotation
    if role == "quote" and not (head.is_predicate or head.head < 0):
        ties.tie(ties.phrases[head.head], phrase)  # it needs a verb, so the head is likely wrong
    if role in ("subject", "object", "quote", "partner") or (
        role == "topic" and (head.root == head.index or not phrase.is_time)
    ):
        ties.bind(phrase)
        advice.bind(phrase, _DOUBT)
        following = ties.phrases[phrase.index + 1]
        if role in ("object", "quote") and following.content.conjugates and not phrase.comma:
            ties.tie(following, phrase)
    elif role == "goal" or phrase.tail in ("には", "へは"):
        adverbial: cython.bint = phrase.is_time or (phrase.comma and "formal" in phrase.cues)
        if role == "goal" and not head.content.conjugates and head.role in ("genitive", "time"):
            # It needs a verb, so the head is likely wrong.
            root = ties.phrases[head.root]
            if _takes_agent(root) or "needs-goal" in root.content_cues:
                ties.tie(root, phrase)
        if ("needs-goal" in head.content_cues or _takes_agent(head)) and not adverbial:
            ties.bind(phrase)
    elif role == "bare":
        # Half a name, or an amount that belongs to its verb: 3人|死亡した.
        if adjacent and (phrase.closes or not (phrase.words[-1].surface == "・" or head.opens)):
            ties.bind(phrase)
    elif role == "time" and adjacent and not phrase.comma and not phrase.tail:
        if head.content.kind == "サ変可能" and not head.is_predicate:
            ties.bind(phrase)  # 14日|放送の
    elif role == "genitive":
        # の marks the subject of a relative clause: 背の高い.
        if adjacent and head.content.conjugates:
            ties.bind(phrase)
    elif adjacent and not phrase.comma:
        if "takes-state" in head.content_cues or (
            role == "clause" and head.first.kind == "非自立可能"
        ):
            ties.bind(phrase)


@cython.cfunc
def _has_object_after(predicate: Phrase, phrase: Phrase) -> cython.bint:
    for child in predicate.children:  # noqa: SIM110 (a generator is not compiled to a loop)
        if child.role == "object" and child.index > phrase.index:
            return True
    return False


@cython.cfunc
def _takes_agent(predicate: Phrase) -> cython.bint:
    """With a passive, a causative or もらう, に marks who really acts."""
    for word in predicate.words:  # noqa: SIM110 (a generator is not compiled to a loop)
        if word.conjugates and word.has("voice"):
            return True
    return False


@cython.cfunc
def _keep_one_argument(ties: Ties, advice: Ties, predicate: Phrase) -> None:
    """A predicate with nothing else to hold on to keeps its nearest phrase: 海へ|通じる."""
    children: list[Phrase] = predicate.children
    nearest = children[-1]
    if nearest.role in ("source", "connective", "clause", "root") or nearest.comma:
        return
    for child in children:
        if child.role in ("object", "quote", "partner", "goal") and ties.is_bound(child):
            return
        if child.role in ("subject", "topic") and nearest.role != "goal":
            return
    weak: cython.bint = "light" in predicate.content_cues or "needs-goal" in predicate.content_cues
    if weak or (nearest.role == "goal" and predicate.role == "relative"):
        ties.bind(nearest)
    elif nearest.role in ("goal", "oblique") or (
        predicate.role == "relative" and nearest.role == "time"
    ):
        advice.bind(nearest)


@cython.cfunc
def _keep_complement_of_noun(ties: Ties, advice: Ties, previous: Phrase, noun: Phrase) -> None:
    """こと and 可能性 keep the phrase before them, whichever head that was given."""
    leads_in: cython.bint = previous.is_adnominal or previous.role == "quote"
    if previous.full_stop or not (leads_in or (previous.last.conjugates and not previous.comma)):
        return
    cues = noun.content_cues
    bare: cython.bint = noun.content_index == 0 or (noun.content_index == 1 and noun.has_number)
    if ("formal" in cues and bare) or ("hedge" in cues and noun.content_index <= 1):
        ties.tie(noun, previous)
        if previous.role != "genitive":
            ties.tie(previous, noun)
    elif bare and (
        "relational" in cues
        or (noun.content.length == 1 and not noun.has_number and not noun.is_predicate)
    ):
        advice.tie(noun, previous)


@cython.cfunc
def _keep_subject(ties: Ties, advice: Ties, root: Phrase) -> None:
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
        if phrase.role == "topic" and phrase.rival == root.index and phrase.confidence < 0.8:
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
        # What exists, happens or is acted on is seldom the one who then acts.
        clause = phrases[shared.head]
        passive: cython.bint = _takes_agent(clause) or "light" in clause.content_cues
        own: cython.bint = shared.role == "subject" and passive and not _takes_agent(root)
        (advice if own and clause.content.lemma != "する" else ties).tie(root, shared)
        return
    for child in root.children:
        # 総務省では、…を進めている names its agent with では.
        if child.tail == "では" and not child.is_time:
            advice.bind(child)
            return


@cython.cfunc
def _is_subject(phrase: Phrase) -> cython.bint:
    return phrase.role in ("topic", "subject") and not phrase.is_time


@cython.cfunc
def _is_main_clause(phrases: list[Phrase], phrase: Phrase) -> cython.bint:
    """Whether a chain of coordinate clauses leads from here to the main predicate."""
    if not (phrase.is_predicate or phrase.role == "clause"):
        return True  # no place for a subject, so the head is likely wrong
    while phrase.root != phrase.index and phrase.role in ("clause", "conjunct"):
        if phrase.last.surface in ("が", "ので", "から", "けど"):
            return False  # these close a clause off, subject and all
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
