"""What the character language model makes of the junction that a cut leaves."""

from array import array

import cython
import kenlm

from shorten.text.keys import with_char

_BEFORE: int = cython.declare(cython.int, 3)
_AFTER: int = cython.declare(cython.int, 2)
_SLOT_BITS: int = cython.declare(cython.int, 8)


class Junctions:
    """Cuts share their edges, and phrases their endings, so KenLM's latest answers are kept.

    There is a table for each length of n-gram, with the state after it and its last probability.
    """

    def __init__(self, model: kenlm.Model) -> None:
        self._score = model.BaseScore
        self._beginning, self._nothing = kenlm.State(), kenlm.State()
        model.BeginSentenceWrite(self._beginning)
        model.NullContextWrite(self._nothing)
        slots: cython.int = (_BEFORE + _AFTER) << _SLOT_BITS
        self._states: list[kenlm.State | None] = [None] * slots
        self._keys, self._values = array("Q", bytes(8 * slots)), array("d", bytes(8 * slots))

    def log_ratio(self, text: str, start: cython.int, end: cython.int) -> float:
        """The log10 ratio of the perplexity just after a cut to what it is without the cut.

        Over the whole sentence, cutting a rare name or a number would look like a gain.
        """
        uncut = self._log_probability(text, end, end)
        return (uncut - self._log_probability(text, start, end)) / _AFTER

    def _log_probability(self, text: str, start: cython.int, end: cython.int) -> float:
        """That of the characters from `end`, given those before `start`."""
        context: cython.int = min(start, _BEFORE)
        opening = self._nothing if context == _BEFORE else self._beginning
        # Normalised text has no line end, so that can stand for the marks at both its ends.
        key: cython.ulonglong = 0 if context == _BEFORE else with_char(0, "\n")
        total: cython.double = 0.0
        previous: cython.int = -1
        for turn in range(context + min(_AFTER, len(text) + 1 - end)):
            position: cython.int = (start if turn < context else end) + turn - context
            key = with_char(key, text[position] if position < len(text) else "\n")
            slot: cython.int = turn << _SLOT_BITS | key >> (64 - _SLOT_BITS)
            if self._keys[slot] != key:
                if self._states[slot] is None:
                    self._states[slot] = kenlm.State()
                state = self._states[previous] if turn else opening
                token = text[position : position + 1] or "</s>"
                self._values[slot] = self._score(state, token, self._states[slot])
                self._keys[slot] = key
            total += self._values[slot] if turn >= context else 0.0
            previous = slot
        return total
