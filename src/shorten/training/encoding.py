"""Text as dense integer codes, which the suffix array and the n-gram counts both need."""

import sys
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]

# Normalised text holds no line feed, so one can mark the end of an article or a sentence.
TERMINATOR = "\n"
TERMINATOR_CODE = 0


class Encoded(NamedTuple):
    codes: Integers
    code_points: Integers  # indexed by code


def encode(texts: list[str]) -> Encoded:
    """Join normalised texts, each followed by TERMINATOR_CODE."""
    points = np.frombuffer(TERMINATOR.join([*texts, ""]).encode("utf-32-le"), dtype="<u4")
    is_used = np.zeros(sys.maxunicode + 1, dtype=bool)
    is_used[points] = True
    is_used[ord(TERMINATOR)] = False
    code_points = np.concatenate([[ord(TERMINATOR)], np.flatnonzero(is_used)])
    code_of_point = np.zeros(len(is_used), dtype=np.min_scalar_type(len(code_points)))
    code_of_point[code_points] = np.arange(len(code_points))
    return Encoded(code_of_point[points], code_points)
