"""The default method's candidates: whole phrases and trims, less all that a guard vetoes."""

import cython

from shorten.search.candidates import Candidate, Candidates
from shorten.search.draft import Draft
from shorten.search.guards.claims import guard_claims
from shorten.search.guards.grammar import guard_grammar
from shorten.search.guards.reference import guard_references
from shorten.search.guards.ties import Ties
from shorten.search.keep import describe_phrase, describe_trim
from shorten.search.trims import Trim, parentheticals, word_trims
from shorten.text.brackets import CLOSERS, OPENERS
from shorten.text.lexicon import Lexicon
from shorten.text.network import Network
from shorten.text.phrase import Phrase
from shorten.text.tree import Tree


def guard(tree: Tree) -> Ties:
    ties = Ties(tree.phrases)
    guard_grammar(ties)
    guard_claims(ties)
    guard_references(ties)
    return ties


@cython.cclass
class Cuts(Candidates):
    _draft: Draft
    _candidates: list[Candidate]
    _holders: dict[Candidate, list[Phrase]]  # the phrases that must go before a candidate may

    def __init__(
        self, draft: Draft, tree: Tree, within_phrases: bool, keep: Network, lexicon: Lexicon
    ) -> None:
        self._draft = draft
        self._candidates = []
        self._holders = {}
        ties: Ties = guard(tree)
        phrases: list[Phrase] = tree.phrases
        for phrase in phrases[:-1]:
            holders = ties.holders_of_subtree(phrase)
            if holders is None:
                continue
            start = _balanced_start(tree, phrases[phrase.leftmost].start, phrase.end)
            if start >= 0 and not draft.is_protected(start, phrase.end):
                describe_phrase(tree, phrase, keep)
                candidate = self._add(start, phrase.end, keep.score())
                if holders:
                    self._holders[candidate] = holders
        trims: list[Trim] = parentheticals(tree, lexicon)
        if within_phrases:
            trims += word_trims(tree)
        for trim in trims:
            if not draft.is_protected(trim.start, trim.end):
                describe_trim(tree, trim, keep)
                self._add(trim.start, trim.end, keep.score())

    @cython.cfunc
    def _add(self, start: cython.int, end: cython.int, keep: float) -> Candidate:
        candidate = Candidate(start, end)
        candidate.keep = keep
        place: cython.int = len(self._candidates)
        while place and (
            self._candidates[place - 1].start > start
            or (
                self._candidates[place - 1].start == start and self._candidates[place - 1].end > end
            )
        ):
            place -= 1
        self._candidates.insert(place, candidate)
        return candidate

    @cython.ccall
    def cached(self) -> list[Candidate]:
        return self._candidates

    @cython.ccall
    def live(self) -> list[Candidate]:
        return [each for each in self._candidates if self._is_free(each)]

    @cython.ccall
    def take(self, chosen: Candidate) -> None:
        draft = self._draft
        self._candidates = [
            each for each in self._candidates if draft.following(each.start) < each.end
        ]

    @cython.cfunc
    def _is_free(self, candidate: Candidate) -> cython.bint:
        draft = self._draft
        if self._holders:
            holder: Phrase
            for holder in self._holders.get(candidate, ()):
                if _stands(draft, holder):
                    return False
        left = draft.preceding(candidate.start)
        right = draft.following(candidate.end)
        return (
            left < 0 or right == len(draft.text) or not _fuses(draft.text[left], draft.text[right])
        )


@cython.cfunc
def _stands(draft: Draft, phrase: Phrase) -> cython.bint:
    """An opening bracket at its start may outlive a phrase, so ask about the rest."""
    position = draft.following(phrase.start)
    while position < phrase.end and draft.text[position] in OPENERS:
        position = draft.following(position + 1)
    return position < phrase.end


@cython.cfunc
def _fuses(left: cython.Py_UCS4, right: cython.Py_UCS4) -> cython.bint:
    """Whether a junction would make one number, or one Latin word, out of two."""
    if left.isnumeric() and right.isnumeric():
        return True
    return left < "\u0530" and right < "\u0530" and left.isalnum() and right.isalnum()


@cython.cfunc
def _balanced_start(tree: Tree, start: cython.int, end: cython.int) -> cython.int:
    """Where a cut starts once it spares the opener of a longer quotation. -1 if it cannot."""
    char: cython.Py_UCS4
    for position in range(start, end):
        char = tree.text[position]
        if char.isalnum() or (char not in OPENERS and char not in CLOSERS):
            continue
        if not _is_paired_within(tree, position, start, end):
            if position > start or char in CLOSERS:
                return -1
            start += 1
    return start if start < end else -1


@cython.cfunc
def _is_paired_within(
    tree: Tree, position: cython.int, start: cython.int, end: cython.int
) -> cython.bint:
    opener: cython.int
    closer: cython.int
    for opener, closer in tree.pairs:
        if position in (opener, closer):
            return start <= opener and closer < end
    # A stray bracket goes with its phrase, but one at an edge may belong to another line.
    return position > start or tree.text[position] not in "「『“"
