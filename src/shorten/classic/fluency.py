"""The paper's perplexity, of the whole draft with its end mark, kept up cut by cut."""

from array import array

import cython
import kenlm

from shorten.classic.candidates import Candidate
from shorten.text.draft import Draft


@cython.cclass
class Fluency:
    """A cut cannot affect the score of a candidate more than `reach` characters away."""

    def __init__(self, model: kenlm.Model) -> None:
        self.reach: int = model.order - 1
        self._score = model.BaseScore
        self._beginning = kenlm.State()
        model.BeginSentenceWrite(self._beginning)
        self._scratch = [kenlm.State(), kenlm.State()]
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
        """Set the candidate's `change` in log10 probability."""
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
