"""The trainer's options: their defaults and their limits.

The thresholds grow with the corpus: a small one needs its rare strings, and a large one
would otherwise give a model that is slow and too big to share.
"""

from collections.abc import Sequence
from pathlib import Path

from shorten.training.ngrams import ORDER

_CHARS_PER_MIN_COUNT = 3_000_000
# For each order, the corpus size that raises its threshold by one. Unigrams all stay.
_CHARS_PER_PRUNE = (8_000_000, 4_500_000, 3_300_000, 2_300_000)
# Long n-grams seen once would be most of a small corpus's model, and spell out its text.
_LEAST_PRUNE = (0, 1, 1, 1)


def default_min_count(characters: int) -> int:
    return max(2, 1 + characters // _CHARS_PER_MIN_COUNT)


def default_prune(characters: int) -> list[int]:
    steps = zip(_LEAST_PRUNE, _CHARS_PER_PRUNE, strict=True)
    return [0, *(max(least, characters // step) for least, step in steps)]


def check_options(min_count: int | None, prune: Sequence[int] | None, lm: Path | None) -> None:
    if min_count is not None and min_count < 1:
        raise ValueError(f"min-count must be at least 1, not {min_count}")
    if prune is not None and (len(prune) != ORDER or prune[0] != 0 or sorted(prune) != list(prune)):
        raise ValueError(
            f"prune must be {ORDER} counts that start at 0 and never fall, such as 0 0 1 1 2"
        )
    if prune is not None and lm is not None:
        raise ValueError("prune cannot be used with lm, whose model is taken as it is")
