"""The form of a text that MeCab, the language model and the tables see."""

import unicodedata

import cython

from shorten.text.graphemes import clusters

PLACEHOLDER = "▁"

# Reordering combining marks is quadratic, and no real grapheme is this long.
_MAX_GRAPHEME = 32

_UNSEEN = cython.declare(cython.int, 0)
_SAME = cython.declare(cython.int, 1)
_CHANGED = cython.declare(cython.int, 2)
# Filled as characters are met, which costs nothing at start-up.
_states = cython.declare(bytearray, bytearray(0x110000))
_replacements = cython.declare(dict, {})


def exact(text: object) -> str:
    """Compiled code refuses a subclass of str, whose own `__str__` may give something else."""
    if not isinstance(text, str):
        raise TypeError(f"expected a string, not {type(text).__name__}")
    return text if type(text) is str else str.__str__(text)


def normalize(text: str) -> tuple[str, list[int] | None]:
    """NFKC, grapheme by grapheme, with PLACEHOLDER for each space, control or lone surrogate.

    The list gives the original offset of each position in the result, its end included, or -1
    inside a grapheme. It is None when each position is a boundary and is its own offset.
    """
    pieces: list[str] = []
    # (start, end, normalised length) of each grapheme that is not one code point on both sides.
    uneven: list[tuple[int, int, int]] = []
    position = 0
    for start, end in clusters(text):
        _add_single_characters(text, position, start, pieces, uneven)
        pieces.append(_fold(text[start:end]))
        uneven.append((start, end, len(pieces[-1])))
        position = end
    _add_single_characters(text, position, len(text), pieces, uneven)
    return "".join(pieces), _offsets(len(text), uneven) if uneven else None


@cython.cfunc
def _add_single_characters(
    text: str,
    start: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    pieces: list[str],
    uneven: list[tuple[int, int, int]],
) -> None:
    index: cython.Py_ssize_t
    code: cython.int
    replacement: str
    copied: cython.Py_ssize_t = start
    for index in range(start, end):
        code = ord(text[index])
        if _states[code] == _UNSEEN:
            _learn(code)
        if _states[code] == _SAME:
            continue
        replacement = _replacements[code]
        if copied < index:
            pieces.append(text[copied:index])
        pieces.append(replacement)
        copied = index + 1
        if len(replacement) != 1:
            uneven.append((index, copied, len(replacement)))
    pieces.append(text[copied:end])


def _learn(code: int) -> None:
    folded = _fold(chr(code))
    if folded == chr(code):
        _states[code] = _SAME
    else:
        _replacements[code] = folded
        _states[code] = _CHANGED


def _fold(grapheme: str) -> str:
    # Spaces are replaced last, because NFKC makes some: ゛ becomes a space and a mark.
    return "".join(
        [
            PLACEHOLDER if char.isspace() or unicodedata.category(char) in ("Cc", "Cs") else char
            for start in range(0, len(grapheme), _MAX_GRAPHEME)
            for char in unicodedata.normalize("NFKC", grapheme[start : start + _MAX_GRAPHEME])
        ]
    )


def _offsets(length: int, uneven: list[tuple[int, int, int]]) -> list[int]:
    offsets: list[int] = []
    position = 0
    for start, end, size in uneven:
        offsets.extend(range(position, start + 1))
        offsets.extend([-1] * (size - 1))
        position = end
    offsets.extend(range(position, length + 1))
    return offsets
