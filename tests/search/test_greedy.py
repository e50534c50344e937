"""The loop's rules, on candidates whose importance is their keep term alone."""

import pytest

from shorten import Scales
from shorten.search.candidates import Candidate, Candidates
from shorten.search.draft import Draft
from shorten.search.fluency import JunctionFluency
from shorten.search.greedy import shorten_draft
from shorten.search.scoring import Coefficients, DefaultScorer
from shorten.search.weights import HighestRidf
from tests.search.texts import bundled_model

TEXT = "あいうえおかきくけこ"


class Listed(Candidates):
    """`needs` maps the start of a candidate to a position that must be gone first."""

    def __init__(self, draft, keeps, needs, restores):
        self.draft, self.needs, self.restores = draft, needs, restores
        self.left = [Candidate(*span) for span in keeps]
        for each in self.left:
            each.keep = keeps[each.start, each.end]

    def live(self):
        return [x for x in self.left if self.draft.size_of(x.start, x.end) and self.allows(x)]

    def take(self, chosen):
        self.left.remove(chosen)

    def allows(self, candidate):
        needed = self.needs.get(candidate.start)
        return needed is None or not self.draft.stands(needed)

    def is_worth_restoring(self, candidate):
        return self.restores


def cut(keeps, budget, needs=None, restores=True, overshoot=0):
    model, draft = bundled_model(), Draft(TEXT, None, 0)
    fluency, weigher = JunctionFluency(model.language_model), HighestRidf(model.table)
    fluency.read(draft)
    weigher.read(draft, [], {})
    scorer = DefaultScorer(Coefficients(0, 0, overshoot, 0), Scales(), model.table.documents)
    candidates = Listed(draft, keeps, needs or {}, restores)
    steps = shorten_draft(draft, budget, candidates, scorer, fluency, weigher)
    spans = [span for step in steps for span in step.spans]
    assert draft.length == draft.size == len(TEXT) - sum(end - start for start, end in spans)
    return spans


def test_the_least_important_goes_first_and_the_loop_stops_at_the_budget():
    assert cut({(0, 1): 3, (2, 3): 1, (4, 5): 2}, budget=8) == [(2, 3), (4, 5)]


def test_the_loop_stops_over_budget_when_nothing_is_left_to_cut():
    assert cut({(0, 1): 1}, budget=2) == [(0, 1)]


@pytest.mark.parametrize(("overshoot", "expected"), [(0, (0, 6)), (1, (7, 8))])
def test_cutting_more_than_is_needed_is_charged_for(overshoot, expected):
    assert cut({(0, 6): 1, (7, 8): 2}, budget=9, overshoot=overshoot) == [expected]


def test_a_step_that_the_last_one_made_needless_is_taken_back():
    keeps = {(0, 1): 1, (4, 8): 2}
    assert cut(keeps, budget=6) == [(4, 8)]
    assert cut(keeps, budget=6, restores=False) == [(0, 1), (4, 8)]


def test_with_room_for_one_the_dearer_step_is_taken_back():
    assert cut({(0, 1): 1, (2, 3): 2, (4, 8): 3}, budget=5) == [(0, 1), (4, 8)]


def test_a_step_is_not_taken_back_beyond_the_budget():
    assert cut({(0, 2): 1, (4, 8): 2}, budget=5) == [(0, 2), (4, 8)]


def test_a_step_inside_a_later_one_is_not_taken_back():
    assert cut({(2, 8): 2, (4, 5): 1}, budget=7) == [(4, 5), (2, 4), (5, 8)]


def test_a_step_that_freed_a_later_one_is_not_taken_back():
    assert cut({(0, 1): 1, (4, 8): 0}, budget=6, needs={4: 0}) == [(0, 1), (4, 8)]
