"""The user's own terms and patterns, which no cut may touch."""

import re
from collections.abc import Iterable, Iterator

from shorten.spans import Span
from shorten.text.normalize import normalize


class Protection:
    """Terms match in any width. A pattern is tried on the text as written and as normalised."""

    def __init__(self, terms: Iterable[str], patterns: Iterable[str]) -> None:
        self._terms = {normalize(term)[0] for term in terms if term}
        self._prefixes = {term[:end] for term in self._terms for end in range(1, len(term) + 1)}
        self._patterns = [re.compile(pattern) for pattern in patterns]

    def mask(self, article: str) -> bytearray:
        """1 for each protected character of the article."""
        text, offsets = normalize(article)
        spans = list(self._term_spans(text))
        if text != article:
            spans += self._pattern_spans(text)
        if offsets is not None:
            spans = [_whole_graphemes(start, end, offsets) for start, end in spans]
        mask = bytearray(len(article))
        for start, end in spans + self._pattern_spans(article):
            mask[start:end] = b"\1" * (end - start)
        return mask

    def _pattern_spans(self, text: str) -> list[Span]:
        return [match.span() for pattern in self._patterns for match in pattern.finditer(text)]

    def _term_spans(self, text: str) -> Iterator[Span]:
        """Every occurrence, overlapping ones too, in a time that a long list does not raise."""
        for start, char in enumerate(text):
            if char in self._prefixes:
                end = start + 1
                while end <= len(text) and text[start:end] in self._prefixes:
                    if text[start:end] in self._terms:
                        yield start, end
                    end += 1


def _whole_graphemes(start: int, end: int, offsets: list[int]) -> Span:
    while offsets[start] < 0:
        start -= 1
    while offsets[end] < 0:
        end += 1
    return offsets[start], offsets[end]
