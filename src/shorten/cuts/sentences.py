"""A whole sentence as a cut, and the later sentences that cannot do without it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from shorten.cuts.cut import Cut
from shorten.cuts.references import Reference
from shorten.text.article import Article, Reading
from shorten.text.cues import POINTING_BACK
from shorten.text.word import Word

ONLY_ADDING = frozenset(["また", "又", "なお", "尚", "さらに", "更に", "一方", "ちなみに"])
_LOOKS_AHEAD = re.compile("(?:以下|次|下記)の(?:通り|とおり|よう)(?P<more>[^「」]*、)?[^「」、]*$")
_OPENING_WORDS = 8
_LONGEST_QUOTATION = 30  # sentences


def whole_sentences(
    article: Article, references: Iterable[Reference], is_digest: bool
) -> dict[Reading, Cut]:
    """The cut of each sentence that may go. Only a digest drops several that need each other."""
    needed_by = _dependents(article, references)
    staying: set[int] = set()
    for sentence, following in pairwise(article.sentences) if is_digest else ():
        ahead = _LOOKS_AHEAD.search(sentence.text)
        if ahead and (sentence.index or not ahead["more"]):  # a lead that goes on has its own news
            needed_by[following.index].add(sentence.index)
    for parts in long_quotations(article):
        staying.update(() if is_digest else parts)
        for one, other in pairwise(parts):
            needed_by[one].add(other)
            needed_by[other].add(one)
    cuts = {}
    for sentence in article.sentences:
        if sentence.index not in staying:
            cuts[sentence] = Cut("sentence", 0, len(sentence.text) or sentence.end - sentence.start)
            cuts[sentence].needed_by = needed_by.get(sentence.index)
    return cuts


def _dependents(article: Article, references: Iterable[Reference]) -> defaultdict[int, set[int]]:
    """For each sentence's number, those of the sentences that point back at it."""
    found: defaultdict[int, set[int]] = defaultdict(set)
    resolved = set()
    for pointer, target, _ in references:
        resolved.add((pointer.sentence, pointer.start))
        if pointer.sentence != target.sentence:
            found[target.sentence].add(pointer.sentence)
    for previous, sentence in pairwise(article.sentences):
        if _leans_on_previous(sentence, resolved):
            found[previous.index].add(sentence.index)
        is_bare = previous.text.startswith("「") and previous.text.rstrip("。").endswith("」")
        if is_bare and any(word.has("reporting") for word in sentence.words):
            found[sentence.index].add(previous.index)  # it names the speaker
    return found


def points_back(word: Word) -> bool:
    return word.cues & POINTING_BACK != 0


def _leans_on_previous(sentence: Reading, resolved: set[tuple[int, int]]) -> bool:
    """It opens with しかし or the like, or has これ or その before any verb of its own."""
    position = 0
    for word in sentence.words[:_OPENING_WORDS]:
        end = position + word.length
        if position == 0 and word.pos == "接続詞" and word.surface not in ONLY_ADDING:
            return True
        if points_back(word):
            return resolved.isdisjoint([(sentence.index, position), (sentence.index, end)])
        if word.pos == "動詞" or word.opens:
            break
        position = end
    return False


def long_quotations(article: Article) -> list[range]:
    """For each quotation over several sentences, their numbers."""
    quotations = []
    depth = opened = 0
    for sentence in article.sentences:
        if not depth and "「" not in sentence.text:
            continue
        if depth and sentence.index - opened > _LONGEST_QUOTATION:
            depth = 0  # a stray bracket
        if not depth:
            opened = sentence.index
        was_open = depth > 0
        depth = max(depth + sentence.text.count("「") - sentence.text.count("」"), 0)
        if was_open and not depth:
            quotations.append(range(opened, sentence.index + 1))
    return quotations
