"""Carry a result from the prose back to its source, and see what that would break."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from heapq import merge

from shorten.result import Sentence, Step
from shorten.spans import Span, deleted_from, merged, union
from shorten.text.patterns import deferred
from shorten.text.prose.view import Pair, View

# Two of a kind that come to touch read as another mark: `a``b`, **a****b**.
_DELIMITERS = "`*_~$"
# A cut that left one of these at the start of a line would make a list, heading or quotation.
BLOCK_MARKER = deferred(r" {0,3}(?:[-*+>]|#{1,6}|(?<![0-9])[0-9]{1,3}[.)]) ")


def damage(
    view: View, wholes: list[Span], deleted: Sequence[Span], dropped: list[Span]
) -> list[Span]:
    """The spans of the prose that have to stay, because these deletions break the structure."""
    standing = _standing(view.text, deleted)
    spans = [s for s in wholes if standing.find(0, *s) >= 0 and standing.find(1, *s) >= 0]
    # An emptied line would end its paragraph. A sentence that is dropped takes its line ends along.
    if emptied := [(a, b) for a, b in view.wrapped_lines if a < b and standing.find(1, a, b) < 0]:
        outside = _standing(view.text, dropped)
        spans += [(b - 1, b) for a, b in emptied if outside[a] and outside[b - 1]]
    for start, end in deleted:
        if view.text[start - 1 : start] in "\n" and BLOCK_MARKER.match(view.text, end):
            spans.append((start, start + 1))
    if any(each in view.source for each in _DELIMITERS):
        spans += _between_delimiters(view, deleted, standing)
    return spans


def _between_delimiters(view: View, deleted: Sequence[Span], standing: bytearray) -> list[Span]:
    spans = []
    marks = [s for pair in _emptied(view, standing) for s in (pair.opening, pair.closing)]
    words = (each for span in deleted for each in view.source_spans(*span))
    for start, end in merged(merge(view.mark_spans(marks), words)):
        before, after = view.source[start - 1 : start], view.source[end : end + 1]
        if before and before == after and before in _DELIMITERS:
            last = view.prose_span(start, end)[1]
            spans.append((last - 1, last))
    return spans


def restore(view: View, sentences: list[Sentence]) -> None:
    """In place. A pair goes with the steps that take its first and its last character."""
    marks_at: dict[int, list[Span]] = {}
    deleted = deleted_from(sentences)
    for start, end in deleted:
        opens_line = view.text[start - 1 : start] in "\n" and end < len(view.text)
        if opens_line and (space := view.leading_space(end)):
            marks_at[end - 1] = [space]
    for start, end, opening, closing in _emptied(view, _standing(view.text, deleted)):
        marks_at.setdefault(start, []).append(opening)
        marks_at.setdefault(end - 1, []).append(closing)

    def source_spans(spans: tuple[Span, ...]) -> tuple[Span, ...]:
        marked = [
            at for a, b in spans for at in places[bisect_left(places, a) : bisect_left(places, b)]
        ]
        marks = [mark for at in marked for mark in marks_at[at]]
        words = [each for span in spans for each in view.source_spans(*span)]
        return union(words + view.mark_spans(marks))

    places, edges = sorted(marks_at), _Edges(view)
    del deleted  # it would keep a long article's old spans beside the new
    for index, sentence in enumerate(sentences):
        steps = [Step(source_spans(spans), terms, risk) for spans, terms, risk in sentence.steps]
        start, end = edges.around(sentence)
        if index:  # pairs that cross, in faulty markup, could make sentences overlap
            start = min(max(start, sentences[index - 1].end), end)
        sentences[index] = _placed(sentence, start, end, tuple(steps))


class _Edges:
    """A sentence's place takes in the marks that open at its start and close at its end."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._openings: dict[int, list[Span]] = {}
        self._closings: dict[int, list[Span]] = {}
        for start, end, opening, closing in view.pairs:
            if start < end:
                self._openings.setdefault(start, []).append(opening)
                self._closings.setdefault(end, []).append(closing)

    def around(self, sentence: Sentence) -> Span:
        marks = self._openings.get(sentence.start, []) + self._closings.get(sentence.end, [])
        words = self._view.source_extent(sentence.start, sentence.end)
        if not marks:
            return words
        spans = [words, *self._view.mark_spans(marks)]
        return min(start for start, _ in spans), max(end for _, end in spans)


def _placed(sentence: Sentence, start: int, end: int, steps: tuple[Step, ...]) -> Sentence:
    """The length counts the markup that is left, and the ceiling rises by as much."""
    length = end - start - sum([b - a for step in steps for a, b in step.spans])
    budget = sentence.budget + length - sentence.length
    return Sentence(start, end, budget, length, steps)


def _standing(text: str, deleted: Iterable[Span]) -> bytearray:
    standing = bytearray(b"\1") * len(text)
    for start, end in deleted:
        standing[start:end] = bytes(end - start)
    return standing


def _emptied(view: View, standing: bytearray) -> list[Pair]:
    return [p for p in view.pairs if p.start < p.end and standing.find(1, p.start, p.end) < 0]
