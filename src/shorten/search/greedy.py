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
    least_perplexity = scorer.least_perplexity()
    while draft.length > budget:
        excess: cython.int = draft.length - budget
        chosen: Candidate | None = None
        lowest: cython.double = 0.0
        live: list[Candidate] = candidates.live()
        for candidate in live:
            if not candidate.measured:
                candidate.size = draft.size_of(candidate.start, candidate.end)
                candidate.length = draft.length_of(candidate.start, candidate.end)
                candidate.weight = weigher.weigh(candidate.start, candidate.end)
                candidate.measured = True
            importance = scorer.other_terms(candidate, excess)
            if chosen is not None and importance + least_perplexity >= lowest:
                continue
            if not candidate.scored:
                fluency.score(candidate)
            importance += scorer.perplexity(candidate, fluency.total, draft.size)
            if chosen is None or importance < lowest:
                chosen, lowest = candidate, importance
        if chosen is None:
            break
        terms = {"perplexity": scorer.perplexity(chosen, fluency.total, draft.size)}
        terms.update(scorer.terms(chosen, excess))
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
        if any([other.start < candidate.end and candidate.start < other.end for other in others]):
            continue
        draft.restore(candidate.start, candidate.end)
        if all([candidates.allows(other) for other in others]):
            del taken[index], steps[index]
        else:
            draft.delete(candidate.start, candidate.end)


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
