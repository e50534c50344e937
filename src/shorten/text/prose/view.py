"""A text without its structure, and the way back to the text's own offsets."""

from typing import NamedTuple

from shorten.spans import Span, merged
from shorten.text.patterns import deferred
from shorten.text.prose.inline import Mark, find_markup
from shorten.text.prose.origins import Origins
from shorten.text.prose.pieces import find_pieces
from shorten.text.prose.wraps import find_wraps

LINE = deferred(r"[^\n]+")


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
        self._in_source, self._in_lines = Origins(), Origins()  # of the lines, and of the prose
        self.atoms: list[Span] = []
        wrapped: list[Span] = []
        lines = self._join_pieces(wrapped)
        marks, pairs = find_markup(lines)
        self.text = self._replace_marks(lines, marks)
        self.pairs = [Pair(*self._shown((a[1], b[0])), a, b) for a, b in pairs]
        self.wrapped_lines = [self._shown(line) for line in wrapped]

    def source_spans(self, start: int, end: int) -> list[Span]:
        """What deleting `start:end` of the prose deletes. Hidden structure is not among it."""
        lines = LINE.finditer(self.text, start, end)
        return self.mark_spans([x for line in lines for x in self._in_lines.spans(*line.span())])

    def leading_space(self, position: int) -> Span | None:
        """The space before the atom that starts here, if it has one, as a span of the lines."""
        first = self._in_lines.of(position)[0]
        char = self.source[self._in_source.of(first)[0]]
        return (first, first + 1) if char == " " and self.text[position] not in " \n" else None

    def mark_spans(self, spans: list[Span]) -> list[Span]:
        """Spans of the lines in the source, parted at each wrap."""
        if len(spans) < 2:
            return merged(self._in_source.spans(*spans[0])) if spans else []
        return merged(each for span in sorted(spans) for each in self._in_source.spans(*span))

    def source_extent(self, start: int, end: int) -> Span:
        first, last = self._in_lines.of(start)[0], self._in_lines.of(end - 1)[1]
        return self._in_source.of(first)[0], self._in_source.of(last - 1)[1]

    def prose_span(self, start: int, end: int) -> Span:
        """The prose that shows `start:end` of the source."""
        return self._shown((self._in_source.position(start), self._in_source.position(end)))

    def prose_mask(self, source_mask: bytearray) -> bytearray:
        """A pair whose own marks are set, as by a term in a link's target, keeps its words."""
        in_lines = self._in_source.mask(source_mask)
        mask = self._in_lines.mask(in_lines)
        for start, end, opening, closing in self.pairs:
            if start < end and max(in_lines.find(1, *opening), in_lines.find(1, *closing)) >= 0:
                mask[end - 1] = 1
        return mask

    def _shown(self, span: Span) -> Span:
        return self._in_lines.position(span[0]), self._in_lines.position(span[1])

    def _join_pieces(self, wrapped: list[Span]) -> str:
        pieces = find_pieces(self.source)
        parts = []
        continues = False
        for piece, wraps in zip(pieces, find_wraps(self.source, pieces), strict=True):
            start = self._in_source.size
            parts.append(self.source[piece.start : piece.end])
            self._in_source.add(piece.start, piece.end)
            if wraps or continues:
                wrapped.append((start, self._in_source.size))
            if not wraps and piece is not pieces[-1]:
                parts.append("\n")
                self._in_source.add(piece.end, piece.end + 1)
            continues = wraps
        return "".join(parts)

    def _replace_marks(self, lines: str, marks: list[Mark]) -> str:
        parts: list[str] = []
        position = 0
        for start, end, stand_in, is_atom in [*marks, Mark(len(lines), len(lines))]:
            parts += (lines[position:start], stand_in)
            self._in_lines.add(position, start)
            if is_atom:
                self.atoms.append((self._in_lines.size, self._in_lines.size + len(stand_in)))
            self._in_lines.add(start, end, stand_in)
            position = end
        return "".join(parts)
