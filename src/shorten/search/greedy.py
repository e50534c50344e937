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
    steps = []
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
                candidate.change = fluency.change(candidate.start, candidate.end)
                candidate.scored = True
            importance += scorer.perplexity(candidate, fluency.total, draft.size)
            if chosen is None or importance < lowest:
                chosen, lowest = candidate, importance
        if chosen is None:
            break
        terms = {"perplexity": scorer.perplexity(chosen, fluency.total, draft.size)}
        terms.update(scorer.terms(chosen, excess))
        fluency.change(chosen.start, chosen.end, True)
        steps.append(Step(draft.delete(chosen.start, chosen.end), terms))
        if draft.length > budget:
            weigher.cut_at(chosen.start)
            candidates.take(chosen)
            _expire(candidates.cached(), chosen, draft, fluency.reach)
    return tuple(steps)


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
