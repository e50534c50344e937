import pytest

from tests.cuts.offers import can_lose


@pytest.mark.parametrize(
    ("sentence", "part", "beside"),
    [
        ("費用は県が7割、町が3割を負担する。", "7割", "県が"),
        ("費用は県が7割、町が3割を負担する。", "7割", "3割"),
        ("兄は畑を継ぎ、弟は店を開いた。", "継ぎ", "兄は"),
        ("事故で運転手が死亡し、乗客がけがをした。", "死亡", "けが"),
    ],
)
def test_a_value_keeps_its_holder_and_a_lesser_outcome_the_graver(sentence, part, beside):
    assert not can_lose(sentence, part, beside)


def test_a_clause_that_only_gives_background_may_go():
    assert can_lose("事故で道路が渋滞し、乗客がけがをした。", "渋滞", "けが")
