"""A sentence as it stands, part-way through its deletions."""

import cython

from shorten.text.article import Reading

_GONE: int = cython.declare(cython.int, 0)
_STANDING: int = cython.declare(cython.int, 1)
_PROTECTED: int = cython.declare(cython.int, 2)
_ONE_STANDING: bytearray = cython.declare(bytearray, bytearray([_STANDING]))


@cython.no_gc
@cython.cclass
class Draft:
    """Positions index the normalised `text` and never shift. A range means what stands in it.

    `size` counts the normalised characters that stand, which is what the language model sees.
    `length` is what the budget limits: the original's code points, or after `count_graphemes`
    the characters that a reader would count.
    """

    def __init__(self, text: str, offsets: list[int] | None, origin: int) -> None:
        """`offsets` is from `normalize`, and `origin` is the sentence's place in its article."""
        self.text = text
        self.size = len(text)
        self.length = len(text) if offsets is None else offsets[-1]
        self._offsets = offsets
        self._origin = origin
        self._counts_graphemes = False
        self._state = _ONE_STANDING * (len(text) + 1)

    def protect(self, mask: bytearray) -> None:
        """Forbid deleting each character whose offset in the article is set in `mask`."""
        edges = [at for at in range(len(self.text) + 1) if self.is_boundary(at)]
        for index in range(len(edges) - 1):
            if any(mask[self.original(edges[index]) : self.original(edges[index + 1])]):
                self._state[edges[index]] = _PROTECTED

    def count_graphemes(self, on: cython.bint) -> None:
        self._counts_graphemes = on
        self.length = self.length_of(0, len(self.text))

    def stands(self, position: cython.int) -> cython.bint:
        return self._state[position] != _GONE

    def following(self, position: cython.int) -> cython.int:
        """The first position at or after this one that stands. The end of the text always does."""
        while self._state[position] == _GONE:
            position += 1
        return position

    def preceding(self, position: cython.int) -> cython.int:
        """The last position before this one that stands, or -1."""
        position -= 1
        while position >= 0 and self._state[position] == _GONE:
            position -= 1
        return position

    def original(self, position: cython.int) -> cython.int:
        """The offset in the article of a grapheme boundary."""
        if self._offsets is not None:
            position = self._offsets[position]
        return self._origin + position

    def is_boundary(self, position: cython.int) -> cython.bint:
        return self.original(position) >= self._origin

    def is_protected(self, start: cython.int, end: cython.int) -> cython.bint:
        for position in range(start, end):
            if self._state[position] == _PROTECTED:
                return True
        return False

    def size_of(self, start: cython.int, end: cython.int) -> cython.int:
        size: cython.int = 0
        for position in range(start, end):
            size += self._state[position] != _GONE
        return size

    def length_of(self, start: cython.int, end: cython.int) -> cython.int:
        if self._offsets is None:
            return self.size_of(start, end)
        length: cython.int = 0
        following: cython.int = end
        for position in range(end - 1, start - 1, -1):
            if self.is_boundary(position):
                if self.stands(position):
                    points: cython.int = self.original(following) - self.original(position)
                    length += 1 if self._counts_graphemes else points
                following = position
        return length

    def delete(self, start: cython.int, end: cython.int) -> None:
        self.size -= self.size_of(start, end)
        self.length -= self.length_of(start, end)
        for position in range(start, end):
            self._state[position] = _GONE

    def spans_of(self, start: cython.int, end: cython.int) -> tuple[tuple[int, int], ...]:
        """What stands in a range, as spans of the article."""
        spans = []
        position = self.following(start)
        while position < end:
            first = position
            while position < end and self.stands(position):
                position += 1
            spans.append((self.original(first), self.original(position)))
            position = self.following(position)
        return tuple(spans)

    def restore(self, start: cython.int, end: cython.int) -> None:
        """Put back all of a range."""
        self.size -= self.size_of(start, end)
        self.length -= self.length_of(start, end)
        for position in range(start, end):
            self._state[position] = _STANDING
        self.size += end - start
        self.length += self.length_of(start, end)


def draft_of(sentence: Reading, protected: bytearray | None) -> Draft:
    """`protected` is the article's mask from `Protection`."""
    draft = Draft(sentence.text, sentence.offsets, sentence.start)
    if protected:
        draft.protect(protected)
    return draft
