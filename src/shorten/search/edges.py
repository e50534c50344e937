"""Guards on the two edges of a cut: brackets stay paired, and nothing fuses at the junction."""

import cython

from shorten.search.draft import Draft
from shorten.text.brackets import CLOSERS, OPENERS, QUOTE_OPENERS
from shorten.text.phrase import Phrase
from shorten.text.tree import Tree
from shorten.text.word import NUMERALS


def balanced_start(tree: Tree, start: cython.int, end: cython.int) -> cython.int:
    """Where a cut starts once it spares the opener of a longer quotation. -1 if it cannot."""
    char: cython.Py_UCS4
    for position in range(start, end):
        char = tree.text[position]
        if char.isalnum() or char == "、" or (char not in OPENERS and char not in CLOSERS):
            continue
        if not _may_go(tree, position, start, end):
            if position > start or char in CLOSERS:
                return -1
            start += 1
    return start if start < end else -1


@cython.cfunc
def _may_go(tree: Tree, bracket: cython.int, start: cython.int, end: cython.int) -> cython.bint:
    opener: cython.int
    closer: cython.int
    for opener, closer in tree.pairs:
        if bracket in (opener, closer):
            return start <= opener and closer < end
    # A stray bracket goes with its phrase, but a leading 「 may close on a later line.
    return bracket > start or tree.text[bracket] not in QUOTE_OPENERS


def stands(draft: Draft, phrase: Phrase) -> cython.bint:
    """Whether anything is left of a phrase besides an opener that a cut has spared."""
    position = draft.following(phrase.start)
    while position < phrase.end and draft.text[position] in OPENERS:
        position = draft.following(position + 1)
    return position < phrase.end


def fuses(draft: Draft, start: cython.int, end: cython.int) -> cython.bint:
    """Whether a cut would make one number, or one Latin word, out of two."""
    before = draft.preceding(start)
    after = draft.following(end)
    if before < 0 or after == len(draft.text):
        return False
    left: cython.Py_UCS4 = draft.text[before]
    right: cython.Py_UCS4 = draft.text[after]
    if draft.text[before] in NUMERALS and draft.text[after] in NUMERALS:
        return True
    return left < "\u0530" and right < "\u0530" and left.isalnum() and right.isalnum()
