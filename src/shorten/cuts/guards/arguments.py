"""Guards that leave no verb or formal noun without what it needs."""

import cython
from cython.cimports.shorten.text.roles import Role

from shorten.cuts.guards.ties import Ties
from shorten.text.phrase import Phrase


def guard_arguments(ties: Ties) -> None:
    phrases = ties.phrases
    for phrase in phrases:
        if phrase.head < 0 or phrase.content.is_interjection:
            continue
        head = phrases[phrase.head]
        if phrase.role in (Role.SUBJECT, Role.TOPIC, Role.OBJECT, Role.QUOTE, Role.PARTNER):
            _keep_core_argument(ties, phrase, head)
        elif phrase.role == Role.GOAL or phrase.tail in ("には", "へは"):
            _keep_goal(ties, phrase, head)
        elif phrase.index + 1 == head.index and _completes(phrase, head):
            ties.bind(phrase)
        following = phrases[phrase.index + 1]
        _keep_complement_of_noun(ties, phrase, following)
        if phrase.tail == "の" and following.first.has("light") and following.first.pos == "形容詞":
            ties.tie(following, phrase)  # 利用者の|多い, even if attached to the noun after it
    for phrase in phrases:
        if phrase.children and (phrase.is_predicate or phrase.root == phrase.index):
            _keep_one_argument(ties, phrase)


@cython.cfunc
def _keep_core_argument(ties: Ties, phrase: Phrase, head: Phrase) -> None:
    adverbial: cython.bint = phrase.content.is_adverbial or phrase.content.pos == "副詞"
    adverbial &= phrase.content_index == 0
    sets_scene: cython.bint = adverbial or (phrase.is_time and head.root != head.index)
    if (
        phrase.role == Role.TOPIC
        and sets_scene
        and not (head.is_negated or phrase.first.has("formal"))
    ):
        return  # 本来は, まずは
    if phrase.role == Role.QUOTE:
        if (
            phrase.comma
            and phrase.tail.endswith(("よう", "ように"))
            and _has_object(head, phrase.index)
        ):
            return  # a purpose, and not what is asked
        if phrase.closes and _has_object(head, phrase.index):
            return  # 「していない」と|容疑を|否認した: the verb has its argument without it
        if not head.is_predicate and head.head >= 0:
            ties.tie(ties.phrases[head.head], phrase)  # it needs a verb, so the head is in doubt
    ties.bind(phrase)
    following = ties.phrases[phrase.index + 1]
    if (
        phrase.role in (Role.OBJECT, Role.QUOTE)
        and following.content.conjugates
        and not phrase.comma
    ):
        ties.tie(following, phrase)


@cython.cfunc
def _keep_goal(ties: Ties, phrase: Phrase, head: Phrase) -> None:
    """A phrase in に or へ may be an argument, or only say when or why."""
    if phrase.is_time or (phrase.comma and phrase.has("formal")):
        return
    if phrase.content_has("circumstance") and phrase.index + 1 < head.index:
        return
    if _needs_goal(head):
        ties.bind(phrase)
    # It needs a verb, so under anything else the head is in doubt.
    root = ties.phrases[head.root]
    if head.role in (Role.GENITIVE, Role.TIME) and _needs_goal(root):
        ties.tie(root, phrase)


@cython.cfunc
def _needs_goal(predicate: Phrase) -> cython.bint:
    for child in predicate.children:
        if (
            child.role == Role.OBJECT
            and child.content_index <= 1
            and child.content_has("idiom-with-goal")
        ):
            return True
    return predicate.takes_agent or predicate.content_has("needs-goal")


@cython.cfunc
def _completes(phrase: Phrase, head: Phrase) -> cython.bint:
    """Whether a phrase that is next to its head makes one expression with it."""
    if phrase.role == Role.BARE:
        # Half a name, or an amount that belongs to its verb: 3人|死亡した.
        return phrase.closes or not (phrase.words[-1].surface == "・" or head.opens)
    if phrase.role == Role.GENITIVE:
        return head.content.conjugates  # の marks the subject of a relative clause: 背の|高い
    if phrase.comma:
        return False
    if phrase.tail == "で" and phrase.content.lemma == "こと":
        return head.content_has("agreeing")  # 統合することで|合意した
    if phrase.role == Role.TIME and not phrase.tail:
        return head.content.kind == "サ変可能" and not head.is_predicate  # 14日|放送の
    # Half of a compound verb: 読んで|もらう, 取り|沙汰される.
    # With an object of its own before a verbal noun it is a clause: 批判を|受け|辞任した.
    stem: cython.bint = not phrase.tail and not (head.first.is_noun and _has_object(phrase, -1))
    half: cython.bint = phrase.role == Role.CLAUSE and (stem or head.first.kind == "非自立可能")
    return half or head.content_has("takes-state")


@cython.cfunc
def _has_object(predicate: Phrase, after: cython.int) -> cython.bint:
    for child in predicate.children:
        if child.role == Role.OBJECT and child.index > after:
            return True
    return False


@cython.cfunc
def _keep_one_argument(ties: Ties, predicate: Phrase) -> None:
    """A predicate with nothing else to hold on to keeps its nearest phrase: 海へ|通じる."""
    children: list[Phrase] = predicate.children
    nearest = children[-1]
    if nearest.role in (Role.SOURCE, Role.CONNECTIVE, Role.CLAUSE, Role.ROOT) or nearest.comma:
        return
    has_subject: cython.bint = False
    for child in children:
        if child.role in (Role.OBJECT, Role.QUOTE, Role.PARTNER, Role.GOAL) and ties.is_bound(
            child
        ):
            return
        has_subject |= child.is_subject
    weak: cython.bint = predicate.content_has("light") or predicate.content_has("needs-goal")
    if has_subject and nearest.role != Role.GOAL:
        return
    if weak or (nearest.role == Role.GOAL and predicate.role == Role.RELATIVE):
        ties.bind(nearest)


@cython.cfunc
def _keep_complement_of_noun(ties: Ties, previous: Phrase, noun: Phrase) -> None:
    """こと and 可能性 keep the phrase before them, whichever head that was given."""
    leads_in: cython.bint = previous.is_adnominal or previous.role == Role.QUOTE
    if previous.full_stop or not (leads_in or (previous.last.conjugates and not previous.comma)):
        return
    bare: cython.bint = noun.content_index == 0 or (noun.content_index == 1 and noun.has_number)
    lexical: cython.bint = noun.content_has("relational") and previous.role == Role.GENITIVE
    plural: cython.bint = noun.content_index == 1 and noun.content.surface in ("ら", "たち", "等")
    formal: cython.bint = (noun.content_has("formal") and bare) or (
        plural and noun.first.has("formal")
    )
    formal |= noun.first.surface in ("毎", "ごと") and previous.role == Role.RELATIVE
    if (formal and not lexical) or (noun.content_has("hedge") and noun.content_index <= 1):
        ties.tie(noun, previous)
        if previous.role != Role.GENITIVE:
            ties.tie(previous, noun)
