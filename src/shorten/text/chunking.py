"""Where bunsetsu begin."""

import cython

from shorten.text.keys import zeros
from shorten.text.network import Network
from shorten.text.patterns import deferred
from shorten.text.phrase import Phrase, new_phrase
from shorten.text.word import Word

_URL = deferred(r"[A-Za-z][A-Za-z0-9+.-]{1,15}://[!-~]+")
# In place of the number of the network's part, where it need not be asked.
_SURE = cython.declare(cython.const[cython.int], -1)


def outside_parentheses(
    text: str, words: list[Word], pairs: list[tuple[int, int]]
) -> tuple[list[Word], list[int]]:
    """The words that carry the syntax, and their offsets. A parenthetical interrupts it."""
    closers = {opener: closer for opener, closer in pairs if text[opener] == "("}
    kept: list[Word] = [] if closers else words
    starts: list[int] = [0] * len(words)
    count: cython.Py_ssize_t = 0
    position: cython.int = 0
    resume: cython.int = 0
    for word in words:
        if closers and position >= resume and word.is_symbol and position in closers:
            resume = closers[position] + 1
        if position >= resume:
            if closers:
                kept.append(word)
            starts[count] = position
            count += 1
        position += word.length
    if closers:
        del starts[count:]
    if not kept and words:
        return outside_parentheses(text, words, pairs[1:])
    return kept, starts


def chunk(
    text: str, words: list[Word], starts: list[int], network: Network, by_rule: cython.bint = True
) -> list[Phrase]:
    """Group the words from `outside_parentheses`. The bunsetsu cover all of `text`.

    `by_rule` settles nearly half of the boundaries without the network, which seldom disagrees.
    """
    urls = url_spans(text)
    network.forget_parts()
    memory = zeros(len(words) * cython.sizeof(cython.int))
    parts = cython.cast(cython.p_int, cython.cast(cython.p_char, memory))
    for index in range(1, len(words)):
        if not may_begin(words, index) or (urls and _is_inside(starts[index], urls)):
            continue
        previous, word = words[index - 1], words[index]
        if by_rule and _surely_goes_on(previous, word):
            continue
        if (by_rule and _surely_begins(previous, word)) or _follows_inner_sentence(words, index):
            parts[index] = _SURE
        else:
            describe_boundary(words, index, network)
            parts[index] = network.end_part()
    beginnings = [
        at
        for at in range(1, len(words))
        if parts[at] == _SURE or (parts[at] and network.score_of(parts[at]) > 0)
    ]
    return group(words, starts, beginnings, len(text))


def url_spans(text: str) -> list[tuple[int, int]]:
    has_scheme: cython.bint = ":" in text and "://" in text  # one character is found far faster
    return [match.span() for match in _URL.finditer(text)] if has_scheme else []


@cython.cfunc
def _surely_goes_on(previous: Word, word: Word) -> cython.bint:
    if previous.is_number or previous.is_prefix:
        return word.is_noun
    return word.is_suffix and previous.is_noun


@cython.cfunc
def _surely_begins(previous: Word, word: Word) -> cython.bint:
    if previous.length > 1 or not (previous.is_particle or previous.is_symbol):
        return False
    if not (word.is_content and word.is_noun):
        return word.is_content and previous.initial == "を"
    return previous.initial in "、はがをにでもや" or (
        previous.initial == "の" and not word.is_number
    )


@cython.cfunc
def _follows_inner_sentence(words: list[Word], index: cython.int) -> cython.bint:
    """The treebanks hold single sentences, so the model has seldom seen 。 inside one."""
    stop = words[index - 1]
    return stop.is_symbol and stop.surface == "。" and index > 1 and not words[index - 2].is_noun


def _is_inside(position: int, spans: list[tuple[int, int]]) -> bool:
    return any(start < position < end for start, end in spans)


@cython.ccall
def group(words: list[Word], starts: list[int], beginnings: list[int], length: int) -> list[Phrase]:
    """Make bunsetsu, given the index of each word after the first that begins one.

    Each is a phrase already, since most need no joining to another.
    """
    chunks: list[Phrase] = []
    first: cython.Py_ssize_t = 0
    index: cython.Py_ssize_t
    start: cython.int = 0
    for index in beginnings:
        chunks.append(new_phrase(words[first:index], start, starts[index], 0))
        first, start = index, starts[index]
    if words:
        chunks.append(new_phrase(words[first:], start, length, 0))
    return chunks


@cython.ccall
def may_begin(words: list[Word], index: cython.int) -> cython.bint:
    """False where no bunsetsu can begin, whatever the model would say."""
    word = words[index]
    previous = words[index - 1]
    if (previous.is_symbol and previous.opens) or (word.is_symbol and not word.opens):
        return False
    if word.is_function:
        return previous.is_symbol and previous.surface == "、"
    if index > 1 and previous.is_symbol and previous.initial < "\u3000":
        # 3.5, 12,000 and The New York Times
        before = words[index - 2]
        if before.script_id <= 2 and word.initial < "\u0530" and before.surface.isalnum():
            return False
    return not (word.is_latin and previous.is_latin)


@cython.ccall
def describe_boundary(words: list[Word], index: cython.int, network: Network) -> None:
    """The features of a boundary before `words[index]`."""
    word = words[index]
    previous = words[index - 1]
    network.clear()
    network.add(1, word.lemma_id)
    network.add(2, word.tag_id)
    network.add(3, previous.lemma_id)
    network.add(4, previous.tag_id)
    network.add(5, previous.role_id, word.tag_id)
    network.add(6, previous.role_id, word.lemma_id)
    network.add(7, previous.lemma_id, word.pos_id)
    network.add(8, previous.script_id, word.script_id)
    if index > 1:
        network.add(9, words[index - 2].role_id)
        network.add(10, words[index - 2].lemma_id, previous.role_id)
    if index + 1 < len(words):
        network.add(11, words[index + 1].role_id)
        network.add(12, words[index + 1].role_id, word.lemma_id)
    if index + 2 < len(words):
        network.add(13, words[index + 2].role_id)
