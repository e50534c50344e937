"""Ranges of a text, as the offset of their start and of their end."""

from collections.abc import Iterable
from typing import Any

import cython

Span = tuple[int, int]
# Held apart, all the pieces of a long text would be several times its size.
_MOST_PIECES = cython.declare(cython.const[cython.int], 1000)


@cython.ccall
def merged(spans: Iterable[Span]) -> list[Span]:
    """Sorted spans, with those that touch or overlap joined."""
    start: cython.Py_ssize_t
    end: cython.Py_ssize_t
    reach: cython.Py_ssize_t = -1
    joined: list[Span] = []
    for span in spans:
        start, end = span
        if not joined or start > reach:
            joined.append(span)
            reach = end
        elif end > reach:
            joined[-1], reach = (joined[-1][0], span[1]), end
    return joined


@cython.ccall
def union(spans: Iterable[Span]) -> tuple[Span, ...]:
    """The same for spans in any order."""
    return tuple(merged(sorted(spans)))


def deleted_from(sentences: Iterable[Any]) -> tuple[Span, ...]:
    """The union of the spans of all their steps."""
    spans: list[Span] = []
    for sentence in sentences:
        for step in sentence.steps:
            spans.extend(step.spans)
    return union(spans)


def runs(places: Iterable[int]) -> list[Span]:
    """Sorted offsets as spans."""
    return merged((at, at + 1) for at in places)


def without(text: str, spans: tuple[Span, ...]) -> str:
    """What sorted spans leave of a text."""
    kept: list[str] = []
    joined = []
    position: cython.Py_ssize_t = 0
    start: cython.Py_ssize_t
    end: cython.Py_ssize_t
    for start, end in spans:
        kept.append(text[position:start])
        position = end
        if len(kept) == _MOST_PIECES:
            joined.append("".join(kept))
            kept.clear()
    kept.append(text[position:])
    return "".join(joined + kept)
