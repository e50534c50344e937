"""The greedy loop, which every method and unit shares."""

import cython

from shorten.result import Step
from shorten.search.candidates import Candidate, Candidates
from shorten.search.draft import Draft
from shorten.search.fluency import Fluency
from shorten.search.scoring import Scorer
from shorten.search.weights import Weigher


def shorten_draft(
    draft: Draft,
    budget: cython.int,
    candidates: Candidates,
    scorer: Scorer,
    fluency: Fluency,
    weigher: Weigher,
) -> tuple[Step, ...]:
    """Delete the least important candidate until the draft fits or none is left.

    Only a candidate's change in log probability and its weight are cached. Its importance also
    depends on the whole draft, so it is worked out afresh at every step.
    """
    steps: list[Step] = []
    taken: list[Candidate] = []
    while draft.length > budget:
        excess: cython.int = draft.length - budget
        chosen = _least_important(candidates.live(), excess, draft, scorer, fluency, weigher)
        if chosen is None:
            break
        terms = scorer.terms(chosen, fluency.perplexity(chosen), excess)
        steps.append(Step(draft.delete(chosen.start, chosen.end), terms))
        taken.append(chosen)
        if draft.length > budget:
            fluency.commit(chosen)
            weigher.cut_at(chosen.start)
            candidates.take(chosen)
            _expire(candidates.cached(), chosen, draft, fluency.reach)
    if draft.length < budget and len(steps) > 1:
        _restore(draft, budget, candidates, taken, steps)
    return tuple(steps)


@cython.cfunc
def _least_important(
    live: list[Candidate],
    excess: cython.int,
    draft: Draft,
    scorer: Scorer,
    fluency: Fluency,
    weigher: Weigher,
) -> Candidate | None:
    """The first of the lowest importance. One that cannot win is not put to KenLM."""
    favourite: Candidate | None = None
    for candidate in live:
        if not candidate.measured:
            candidate.size = draft.size_of(candidate.start, candidate.end)
            candidate.length = draft.length_of(candidate.start, candidate.end)
            candidate.weight = weigher.weigh(candidate.start, candidate.end)
            candidate.measured = True
        candidate.other_terms = scorer.other_terms(candidate, excess)
        if favourite is None or candidate.other_terms < favourite.other_terms:
            favourite = candidate
    if favourite is None:
        return None
    chosen: Candidate | None = None
    lowest = _importance(favourite, scorer, fluency)
    least_perplexity = scorer.least_perplexity_term()
    for candidate in live:
        if candidate.other_terms + least_perplexity <= lowest:
            importance = _importance(candidate, scorer, fluency)
            if importance < lowest or (chosen is None and importance == lowest):
                chosen, lowest = candidate, importance
    return chosen


@cython.cfunc
def _importance(candidate: Candidate, scorer: Scorer, fluency: Fluency) -> float:
    if not candidate.scored:
        fluency.score(candidate)
        candidate.scored = True
    return candidate.other_terms + scorer.perplexity_term(fluency.perplexity(candidate))


@cython.cfunc
def _restore(
    draft: Draft,
    budget: cython.int,
    candidates: Candidates,
    taken: list[Candidate],
    steps: list[Step],
) -> None:
    """Take back the steps, latest and so dearest first, that the last one has made needless."""
    for index in range(len(taken) - 2, -1, -1):
        candidate = taken[index]
        if draft.length + candidate.length > budget or not candidates.is_worth_restoring(candidate):
            continue
        others = taken[:index] + taken[index + 1 :]
        if _overlaps(candidate, others):
            continue
        draft.restore(candidate.start, candidate.end)
        if not [other for other in others if not candidates.allows(other)]:
            del taken[index], steps[index]
        else:
            draft.delete(candidate.start, candidate.end)


@cython.cfunc
def _overlaps(candidate: Candidate, others: list[Candidate]) -> cython.bint:
    for other in others:
        if other.start < candidate.end and candidate.start < other.end:
            return True
    return False


@cython.cfunc
def _expire(cached: list[Candidate], cut: Candidate, draft: Draft, reach: cython.int) -> None:
    """Forget what the cut has outdated: scores within the model's reach of it, and no more."""
    left: cython.int = cut.start
    right: cython.int = cut.end
    for _ in range(reach):
        left = max(draft.preceding(left), 0)
        right = min(draft.following(right) + 1, len(draft.text))
    for candidate in cached:
        if candidate.end >= left and candidate.start <= right:
            candidate.scored = False
            if candidate.end > cut.start and candidate.start < cut.end:
                candidate.measured = False
