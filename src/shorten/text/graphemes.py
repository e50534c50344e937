"""Find the characters that take several code points, such as ｶﾞ, 葛󠄀 and emoji sequences."""

import unicodedata
from functools import cache
from typing import TYPE_CHECKING

import cython

if TYPE_CHECKING:
    import regex

_WINDOW = 32
# Japanese changes script so often that the tests of `_stands_alone` cannot be predicted.
_known_alone = cython.declare(cython.uchar[0x110000])


def clusters(text: str) -> list[tuple[int, int]]:
    """The spans of the graphemes of more than one code point, in order. CRLF is left out."""
    found: list[tuple[int, int]] = []
    boundary: cython.Py_ssize_t = 0
    index: cython.Py_ssize_t
    start: cython.Py_ssize_t
    char: cython.Py_UCS4
    for index, char in enumerate(text):
        code: cython.uint = ord(char)
        if _known_alone[code] or index < boundary:
            continue
        if _stands_alone(char):
            _known_alone[code] = True
            continue
        boundary = max(boundary, index - 1)
        while boundary <= index:
            start = boundary
            boundary = _grapheme_end(text, start)
            if boundary - start > 1:
                found.append((start, boundary))
    return found


@cython.cfunc
def _stands_alone(char: cython.Py_UCS4) -> cython.bint:
    """Whether a grapheme ends between any two such characters. False when in doubt."""
    code: cython.uint = ord(char)
    if 0x309B <= code <= 0x9FFF or 0x3030 <= code <= 0x3098 or code < 0x300:
        return True
    if 0x2010 <= code <= 0x20CF or 0x2100 <= code <= 0x2BFF or 0x3000 <= code <= 0x3029:
        return True
    if 0xFE30 <= code <= 0xFFFF:
        return code != 0xFF9E and code != 0xFF9F
    if 0xAC00 <= code <= 0xD7A3 or 0xD800 <= code <= 0xFAFF or 0x20000 <= code <= 0x3FFFF:
        return True
    return code < 0x530 and unicodedata.category(char)[0] == "L"


def _grapheme_end(text: str, start: int) -> int:
    # On a slice, because \X looks back over a whole run of flags at each step.
    size = _WINDOW
    while True:
        match = _grapheme().match(text[start : start + size])
        assert match is not None
        if match.end() < size:
            return start + match.end()
        size *= 2


@cache
def _grapheme() -> "regex.Pattern[str]":
    import regex

    return regex.compile(r"\X")
