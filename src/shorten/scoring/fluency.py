"""What the character language model makes of the junction that a cut leaves."""

import cython
import kenlm

_BEFORE: int = cython.declare(cython.int, 3)
_AFTER: int = cython.declare(cython.int, 2)


@cython.cclass
class Junctions:
    def __init__(self, model: kenlm.Model) -> None:
        self._score = model.BaseScore
        self._beginning, self._nothing = kenlm.State(), kenlm.State()
        model.BeginSentenceWrite(self._beginning)
        model.NullContextWrite(self._nothing)
        self._scratch = [kenlm.State(), kenlm.State()]

    def log_ratio(self, text: str, start: cython.int, end: cython.int) -> float:
        """The log10 ratio of the perplexity just after a cut to what it is without the cut.

        Over the whole sentence, cutting a rare name or a number would look like a gain.
        """
        uncut = self._log_probability(text, end, end)
        return (uncut - self._log_probability(text, start, end)) / _AFTER

    def _log_probability(self, text: str, start: cython.int, end: cython.int) -> float:
        """That of the characters from `end`, given those before `start`."""
        context: cython.int = min(start, _BEFORE)
        state = self._nothing if context == _BEFORE else self._beginning
        total: cython.double = 0.0
        for turn in range(context + min(_AFTER, len(text) + 1 - end)):
            position: cython.int = (start if turn < context else end) + turn - context
            after = self._scratch[turn & 1]
            token = text[position : position + 1] or "</s>"
            value: cython.double = self._score(state, token, after)
            total += value if turn >= context else 0.0
            state = after
        return total
