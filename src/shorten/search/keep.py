"""The features of the keep term: would an editor keep this, given that its head is kept?"""

import cython

from shorten.search.habits import BARE, PAIR, SLOT, WORD, Habits
from shorten.search.trims.trim import Trim
from shorten.text.network import Network
from shorten.text.phrase import Phrase
from shorten.text.tree import Tree
from shorten.text.word import Word


def describe_phrase(tree: Tree, phrase: Phrase, habits: Habits, network: Network) -> None:
    """The features of cutting a phrase with all that depends on it."""
    phrases: list[Phrase] = tree.phrases
    head = phrases[phrase.head]
    role = phrase.role_id
    length: cython.int = phrase.end - phrases[phrase.leftmost].start
    network.clear()
    _describe(phrase, 100, network)
    _describe(head, 200, network)
    network.add(1, role, head.role_id)
    network.add(2, phrase.ending_id, head.content.lemma_id)
    network.add(3, role, head.content.tag_id + head.is_predicate)
    network.add(4, role, min(head.index - phrase.index, 4))
    network.add(5, role, _bucket(length))
    network.add(6, 10 * length // len(tree.text))
    network.add(7, _bucket(len(tree.text) // 3))
    network.add(8, role, phrase.leftmost == 0)
    network.add(9, 5 * phrase.end // len(tree.text), phrase.quote >= 0)
    network.add(10, (phrase.confidence < 0.9) + (phrase.confidence < 0.6))
    network.add(11, phrase.content.lemma_id, phrase.tail_id)
    network.add(12, role, min(len(head.children), 5))
    network.add(13, role, _bucket(head.end - head.start))
    network.add(14, phrases[phrase.index + 1].first.tag_id, role)
    network.add(15, phrases[phrase.leftmost - 1].ending_id if phrase.leftmost else 0)
    network.add(16, _repeated_words(tree, phrase), role)
    depth: cython.int = 0
    above = head
    while above.head >= 0:
        above = phrases[above.head]
        depth += 1
        if depth == 1:
            network.add(17, above.content.lemma_id)
    network.add(18, min(depth, 4), role)
    other: Phrase
    for other in head.children[-8:]:
        if other is not phrase:
            network.add(19 + (other.index < phrase.index), other.role_id, role)
    for other in phrase.children[-6:]:
        network.add(21, other.role_id, role)
        network.add(22, other.content.lemma_id)
        network.add(23, other.first.tag_id)
    word: Word
    for word in phrase.words[: min(phrase.content_index, 8)]:
        network.add(24, word.lemma_id)
        network.add(25, word.tag_id)
    for cue in phrase.cues:
        network.add(26, _name_id(cue))
    for cue in head.content_cues:
        network.add(27, _name_id(cue), role)
    _describe_habits(phrase, head, habits, network)
    _describe_surroundings(tree, phrase, head, network)
    # What else the sentence could lose instead.
    network.add(28, phrases[0].role == "source" or phrases[1].role == "source")
    network.add(29, _bucket(len(tree.all_words) - len(tree.words)))


def describe_trim(tree: Tree, trim: Trim, network: Network) -> None:
    """The features of a cut inside a phrase."""
    phrase = trim.phrase
    kind = _name_id(trim.kind)
    network.clear()
    network.add(50, kind)
    network.add(51, kind, _bucket(trim.end - trim.start))
    network.add(52, kind, phrase.role_id)
    network.add(53, kind, phrase.content.lemma_id)
    network.add(54, kind, phrase.content.tag_id)
    network.add(55, kind, _bucket(len(tree.text) // 3))
    network.add(56, kind, ord(tree.text[trim.end]) if trim.end < len(tree.text) else 0)
    for word in phrase.words:
        if tree.text.startswith(word.surface, trim.end):
            network.add(59, kind, word.lemma_id)
            network.add(60, kind, word.tag_id)
            break
    network.add(61, kind, len(phrase.children) > 0)
    for word in trim.words[:12]:
        network.add(57, kind, word.lemma_id)
        network.add(58, kind, word.tag_id + word.script_id)


@cython.cfunc
def _describe(phrase: Phrase, template: cython.uint, network: Network) -> None:
    network.add(template, phrase.role_id)
    network.add(template + 1, phrase.content.lemma_id)
    network.add(template + 2, phrase.content.tag_id, phrase.is_predicate)
    network.add(template + 3, phrase.content.last_char_id)
    network.add(template + 4, phrase.tail_id)
    network.add(template + 5, phrase.ending_id)
    network.add(template + 6, phrase.first.tag_id, phrase.first.script_id)
    network.add(template + 7, min(phrase.content_index, 5), phrase.has_number)
    network.add(template + 8, phrase.opens + 2 * phrase.closes + 4 * phrase.is_negated)
    network.add(template + 9, min(len(phrase.children), 3), phrase.is_time)


@cython.cfunc
def _describe_habits(phrase: Phrase, head: Phrase, habits: Habits, network: Network) -> None:
    role = phrase.role_id
    seen = habits.level(WORD, head, head)
    bare = habits.level(BARE, head, head)
    slot = habits.level(SLOT, phrase, head)
    pair = habits.level(PAIR, phrase, head)
    only_child: cython.bint = len(head.children) == 1
    network.add(30, seen // 2, head.is_predicate)
    network.add(31, habits.level(WORD, phrase, phrase) // 2, phrase.is_predicate)
    if seen:
        network.add(
            32, min(seen - bare, 9) if bare else 10 + seen // 4, only_child + 2 * head.is_predicate
        )
        network.add(33, min(seen - slot, 9) if slot else 10 + seen // 4, head.is_predicate)
        network.add(34, min(seen - slot, 9) // 2 if slot else 5, role)
        network.add(35, min(seen - pair, 14) // 2 if pair else 8, head.is_predicate)


@cython.cfunc
def _describe_surroundings(tree: Tree, phrase: Phrase, head: Phrase, network: Network) -> None:
    role = phrase.role_id
    root = tree.phrases[phrase.root]
    predicate = tree.phrases[head.head] if head.head >= 0 else head
    network.add(36, role, predicate.is_negated + 2 * predicate.has_number + 4 * (predicate is root))
    network.add(37, root.content.lemma_id, head is root)
    network.add(38, role, _bucket(head.end - tree.phrases[phrase.index + 1].start))
    network.add(39, role, _bucket(len(tree.text) - tree.phrases[phrase.index + 1].start))
    # A phrase that has a twin elsewhere is half of a contrast: 54歳の男性は…、26歳の男性は….
    twins: cython.int = 0
    has_subject: cython.int = 0
    for other in tree.phrases:
        if other is not phrase and other is not head:
            twins |= other.content.lemma_id == head.content.lemma_id
            twins |= 2 * (
                other.tail_id == phrase.tail_id
                and other.role_id == role
                and other.content.tag_id == phrase.content.tag_id
            )
            if other.head == head.index and other.is_subject:
                has_subject |= 1 + (other.index > phrase.index)
    network.add(40, role, twins)
    network.add(41, role, has_subject)
    inside: cython.int = 0
    for index in range(phrase.leftmost, phrase.index):
        other = tree.phrases[index]
        inside |= other.has_number and not other.is_time
        inside |= 2 * (other.content.is_name or other.first.kind == "人名")
        inside |= 4 * other.closes + 8 * (other.is_subject) + 16 * other.is_time
    network.add(42, role, inside)
    network.add(
        45, role, _topics(phrase) + 3 * has_subject + 12 * (phrase.has_number and head.has_number)
    )
    network.add(
        46,
        role,
        (predicate is root)
        + 2 * ("superlative" in root.cues)
        + 4 * root.content.is_noun
        + 8 * root.has_number
        + 16 * head.is_subject,
    )
    for word in head.words[: min(head.content_index, 4)]:
        network.add(43, word.tag_id)
    network.add(44, head.first.lemma_id)


@cython.cfunc
def _topics(phrase: Phrase) -> cython.uint:
    """Whether it has a topic (2), or else a subject (1), of its own."""
    found: cython.uint = 0
    for child in phrase.children:
        found = max(found, child.is_subject + (child.role == "topic"))
    return found


@cython.cfunc
def _repeated_words(tree: Tree, phrase: Phrase) -> cython.uint:
    """Whether a noun of the phrase also stands before it (1) or after it (2)."""
    words: list[Word] = tree.words
    found: cython.uint = 0
    word: Word
    for word in phrase.words:
        if word.is_content and word.is_noun and word.length > 1:
            for index in range(len(words)):
                if words[index].lemma_id == word.lemma_id:
                    found |= index < phrase.first_word
                    found |= 2 * (index >= phrase.first_word + len(phrase.words))
    return found


@cython.cfunc
def _bucket(number: cython.int) -> cython.uint:
    """0, 1, 2, 3, 4-5, 6-8, 9-12 and so on."""
    bucket: cython.uint = 0
    while number > 0:
        number = number * 3 // 4
        bucket += 1
    return bucket


@cython.cfunc
def _name_id(name: str) -> cython.uint:
    """Python's own hash of a string differs from run to run."""
    value: cython.ulonglong = 0
    for char in name:
        value = (value * 31 + ord(char)) & 0x7FFFFFFF
    return value
