"""A sentence's cuts as they are gathered, and the vetoes that apply to every kind."""

import re

import cython
from cython.cimports.shorten.text.roles import Role

from shorten.cuts.cut import Cut
from shorten.cuts.guards.ties import Ties
from shorten.text.article import SAID_BEFORE, Reading
from shorten.text.brackets import OPENERS, QUOTE_OPENERS
from shorten.text.chunking import url_spans
from shorten.text.cues import cue_set
from shorten.text.keys import zeros
from shorten.text.tree import Tree

# The bits of a position's mark. The first two are about the boundary before it.
_NO_EDGE: int = cython.declare(cython.int, 1)
_PHRASE_EDGE: int = cython.declare(cython.int, 2)
_PINNED: int = cython.declare(cython.int, 4)
_CLAIM: int = cython.declare(cython.int, 8)
_OPEN_QUOTE: int = cython.declare(cython.int, 16)
_NEEDED: int = cython.declare(cython.int, 32)
_NEW: int = cython.declare(cython.int, 64)
_BEGINS_CUT: int = cython.declare(cython.int, 128)
_SAID_BEFORE: int = cython.declare(cython.int, SAID_BEFORE)

# Word lists that no cut inside a phrase may touch.
_PART_OF_CLAIM = (
    *("negation", "polarity", "universal", "qualifier", "identity", "hedge", "unsettled", "voice"),
    *("condition", "exception", "scope", "restrictor", "superlative", "comparison", "or"),
    *("same", "same-time"),
)
_CLAIM_CUES: int = cython.declare(cython.longlong, cue_set(_PART_OF_CLAIM))
_LONGEST_WITHOUT_COMMAS: int = cython.declare(cython.int, 50)
_STRAIGHT_QUOTES = re.compile(r'"[^"]*"')
_STRAY_QUOTE = re.compile("[「」]")


