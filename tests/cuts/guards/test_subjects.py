import pytest

from tests.cuts.offers import can_lose, is_offered


@pytest.mark.parametrize(
    ("sentence", "subject", "predicate"),
    [
        ("地元の企業が工場を建てた。", "企業が", "建てた"),
        ("市は住民の意見を聞き、計画を改めた。", "市は", "改めた"),
        ("男が店に押し入り、現金を奪った。", "男が", "奪った"),
        ("市長は「多くの住民が新しい計画を強く支持している」と述べた。", "住民が", "支持している"),
    ],
)
def test_a_main_predicate_keeps_its_subject(sentence, subject, predicate):
    assert not can_lose(sentence, subject, predicate)


@pytest.mark.parametrize(
    "marked",
    [
        "警察は山田議員の[秘書による]横領事件を調べている。",
        "青葉工業の[元社員による]詐欺が発覚した。",
        "県は青葉病院の[委託業者による]不正請求を公表した。",
    ],
)
def test_an_act_does_not_pass_from_its_agent_to_the_agents_owner(marked):
    assert not is_offered(marked)


def test_an_agent_without_an_owner_may_go():
    assert is_offered("警察は[秘書による]横領事件を調べている。")


def test_the_modifiers_of_a_subject_may_go():
    assert can_lose("地元の企業が工場を建てた。", "地元の", "企業が")


def test_the_subject_of_another_clause_goes_with_that_clause():
    assert can_lose("雨が降ったが、主催者は試合を開いた。", "雨が", "開いた")
