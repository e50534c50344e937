"""The default method's candidates: whole phrases and trims, less all that a guard vetoes."""

import cython

from shorten.search.candidates import Candidate, Candidates
from shorten.search.draft import Draft
from shorten.search.edges import balanced_start, fuses, stands
from shorten.search.guards import guard
from shorten.search.guards.ties import Ties
from shorten.search.habits import Habits
from shorten.search.keep import describe_phrase, describe_trim
from shorten.search.trims import find_trims
from shorten.search.trims.trim import Trim
from shorten.settings import DEFAULT_RATIO
from shorten.text.network import Network
from shorten.text.phrase import Phrase
from shorten.text.tree import Tree

# All on the keep term's scale of log odds.
_PADDING: float = cython.declare(cython.double, -0.6)
_RISKY: float = cython.declare(cython.double, -0.4)
_DARING: float = cython.declare(cython.double, 3.5)
_LAST_RESORT: float = cython.declare(cython.double, 2.0)
_WORTH_RESTORING: float = cython.declare(cython.double, -1.0)


@cython.cclass
class Cuts(Candidates):
    _draft: Draft
    _candidates: list[Candidate]
    _holders: dict[Candidate, list[Phrase]]  # the phrases that must go before a candidate may

    def __init__(
        self, draft: Draft, tree: Tree, finer_than_bunsetsu: bool, keep: Network, habits: Habits
    ) -> None:
        self._draft = draft
        self._candidates = []
        self._holders = {}
        ties: Ties
        advice: Ties
        ties, advice = guard(tree)
        for phrase in tree.phrases[:-1]:
            holders = ties.holders_of_subtree(phrase)
            if holders is None:
                continue
            start = balanced_start(tree, tree.phrases[phrase.leftmost].start, phrase.end)
            if start < 0 or not draft.is_boundary(start) or draft.is_protected(start, phrase.end):
                continue
            describe_phrase(tree, phrase, habits, keep)
            candidate = self._add(start, phrase.end, keep.score())
            if holders:
                self._holders[candidate] = holders
            objectors = advice.holders_of_subtree(phrase)
            if objectors is None or objectors:
                candidate.keep = _LAST_RESORT + max(candidate.keep, 0.0)
        trim: Trim
        for trim in find_trims(tree, finer_than_bunsetsu):
            if draft.is_protected(trim.start, trim.end):
                continue
            if trim.kind == "padding":
                self._add(trim.start, trim.end, _PADDING)
            elif trim.kind == "clock":  # (現地時間)
                self._add(trim.start, trim.end, _LAST_RESORT)
            else:
                describe_trim(tree, trim, keep)
                self._add(trim.start, trim.end, keep.score())

    def spare_essentials(self, budget: cython.int) -> None:
        """Take no needless risk with a sentence that stays over its budget whatever is cut.

        It is spared the last resorts. If it cannot reach even the default ratio it is nearly all
        essentials, and is spared the risky cuts too: fewer of them, the lower the budget.
        """
        draft = self._draft
        length: cython.int = draft.length
        covered: cython.int = 0
        for candidate in self._candidates:
            if candidate.end > covered and self._may_become_free(candidate):
                length -= draft.length_of(max(candidate.start, covered), candidate.end)
                covered = candidate.end
        if length > budget:
            limit: cython.double = _LAST_RESORT
            if length > DEFAULT_RATIO * draft.length:
                limit = _RISKY + _DARING * max(DEFAULT_RATIO - budget / draft.length, 0.0)
            self._candidates = [each for each in self._candidates if each.keep < limit]

    @cython.cfunc
    def _may_become_free(self, candidate: Candidate) -> cython.bint:
        holder: Phrase
        for holder in self._holders.get(candidate, ()):
            for other in self._candidates:
                if (
                    other.start <= holder.start + holder.opens
                    and holder.end <= other.end
                    and other not in self._holders
                ):
                    break
            else:
                return False
        return True

    @cython.cfunc
    def _add(self, start: cython.int, end: cython.int, keep: float) -> Candidate:
        candidate = Candidate(start, end)
        candidate.keep = keep
        place: cython.int = len(self._candidates)
        while place:
            before = self._candidates[place - 1]
            if before.start < start or (before.start == start and before.end <= end):
                break
            place -= 1
        self._candidates.insert(place, candidate)
        return candidate

    @cython.ccall
    def cached(self) -> list[Candidate]:
        return self._candidates

    @cython.ccall
    def live(self) -> list[Candidate]:
        return [each for each in self._candidates if self.allows(each)]

    @cython.ccall
    def take(self, chosen: Candidate) -> None:
        draft = self._draft
        self._candidates = [
            each for each in self._candidates if draft.following(each.start) < each.end
        ]

    @cython.ccall
    def is_worth_restoring(self, candidate: Candidate) -> cython.bint:
        return candidate.keep > _WORTH_RESTORING

    @cython.ccall
    def allows(self, candidate: Candidate) -> cython.bint:
        if self._holders:
            holder: Phrase
            for holder in self._holders.get(candidate, ()):
                if stands(self._draft, holder):
                    return False
        return not fuses(self._draft, candidate.start, candidate.end)
