import pickle

import pytest

from shorten import Scales, Settings


@pytest.mark.parametrize(
    ("options", "length", "budget"),
    [
        ({}, 100, 65),
        ({}, 21, 13),
        ({}, 20, 20),
        ({"classic": True}, 20, 13),
        ({"min_chars": 0}, 20, 13),
        ({"min_chars": 50, "classic": True}, 50, 50),
        ({"ratio": 1}, 100, 100),
        ({"max_chars": 80}, 100, 80),
        ({"max_chars": 80}, 50, 50),
        ({"max_chars": 10}, 20, 10),
        ({"max_chars": 80, "ratio": 0.5}, 100, 50),
        ({"max_chars": 30, "ratio": 0.5}, 100, 30),
    ],
)
def test_budget_of_a_sentence(options, length, budget):
    assert Settings(**options).budget(length, True) == budget


def test_the_floor_is_that_of_the_decimal_and_not_of_its_float():
    assert [Settings(ratio=n / 100).budget(100, True) for n in range(1, 101)] == [*range(1, 101)]


def test_only_max_chars_applies_to_a_headline():
    assert Settings(ratio=0.5).budget(40, False) == 40
    assert Settings(ratio=0.5, max_chars=30).budget(40, False) == 30


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("unit", "word"),
        ("ratio", 0),
        ("ratio", 1.01),
        ("ratio", float("nan")),
        ("max_chars", 0),
        ("min_chars", -1),
        ("alpha", -1),
        ("alpha", float("inf")),
        ("alpha", float("nan")),
        ("keep_regex", ("(",)),
    ],
)
def test_a_bad_value_is_refused_by_name(name, value):
    with pytest.raises(ValueError, match=name.replace("_", "-")):
        Settings(**{name: value})


def test_every_setting_shows_in_the_signature():
    changes = {
        "unit": "char",
        "ratio": 0.5,
        "max_chars": 30,
        "min_chars": 5,
        "classic": True,
        "alpha": 0,
        "keep": ("東京",),
        "keep_regex": ("東京",),
        "scales": Scales(keep=0),
    }
    signatures = {Settings(**{name: value}).signature for name, value in changes.items()}
    assert len(signatures - {Settings().signature}) == len(changes)


def test_settings_that_act_alike_have_one_signature():
    assert Settings().signature == Settings(ratio=0.65, min_chars=20).signature
    assert Settings(keep=("甲", "乙")).signature == Settings(keep=("乙", "甲")).signature


def test_settings_can_be_sent_to_a_worker():
    settings = Settings("char", 0.5, keep=("東京",))
    assert pickle.loads(pickle.dumps(settings)) == settings


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        ({}, 0.4),
        ({"ratio": 0.9}, 0.4),
        ({"ratio": 0.5}, 0.5),
        ({"ratio": 0.1}, 0.6),
        ({"max_chars": 30}, 0.4),
        ({"ratio": 0.1, "max_risk": 0}, 0),
    ],
)
def test_the_default_limit_on_risk_rises_as_less_is_asked_for(options, limit):
    assert Settings(**options).risk_limit == limit


def test_the_price_rises_with_a_lower_ratio_or_a_higher_limit_and_never_falls():
    usual = Settings().price
    assert usual < Settings(ratio=0.5).price < Settings(ratio=0.3).price < Settings(ratio=0.1).price
    assert Settings(max_risk=0.05).price == usual < Settings(max_risk=0.7).price
    assert Settings(max_risk=1).price == float("inf")
