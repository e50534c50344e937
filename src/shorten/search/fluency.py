"""What the character language model makes of a cut."""

from array import array

import cython
import kenlm

from shorten.search.candidates import Candidate
from shorten.search.draft import Draft

_BEFORE: int = cython.declare(cython.int, 3)
_AFTER: int = cython.declare(cython.int, 2)


class Fluency:
    """A cut cannot affect the score of a candidate more than `reach` characters away."""

    def __init__(self, model: kenlm.Model, reach: int) -> None:
        self.reach = reach
        self._score = model.BaseScore
        self._beginning = kenlm.State()
        model.BeginSentenceWrite(self._beginning)
        self._scratch = [kenlm.State(), kenlm.State()]

    def read(self, draft: Draft) -> None:
        """Start on a draft that has no deletions yet."""
        self._draft = draft

    def score(self, candidate: Candidate) -> None:
        """Set the candidate's `change` in log10 probability."""
        raise NotImplementedError

    def perplexity(self, candidate: Candidate) -> float:
        """How badly the draft would read without a scored candidate."""
        raise NotImplementedError

    def commit(self, candidate: Candidate) -> None:
        """Follow the deletion of a scored candidate."""


class JunctionFluency(Fluency):
    """The log10 ratio of the perplexity just after a cut to what it was without the cut.

    Over the whole sentence, cutting a rare name or a number would look like a gain.
    """

    def __init__(self, model: kenlm.Model) -> None:
        Fluency.__init__(self, model, _BEFORE)
        self._nothing = kenlm.State()
        model.NullContextWrite(self._nothing)

    def score(self, candidate: Candidate) -> None:
        rejoined = self._log_probability(candidate.start, candidate.end)
        candidate.change = rejoined - self._log_probability(candidate.end, candidate.end)

    def perplexity(self, candidate: Candidate) -> float:
        return -candidate.change / _AFTER

    def _log_probability(self, start: cython.int, end: cython.int) -> float:
        """That of the characters from `end`, given those before `start`."""
        draft = self._draft
        position = start
        context: cython.int = 0
        while context < _BEFORE and draft.preceding(position) >= 0:
            position = draft.preceding(position)
            context += 1
        state = self._nothing if context == _BEFORE else self._beginning
        total: cython.double = 0.0
        for turn in range(context + _AFTER):
            position = draft.following(end if turn == context else position)
            ended: cython.bint = position == len(draft.text)
            after = self._scratch[turn & 1]
            value: cython.double = self._score(
                state, "</s>" if ended else draft.text[position], after
            )
            total += value if turn >= context else 0.0
            if ended:
                break
            state = after
            position += 1
        return total


class SentenceFluency(Fluency):
    """The paper's perplexity, of the whole draft with its end mark, kept up cut by cut."""

    def __init__(self, model: kenlm.Model) -> None:
        Fluency.__init__(self, model, model.order - 1)
        self._states: list[kenlm.State] = []  # the model's state after each position

    def read(self, draft: Draft) -> None:
        self._draft = draft
        self._tokens = list(draft.text)
        self._tokens.append("</s>")
        if len(self._states) < len(self._tokens):
            self._states = [kenlm.State() for _ in range(2 * len(self._tokens))]
            self._log_probabilities = array("d", bytes(8 * len(self._states)))
        self._total = 0.0
        state = self._beginning
        for position in range(len(self._tokens)):
            after = self._states[position]
            self._log_probabilities[position] = self._score(state, self._tokens[position], after)
            self._total += self._log_probabilities[position]
            state = after

    def score(self, candidate: Candidate) -> None:
        candidate.change = self._rejoin(candidate.start, candidate.end, False)
        for position in range(candidate.start, candidate.end):
            if self._draft.stands(position):
                candidate.change -= self._log_probabilities[position]

    @cython.cpow(True)
    def perplexity(self, candidate: Candidate) -> float:
        size: cython.int = self._draft.size - candidate.size + 1
        perplexity: cython.double = 10.0 ** (-(self._total + candidate.change) / size)
        return perplexity

    def commit(self, candidate: Candidate) -> None:
        self._rejoin(candidate.start, candidate.end, True)
        self._total += candidate.change

    def _rejoin(self, start: cython.int, end: cython.int, commit: cython.bint) -> float:
        draft = self._draft
        change: cython.double = 0.0
        previous = draft.preceding(start)
        state = self._states[previous] if previous >= 0 else self._beginning
        position = end
        for turn in range(self.reach):
            position = draft.following(position)
            after = self._scratch[turn & 1]
            log_probability: cython.double = self._score(state, self._tokens[position], after)
            change += log_probability - self._log_probabilities[position]
            # Once the model has forgotten the junction, no later probability can differ.
            forgotten: cython.bint = after == self._states[position]
            if commit:
                self._log_probabilities[position] = log_probability
                self._scratch[turn & 1] = self._states[position]
                self._states[position] = after
            state = after
            position += 1
            if forgotten or position == len(self._tokens):
                break
        return change
