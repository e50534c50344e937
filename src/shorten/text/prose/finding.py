"""The seam between a text as written and the search, which reads plain sentences."""

from bisect import bisect_right
from collections.abc import Callable, Sequence

import cython

from shorten.result import Sentence
from shorten.spans import Span, deleted_from
from shorten.text.patterns import deferred
from shorten.text.prose import restoring
from shorten.text.prose.inline import find_markup
from shorten.text.prose.language import is_left_alone
from shorten.text.prose.pieces import Piece, find_pieces
from shorten.text.prose.prefixes import prefix_end
from shorten.text.prose.signs import ends_in_kana_and_stop, may_have_prefix, may_have_structure
from shorten.text.prose.view import LINE, View
from shorten.text.sentences import split_sentences

Keep = Callable[[str], bytearray]

# A pair around more of its sentence than this, or more characters, may be cut inside.
_LARGEST_WHOLE_SHARE = 0.6
_LONGEST_WHOLE = 40

# It begins with a literal, and so is found far faster than the marker.
_AFTER_MARKER = deferred(r" (?<=[-*+>#.)] )")


@cython.cclass
class Prose:
    """What the search needs of one article. Every offset is into `text`.

    `sentences` are to be shortened, and `context` only gives term frequencies. Those `left_alone`
    only look like Japanese prose. A cut should take all or none of each of the `wholes`, and
    nothing that is set in `protected`.
    """

    def __init__(self, source: str, view: View | None, keep: Keep | None, only: Span | None):
        self.source, self._view, self.is_plain = source, view, view is None
        self._sound: Sequence[Sentence] | None = None  # the last ones found to break nothing
        self.text = view.text if view else source
        self.context: list[Span] = []
        self.left_alone: list[Span] = []
        if only is None:
            spans = split_sentences(self.text)
            self.sentences = self._readable(spans)
            if len(self.sentences) < len(spans):
                self.left_alone = sorted(set(spans).difference(self.sentences))
        else:
            self._single_out(*only)
        self.wholes = self._wholes(view) if view else []
        self.protected = keep(self.text) if keep else None
        if keep and view:
            # A term may be written across a mark or a wrap, or inside an atom.
            both = zip(self.protected or b"", view.prose_mask(keep(source)), strict=True)
            self.protected = bytearray(map(any, both))

    def protect_damage(self, sentences: Sequence[Sentence]) -> list[Span]:
        """Protect what these cuts would break, and give its spans: those are to be cut again."""
        spans = self._damage(sentences)
        if spans:
            self.protected = self.protected or bytearray(len(self.text))
            for start, end in spans:
                self.protected[start:end] = b"\1" * (end - start)
        return spans

    def restore(self, sentences: list[Sentence]) -> None:
        """Move them to the source's offsets. One whose cuts break structure stays whole."""
        if self._view is None:
            return
        while spans := self._damage(sentences):
            starts = [sentence.start for sentence in sentences]
            broken = {bisect_right(starts, at) - 1 for span in spans for at in range(*span)}
            if not [each for index, each in enumerate(sentences) if index in broken and each.steps]:
                raise ValueError("the result deletes text outside its sentences")
            sentences[:] = [
                each._replace(length=each.end - each.start, steps=()) if index in broken else each
                for index, each in enumerate(sentences)
            ]
        self._sound = None
        restoring.restore(self._view, sentences)

    def _damage(self, sentences: Sequence[Sentence]) -> list[Span]:
        if self._view is None or sentences is self._sound:
            return []
        deleted = deleted_from(sentences)
        dropped = [(each.start, each.end) for each in sentences if not each.length]
        spans = restoring.damage(self._view, self.wholes, deleted, dropped) if deleted else []
        self._sound = None if spans else sentences
        return spans

    def _readable(self, spans: list[Span]) -> list[Span]:
        text, has_stops = self.text, "。" in self.text
        return [
            (a, b)
            for a, b in spans
            if a == b or ends_in_kana_and_stop(text, b) or not is_left_alone(text, a, b, has_stops)
        ]

    def _single_out(self, start: int, end: int) -> None:
        spans = [(start, end)]
        if self._view:
            start, end = self._view.prose_span(start, end)
            spans = [line.span() for line in LINE.finditer(self.text, start, end)]
        after = [(end + first, end + last) for first, last in split_sentences(self.text[end:])]
        self.sentences = self._readable(spans)
        self.context = self._readable(split_sentences(self.text[:start]) + after)

    def _wholes(self, view: View) -> list[Span]:
        """The atoms, and each pair that marks a few words of one sentence, not a clause."""
        wholes = list(view.atoms)
        starts = [start for start, _ in self.sentences]
        for start, end, _, _ in view.pairs:
            if starts and starts[0] <= start < end:
                first, last = self.sentences[bisect_right(starts, start) - 1]
                longest = min(_LONGEST_WHOLE, _LARGEST_WHOLE_SHARE * (last - first))
                if end <= last and end - start <= longest and self.text[end - 1] != "、":
                    wholes.append((start, end))
        return sorted(wholes)


def find_prose(text: str, keep: Keep | None = None, only: Span | None = None) -> Prose:
    """The prose of one article.

    `keep` gives a text's mask of protected characters. `only` is a span to take as one sentence.
    """
    return Prose(text, None if _is_plain(text) else View(text), keep, only)


@cython.cfunc
def _is_plain(text: str) -> cython.bint:
    """Whether it is one line of prose alone, which needs no map."""
    if " " in text and _AFTER_MARKER.search(text) and restoring.BLOCK_MARKER.search(text):
        return False
    if not may_have_structure(text):
        return not (may_have_prefix(text, 0, len(text)) and prefix_end(text, 0, len(text)))
    if "\n" in text or find_pieces(text) != [Piece(0, len(text), 0, False)]:
        return False
    return not find_markup(text).marks