@cython.cclass
class Proposal:
    def __init__(self, sentence: Reading, tree: Tree, ties: Ties, cut_quotes: bool) -> None:
        self.sentence = sentence
        self.tree = tree
        self.ties = ties
        self.cuts: list[Cut] = []
        self._links: list[tuple[int, int, int, int]] = []
        self._marks = zeros(len(tree.text) + 1)
        for phrase in tree.phrases:
            self._marks[phrase.start] |= _PHRASE_EDGE
        self._marks[len(tree.text)] |= _PHRASE_EDGE
        self._close_units(cut_quotes)
        self._mark_claims()
        self._mark_new_words()

    def pin(self, start: cython.int, end: cython.int) -> None:
        self._mark(start, end, _PINNED)

    def link(
        self, start: cython.int, end: cython.int, sentence: cython.int, position: cython.int
    ) -> None:
        """Keep a range while a position of this sentence stands, or while another sentence does."""
        self._links.append((start, end, sentence, position))

    def add(self, kind: str, start: cython.int, end: cython.int) -> Cut | None:
        """Offer a range, unless it is vetoed or on offer already."""
        marks: cython.int = self._marks_in(start, end)
        if marks & _PINNED or (self._marks[start] | self._marks[end]) & _NO_EDGE or start >= end:
            return None
        if marks & _OPEN_QUOTE and not self._pairs_go_whole(start, end):
            return None
        if self._marks[start] & _BEGINS_CUT and self._has(start, end):
            return None
        self._marks[start] |= _BEGINS_CUT
        cut = Cut(kind, start, end)
        first: cython.int
        last: cython.int
        holder: cython.int
        for first, last, sentence, holder in self._links:
            if start < last and first < end:
                if sentence != self.sentence.index:
                    cut.needed_by = {*(cut.needed_by or ()), sentence}
                elif not start <= holder < end:
                    cut.holders = [*(cut.holders or ()), (holder, holder + 1)]
        self.cuts.append(cut)
        return cut

    def add_fine(self, kind: str, start: cython.int, end: cython.int) -> None:
        """The same for a cut into a phrase, which may not touch a word that bears on the claim."""
        text = self.tree.text
        if end == start + 1 and text[start] == "、":
            is_free: cython.bint = len(text) <= _LONGEST_WITHOUT_COMMAS
        else:
            # A final copula adds nothing to the word before it: 予定[である]。
            is_copula: cython.bint = start + 4 == len(text) and text.endswith("である。")
            first: cython.int = start if is_copula else self._reach_start(start)
            is_free = not self._marks_in(first, self._reach_end(end)) & _CLAIM
        if is_free and not self._marks_in(start, end) & _NEEDED:
            self.add_joining(kind, start, end)

    def add_joining(self, kind: str, start: cython.int, end: cython.int) -> None:
        """The same, where the caller has seen to the claim."""
        cut = self.add(kind, start, end)
        if cut is None:
            return
        cut.reach_start, cut.reach_end = self._reach_start(start), self._reach_end(end)
        if cut.reach_start == start and start < self.tree.phrases[-1].start < end:
            self._wait_for_setting(cut)

    def _wait_for_setting(self, cut: Cut) -> None:
        """10日、…する[ことを決めた]。 The date goes first, or it would be that of the act."""
        phrases = self.tree.phrases
        for phrase in phrases:
            if phrase.end >= cut.start:
                break
            if phrase.is_subject or phrase.role in (Role.SOURCE, Role.CONNECTIVE):
                continue
            if phrases[phrase.head].start >= cut.start or (phrase.is_time and phrase.comma):
                cut.holders = [*(cut.holders or ()), (phrase.start, phrase.end)]

    def _reach_start(self, start: cython.int) -> cython.int:
        return start - (not self._marks[start] & _PHRASE_EDGE)

    def _reach_end(self, end: cython.int) -> cython.int:
        return end + (not self._marks[end] & _PHRASE_EDGE)

    def add_unwrapping(self, start: cython.int, opener: cython.int, closer: cython.int) -> None:
        """Offer what stands before a bracket, and the pair, leaving what the pair holds."""
        if self._marks_in(start, closer) & (_CLAIM | _NEEDED):
            return
        cut = self.add("unwrapping", start, opener)
        if cut is not None:
            cut.end, cut.closer, cut.reach_end = opener + 1, closer, closer + 1

    def add_inside_name(self, start: cython.int, end: cython.int) -> None:
        """Offer a parenthetical, though the brackets around it are closed to cuts."""
        offsets = self.sentence.offsets
        parts_grapheme: cython.bint = offsets is not None and min(offsets[start], offsets[end]) < 0
        if not (parts_grapheme or self._marks_in(start, end) & _PINNED):
            self.cuts.append(Cut("aside", start, end))

    def was_said(self, start: cython.int, end: cython.int) -> cython.bint:
        """Whether the article has already used every word of this range that carries meaning."""
        return not self._marks_in(start, end) & _NEW

    def mark_claim(self, start: cython.int, end: cython.int) -> None:
        """This range goes only with its whole phrase."""
        self._mark(start, end, _CLAIM)

    def _has(self, start: cython.int, end: cython.int) -> cython.bint:
        for cut in self.cuts:
            # A cut with a closer was offered without its opener.
            if cut.start == start and cut.end - (cut.closer >= 0) == end:
                return True
        return False

    def _mark(self, start: cython.int, end: cython.int, mark: cython.int) -> None:
        for position in range(start, end):
            self._marks[position] |= mark

    def _marks_in(self, start: cython.int, end: cython.int) -> cython.int:
        marks: cython.int = 0
        for position in range(start, end):
            marks |= self._marks[position]
        return marks

    def _close_units(self, cut_quotes: cython.bint) -> None:
        """Graphemes, URLs, and all that is in brackets stay whole or go whole."""
        tree, text = self.tree, self.tree.text
        if self.sentence.offsets is not None:
            for position in range(len(text)):
                offset: cython.int = self.sentence.offsets[position]
                self._marks[position] |= _NO_EDGE * (offset < 0)
        opener: cython.int
        closer: cython.int
        for opener, closer in tree.pairs:
            if cut_quotes and text[opener] in QUOTE_OPENERS and not tree.is_sealed(opener + 1):
                self._marks[opener] |= _OPEN_QUOTE
                self._marks[closer] |= _OPEN_QUOTE
            else:
                self._mark(opener + 1, closer + 1, _NO_EDGE)
        for opener, closer in url_spans(text):
            self._mark(opener + 1, closer, _NO_EDGE)
        for match in _STRAIGHT_QUOTES.finditer(text) if '"' in text else ():
            self._mark(match.start() + 1, match.end(), _NO_EDGE)
        if text.count("「") != text.count("」"):
            self._pin_open_quotation(cut_quotes)

    def _pin_open_quotation(self, cut_quotes: cython.bint) -> None:
        """A quotation may open or close on another line."""
        paired = {position for pair in self.tree.pairs for position in pair}
        for match in _STRAY_QUOTE.finditer(self.tree.text):
            start, end = match.span()
            if start not in paired:
                if not cut_quotes:
                    start, end = (start, len(self.tree.text)) if match[0] in OPENERS else (0, end)
                self.pin(start, end)

    def _pairs_go_whole(self, start: cython.int, end: cython.int) -> cython.bint:
        opener: cython.int
        closer: cython.int
        for opener, closer in self.tree.pairs:
            if (start <= opener < end) != (start <= closer < end):
                return False
        return True

    def _mark_new_words(self) -> None:
        position: cython.int = 0
        for index in range(len(self.sentence.words)):
            word = self.sentence.words[index]
            is_new: cython.bint = not self.sentence.echoes[index] & _SAID_BEFORE
            is_grammar: cython.bint = word.is_function or word.is_symbol or word.is_determiner
            if is_new and not (is_grammar or word.is_pronoun):
                self._marks[position] |= _NEW
            position += word.length

    def _mark_claims(self) -> None:
        tree = self.tree
        for match in tree.matches:
            if not match.cues & _CLAIM_CUES:
                # A cut may stand beside these, but not take them.
                if (match.has("reporting") or match.has("title")) and not match.has("light"):
                    start: cython.int = tree.starts[match.first]
                    self._marks[start] |= _NEEDED
                continue
            # Before a noun, という and として only link.
            after: cython.int = match.last + 1
            if (
                match.has("compound")
                and not match.has("comparison")
                and after < len(tree.words)
                and tree.words[after].is_noun
            ):
                continue
            end: cython.int = tree.starts[match.last] + tree.words[match.last].length
            self.mark_claim(tree.starts[match.first], end)
        for phrase in tree.phrases[:-1]:
            # Before a negation, は and も say how much is denied.
            denied = (
                tree.phrases[phrase.head].is_negated or tree.phrases[phrase.index + 1].is_negated
            )
            # 国内政治[に関して]は、大統領は would have two topics.
            clashes: cython.bint = phrase.compound > 0 and phrase.last.kind == "係助詞"
            if clashes:
                clashes = len([x for x in tree.phrases[phrase.head].children if x.is_subject]) > 0
            if (denied and phrase.last.kind == "係助詞") or phrase.is_conditional or clashes:
                self.mark_claim(tree.start_of(phrase, phrase.content_index + 1), phrase.end)
