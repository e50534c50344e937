"""The loop's rules, on cuts whose importance is their harm alone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shorten import Settings
from shorten.cuts.cut import Cut
from shorten.scoring.constants import Factors
from shorten.scoring.importance import Importance, Option
from shorten.selection.budgets import settle
from shorten.selection.choices import Choices
from shorten.selection.choices import spans_of as covered_by
from shorten.selection.greedy import select
from shorten.text.draft import Draft
from tests.texts import bundled_model

TEXT = "あいうえおかきくけこ"


def offer(harms, text=TEXT, overshoot=0, max_risk=1, **changes):
    """`changes` sets an attribute of the cut that starts at a position: holders={4: [(0, 1)]}."""
    factors = Factors(*[0] * len(Factors._fields))._replace(overshoot=overshoot)
    options = [Option(Cut("test", *span), 0, harm, 0) for span, harm in harms.items()]
    for name, values in changes.items():
        for option in options:
            if option.cut.start in values:
                setattr(option.cut, name, values[option.cut.start])
    importance = Importance(factors, Settings(max_risk=max_risk), bundled_model())
    return Choices(Draft(text, None, 0), options, importance)


def spans_of(choices):
    """What each cut that stays taken deleted, in turn."""
    draft, spans = Draft(choices.draft.text, None, 0), []
    for option in choices.taken:
        for span in covered_by(option.cut, draft):
            spans += draft.spans_of(*span)
            draft.delete(*span)
    return spans


def cut(harms, budget, **options):
    choices = offer(harms, **options)
    select([choices], budget)
    gone = sum(end - start for start, end in spans_of(choices))
    assert choices.draft.length == len(choices.draft.text) - gone
    return spans_of(choices)


def test_a_cut_takes_its_closer_and_gives_it_back():
    assert cut({(0, 2): 1, (8, 9): 2}, budget=7, closer={0: 4}) == [(0, 2), (4, 5)]
    assert cut({(0, 1): 1, (4, 9): 2}, budget=5, closer={0: 2}) == [(4, 9)]


def test_a_cut_must_save_enough_to_be_worth_its_harm():
    harm = 2 * Settings(max_risk=0.5).price
    assert cut({(0, 1): harm, (2, 8): harm}, budget=0, max_risk=0.5) == [(2, 8)]


def test_the_least_important_goes_first_and_the_loop_stops_at_the_budget():
    assert cut({(0, 1): 3, (2, 3): 1, (4, 5): 2}, budget=8) == [(2, 3), (4, 5)]


def test_the_loop_stops_over_budget_when_nothing_is_left_to_cut():
    assert cut({(0, 1): 1}, budget=2) == [(0, 1)]


def test_under_one_budget_the_least_important_goes_wherever_it_stands():
    dense, padded = offer({(0, 2): 5}), offer({(0, 2): 1, (4, 6): 2, (7, 9): 6})
    select([dense, padded], 16)
    assert (spans_of(dense), spans_of(padded)) == ([], [(0, 2), (4, 6)])


@pytest.mark.parametrize(("overshoot", "expected"), [(0, (0, 6)), (1, (7, 8))])
def test_cutting_more_than_is_needed_is_charged_for(overshoot, expected):
    assert cut({(0, 6): 1, (7, 8): 2}, budget=9, overshoot=overshoot) == [expected]


def test_a_sentence_is_asked_again_when_the_excess_has_changed():
    first, second = offer({(0, 5): 1, (7, 8): 3}, overshoot=1), offer({(0, 5): 2}, overshoot=1)
    select([first, second], 14)
    assert (spans_of(first), spans_of(second)) == ([(0, 5), (7, 8)], [])


def test_a_step_that_the_last_one_made_needless_is_taken_back():
    assert cut({(0, 1): 1, (4, 8): 2}, budget=6) == [(4, 8)]


def test_with_room_for_one_the_dearer_step_is_taken_back():
    assert cut({(0, 1): 1, (2, 3): 2, (4, 8): 3}, budget=5) == [(0, 1), (4, 8)]


def test_a_step_is_not_taken_back_beyond_the_budget():
    assert cut({(0, 2): 1, (4, 8): 2}, budget=5) == [(0, 2), (4, 8)]


def test_a_step_inside_a_later_one_is_not_taken_back():
    assert cut({(2, 8): 9, (4, 5): 1}, budget=7) == [(4, 5), (2, 4), (5, 8)]


def test_a_step_that_swallows_an_earlier_one_is_reported_in_its_place():
    choices = offer({(2, 8): 9, (4, 5): 1})
    select([choices], 7)
    assert [step.spans for step in choices.standing_steps()] == [((2, 8),)]


def test_a_step_that_freed_a_later_one_is_not_taken_back():
    assert cut({(0, 1): 2, (4, 8): 1}, budget=6, holders={4: [(0, 1)]}) == [(0, 1), (4, 8)]


def test_cuts_that_cross_or_take_what_another_joins_exclude_each_other():
    assert cut({(0, 4): 1, (2, 6): 2}, budget=0) == [(0, 4)]
    assert cut({(0, 2): 1, (2, 4): 2}, budget=0) == [(0, 2), (2, 4)]
    assert cut({(0, 2): 1, (2, 4): 2}, budget=0, reach_end={0: 3}) == [(0, 2)]


@pytest.mark.parametrize("text", ["A1(旧)2台", "Os(旧)XP"])
def test_no_cut_fuses_two_numbers_or_latin_words(text):
    assert cut({(2, 5): 1}, budget=0, text=text) == []


@given(st.lists(st.integers(-50, 50)))
def test_settling_keeps_the_total_and_leaves_none_short_while_another_has_room(spares):
    settled = settle(spares)
    assert sum(settled) == sum(spares)
    assert all(x >= 0 for x in settled) or all(x <= 0 for x in settled)
    assert all(min(x, 0) <= y <= max(x, 0) for x, y in zip(spares, settled, strict=True))
