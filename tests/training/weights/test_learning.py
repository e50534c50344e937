from itertools import product
from math import log

import pytest

from shorten.text.network import Network
from shorten.training.weights.learning import Choice, Recipe, learn

RECIPE = Recipe(width=16, epochs=30, min_count=2, dropout=0.0, rate=0.2)


def describe(network, values):
    network.clear()
    for template, value in enumerate(values):
        network.add(template, value)
    return network


def keys(*values):
    return describe(Network(), values).keys()


def score(weights, *values):
    return describe(Network(weights), values).score()


def test_it_learns_what_no_linear_model_can():
    cases = list(product((0, 1), repeat=2))
    weights = learn([Choice.yes_or_no(keys(a, b), a != b) for a, b in cases] * 50, RECIPE)
    assert [score(weights, a, b) > 0 for a, b in cases] == [a != b for a, b in cases]


def test_a_score_is_the_log_odds():
    weights = learn([Choice.yes_or_no(keys(0), 0.8), Choice.yes_or_no(keys(1), 0.1)] * 100, RECIPE)
    assert [score(weights, 0), score(weights, 1)] == pytest.approx([log(4), -log(9)], abs=0.1)


def test_it_learns_to_rank_options_despite_dropout():
    choices = [Choice([keys(n), keys(n + 1)], [0, 1]) for n in range(3)] * 50
    weights = learn(choices, RECIPE._replace(dropout=0.2))
    assert score(weights, 0) < score(weights, 1) < score(weights, 2) < score(weights, 3)


def test_rare_features_are_left_out_and_the_commonest_come_first():
    choices = [Choice.yes_or_no(keys(n), n % 2) for n in (1, 2, 2, 3, 3, 3)]
    assert learn(choices, RECIPE)["keys"].tolist() == keys(3) + keys(2)
