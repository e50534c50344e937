"""Where bunsetsu begin."""

import re

import cython

from shorten.text.network import Network
from shorten.text.phrase import Phrase, new_phrase
from shorten.text.word import Word

URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]{1,15}://[!-~]+")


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


def chunk(text: str, words: list[Word], starts: list[int], network: Network) -> list[Phrase]:
    """Group the words from `outside_parentheses`. The bunsetsu cover all of `text`."""
    urls = [match.span() for match in URL.finditer(text)] if "://" in text else []
    network.forget_parts()
    asked: list[cython.int] = []
    for index in range(1, len(words)):
        if may_begin(words, index) and not (urls and _is_inside(starts[index], urls)):
            describe_boundary(words, index, network)
            network.end_part()
            asked.append(index)
    beginnings = [
        asked[at]
        for at in range(len(asked))
        if network.score_of(at + 1) > 0 or _follows_inner_sentence(words, asked[at])
    ]
    return group(words, starts, beginnings, len(text))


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
