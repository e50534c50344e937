"""Where each character of a text came from, in a text that it was made out of."""

from array import array
from bisect import bisect_left, bisect_right

from shorten.spans import Span


class Origins:
    """Held by the run, since a table by the character is several times the size of its text.

    A run is copied from the other text, or else all of it stands in for one span of that.
    """

    def __init__(self) -> None:
        self.size = 0
        self._starts, self._firsts, self._lasts = array("i"), array("i"), array("i")
        self._stand_ins = bytearray()

    def add(self, first: int, last: int, stand_in: str | None = None) -> None:
        size = last - first if stand_in is None else len(stand_in)
        if size:
            self._starts.append(self.size)
            self._firsts.append(first)
            self._lasts.append(last)
            self._stand_ins.append(stand_in is not None)
            self.size += size

    def of(self, position: int) -> Span:
        """What one character shows."""
        run = bisect_right(self._starts, position) - 1
        if self._stand_ins[run]:
            return self._firsts[run], self._lasts[run]
        first = self._firsts[run] + position - self._starts[run]
        return first, first + 1

    def spans(self, start: int, end: int) -> list[Span]:
        """What a range shows. What is stood in for goes with the first character."""
        spans: list[Span] = []
        run = bisect_right(self._starts, start) - 1
        while start < end and run < len(self._starts) and (place := self._starts[run]) < end:
            first, last = self._firsts[run], self._lasts[run]
            if not self._stand_ins[run]:
                spans.append((first + max(start - place, 0), min(first + end - place, last)))
            elif start <= place:
                spans.append((first, last))
            run += 1
        return spans

    def position(self, origin: int) -> int:
        """The first character that comes from this offset or a later one."""
        run = bisect_left(self._firsts, origin)
        if run and not self._stand_ins[run - 1] and origin < self._lasts[run - 1]:
            return self._starts[run - 1] + origin - self._firsts[run - 1]
        return self._starts[run] if run < len(self._starts) else self.size

    def mask(self, original: bytearray) -> bytearray:
        """Set for each character that shows anything set in the other text's mask."""
        mask = bytearray()
        for run, end in enumerate([*self._starts[1:], self.size] if self.size else ()):
            shown = original[self._firsts[run] : self._lasts[run]]
            mask += bytes([any(shown)]) * (end - len(mask)) if self._stand_ins[run] else shown
        return mask
