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


@pytest.mark.parametrize(("opening", "is_pair"), [("実は", False), ("要は", False), ("兄は", True)])
def test_a_word_that_only_opens_a_remark_holds_no_value(opening, is_pair):
    sentence = f"{opening}昨日の夕方、私は駅前の喫茶店で彼を待っていた。"
    assert can_lose(sentence, "駅前の", "私は") != is_pair
