"""Whether a text as a whole is hard-wrapped. The prose layer judges each of its line ends."""

from itertools import pairwise

from shorten.text.prose.pieces import find_pieces
from shorten.text.prose.wraps import NARROWEST, find_wraps, is_sure_wrap
from shorten.text.sentences import ends_in_closing_punctuation, has_japanese

_LEAST_WRAPPED_SHARE = 0.25
_MOST_WRAPS_BY_CHANCE = 2


def first_wrapped_line(lines: list[str], least_wraps: int = 1) -> int | None:
    """The index of the first line that breaks off mid-sentence, if enough of them do."""
    long = [x for x in map(str.rstrip, lines) if len(x) >= NARROWEST and has_japanese(x)]
    needed = max(least_wraps, int(_LEAST_WRAPPED_SHARE * len(long)) + 1)
    # Checked first because news fails it at once.
    if len(lines) < 2 or sum(not ends_in_closing_punctuation(line) for line in long) < needed:
        return None
    text = "\n".join([line.rstrip("\r\n") for line in lines])
    pieces = find_pieces(text)
    wrapped = [
        (piece, below)
        for (piece, below), wraps in zip(pairwise(pieces), find_wraps(text, pieces), strict=False)
        if wraps and piece.end - piece.line_start >= NARROWEST
    ]
    is_shown = len(wrapped) > _MOST_WRAPS_BY_CHANCE or any(
        is_sure_wrap(text[piece.start : piece.end], text[below.start : below.end])
        for piece, below in wrapped
    )
    return text.count("\n", 0, wrapped[0][0].end) if is_shown and len(wrapped) >= needed else None
