"""The names of the word lists. A set of them is an integer, with a bit for each."""

import sys
from collections.abc import Iterable
from pathlib import Path

WORD_LISTS = Path(__file__).parent.parent / "data" / "words.txt"
_LINES = WORD_LISTS.read_text(encoding="utf-8").splitlines()
CUES = sorted([sys.intern(line.strip("[]")) for line in _LINES if line.startswith("[")])
if len(CUES) > 62:
    raise ValueError("there are more word lists than an integer has bits")
CUE_NUMBERS = {name: number for number, name in enumerate(CUES)}


def cue_set(names: Iterable[str]) -> int:
    return sum({1 << CUE_NUMBERS[name] for name in names})


POINTING_BACK = cue_set(["anaphor", "same", "same-time"])
