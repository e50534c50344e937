"""The features of the keep term: would an editor keep this, given that its head is kept?"""

import cython

from shorten.search.trims import Trim
from shorten.text.network import Network
from shorten.text.phrase import Phrase
from shorten.text.tree import Tree
from shorten.text.word import Word


def describe_phrase(tree: Tree, phrase: Phrase, network: Network) -> None:
    """The features of cutting a phrase with all that depends on it."""
    phrases: list[Phrase] = tree.phrases
    head = phrases[phrase.head]
    role = _name_id(phrase.role)
    length: cython.int = phrase.end - phrases[phrase.leftmost].start
    network.clear()
    _describe(phrase, 100, network)
    _describe(head, 200, network)
    network.add(1, role, _name_id(head.role))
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
            network.add(19 + (other.index < phrase.index), _name_id(other.role), role)
    for other in phrase.children[-6:]:
        network.add(21, _name_id(other.role), role)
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
    # What else the sentence could lose instead.
    network.add(28, phrases[0].role == "source" or phrases[1].role == "source")
    network.add(29, _bucket(len(tree.all_words) - len(tree.words)))


def describe_trim(tree: Tree, trim: Trim, network: Network) -> None:
    """The features of a cut inside a phrase."""
    phrase = trim.phrase
    network.clear()
    network.add(50, trim.kind)
    network.add(51, trim.kind, _bucket(trim.end - trim.start))
    network.add(52, trim.kind, _name_id(phrase.role))
    network.add(53, trim.kind, phrase.content.lemma_id)
    network.add(54, trim.kind, phrase.content.tag_id)
    network.add(55, trim.kind, _bucket(len(tree.text) // 3))
    network.add(56, trim.kind, ord(tree.text[trim.end]) if trim.end < len(tree.text) else 0)
    word: Word
    for word in trim.words[:12]:
        network.add(57, trim.kind, word.lemma_id)
        network.add(58, trim.kind, word.tag_id + word.script_id)


@cython.cfunc
def _describe(phrase: Phrase, template: cython.uint, network: Network) -> None:
    network.add(template, _name_id(phrase.role))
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
        value = (value * 31 + ord(char)) & 0xFFFFFFFF
    return value
