"""A text without its structure, and the way back to the text's own offsets."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

from shorten.result import Span, runs
from shorten.text.prose.inline import Mark, find_markup
from shorten.text.prose.pieces import find_pieces
from shorten.text.prose.wraps import find_wraps


class Pair(NamedTuple):
    """Two marks, as spans of the lines, around `start:end` of the prose."""

    start: int
    end: int
    opening: Span
    closing: Span


class View:
    """Built in two stages, so that inline markup may run over a wrap.

    The *lines* are the source's pieces, unwrapped, with one LF for whatever parted them.
    The *prose* is the lines with a stand-in for each inline mark.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self._origins = array("i")  # in the source, of each character of the lines
        self._firsts = array("i")  # in the lines, of what each character of the prose shows
        self._lasts = array("i")
        self.atoms: list[Span] = []
        wrapped: list[Span] = []
        self._lines = self._join_pieces(wrapped)
        marks, pairs = find_markup(self._lines)
        self.text = self._replace_marks(marks)
        self.pairs = [Pair(*self._shown((a[1], b[0])), a, b) for a, b in pairs]
        self.wrapped_lines = [self._shown(line) for line in wrapped]

    def source_spans(self, start: int, end: int) -> list[Span]:
        """What deleting `start:end` of the prose deletes. Hidden structure is not among it."""
        firsts, lasts = self._firsts, self._lasts
        # An atom goes with the first character of its stand-in.
        shown = [at for at in range(start, end) if at == 0 or firsts[at] != firsts[at - 1]]
        return self.mark_spans((firsts[at], lasts[at]) for at in shown if self.text[at] != "\n")

    def leading_space(self, position: int) -> Span | None:
        """The space before the atom that starts here, if it has one, as a span of the lines."""
        first = self._firsts[position]
        return (first, first + 1) if self._lines[first] == " " != self.text[position] else None

    def mark_spans(self, spans: Iterable[Span]) -> list[Span]:
        """Spans of the lines in the source, parted at each wrap."""
        return runs(at for a, b in sorted(spans) for at in self._origins[a:b])

    def source_extent(self, start: int, end: int) -> Span:
        return self._origins[self._firsts[start]], self._origins[self._lasts[end - 1] - 1] + 1

    def prose_span(self, start: int, end: int) -> Span:
        """The prose that shows `start:end` of the source."""
        return self._shown((bisect_left(self._origins, start), bisect_left(self._origins, end)))

    def prose_mask(self, source_mask: bytearray) -> bytearray:
        """A pair whose own marks are set, as by a term in a link's target, keeps its words."""
        in_lines = bytes([source_mask[at] for at in self._origins])
        shown = zip(self._firsts, self._lasts, strict=True)
        mask = bytearray([in_lines.find(1, first, last) >= 0 for first, last in shown])
        for start, end, opening, closing in self.pairs:
            if start < end and max(in_lines.find(1, *opening), in_lines.find(1, *closing)) >= 0:
                mask[end - 1] = 1
        return mask

    def _shown(self, span: Span) -> Span:
        return bisect_left(self._firsts, span[0]), bisect_left(self._firsts, span[1])

    def _join_pieces(self, wrapped: list[Span]) -> str:
        pieces = find_pieces(self.source)
        parts = []
        continues = False
        for piece, wraps in zip(pieces, find_wraps(self.source, pieces), strict=True):
            start = len(self._origins)
            parts.append(self.source[piece.start : piece.end])
            self._origins.extend(range(piece.start, piece.end))
            if wraps or continues:
                wrapped.append((start, len(self._origins)))
            if not wraps and piece is not pieces[-1]:
                parts.append("\n")
                self._origins.append(piece.end)
            continues = wraps
        return "".join(parts)

    def _replace_marks(self, marks: list[Mark]) -> str:
        parts: list[str] = []
        position = 0
        for start, end, stand_in, is_atom in [*marks, Mark(len(self._lines), len(self._lines))]:
            parts += (self._lines[position:start], stand_in)
            self._firsts.extend(range(position, start))
            self._lasts.extend(range(position + 1, start + 1))
            if is_atom:
                self.atoms.append((len(self._firsts), len(self._firsts) + len(stand_in)))
            self._firsts.extend([start] * len(stand_in))
            self._lasts.extend([end] * len(stand_in))
            position = end
        return "".join(parts)
