"""Ranges of a text, as the offset of their start and of their end."""

from collections.abc import Iterable, Iterator

import cython

Span = tuple[int, int]
# Held apart, all the pieces of a long text would be several times its size.
_MOST_PIECES = cython.declare(cython.const[cython.int], 1000)


def joining(spans: Iterable[Span]) -> Iterator[Span]:
    """Sorted spans, with those that touch or overlap joined."""
    start: cython.Py_ssize_t
    end: cython.Py_ssize_t
    reach: cython.Py_ssize_t = -1
    last: Span | None = None
    for span in spans:
        start, end = span
        if last is None or start > reach:
            if last is not None:
                yield last
            last, reach = span, end
        elif end > reach:
            last, reach = (last[0], span[1]), end
    if last is not None:
        yield last


def merged(spans: Iterable[Span]) -> list[Span]:
    return list(joining(spans))


def union(spans: Iterable[Span]) -> tuple[Span, ...]:
    """The same for spans in any order."""
    return tuple(joining(sorted(spans)))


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
    return "".join([*joined, *kept, text[position:]])
