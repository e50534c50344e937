import pytest
from hypothesis import given

from shorten.text.roles import ROLE_NAMES
from tests.cuts.offers import parse
from tests.texts import sentences


def arcs(sentence):
    phrases = parse(sentence).phrases
    return {repr(each): repr(phrases[each.head]) for each in phrases[:-1]}


def test_heads():
    expected = {"市は": "直した。", "古い": "橋を", "橋を": "直した。"}
    assert arcs("市は古い橋を直した。") == expected


def test_a_topic_belongs_to_the_last_of_its_clauses():
    assert arcs("市は住民の意見を聞き、計画を改めた。")["市は"] == "改めた。"


def test_no_arc_enters_or_leaves_a_quotation():
    found = arcs("市長は「住民が橋を渡る。私は来年も橋を直す」と述べた。")
    assert (found["市長は"], found["「住民が"], found["私は"]) == ("述べた。", "渡る。", "直す」と")


@pytest.mark.parametrize(
    ("sentence", "phrase", "role"),
    [
        ("政府は話す。", "政府は", "topic"),
        ("政府が話す。", "政府が", "subject"),
        ("法案を出す。", "法案を", "object"),
        ("国会に出す。", "国会に", "goal"),
        ("野党と話す。", "野党と", "partner"),
        ("辞めると述べた。", "辞めると", "quote"),
        ("国会では話す。", "国会では", "frame"),
        ("法案について話す。", "法案について", "oblique"),
        ("新聞によると、橋が落ちた。", "新聞によると、", "source"),
        ("3日に話す。", "3日に", "time"),
        ("政府の法案だ。", "政府の", "genitive"),
        ("提出した法案だ。", "提出した", "relative"),
        ("提出したが、負けた。", "提出したが、", "clause"),
        ("正式に決めた。", "正式に", "adverb"),
        ("しかし、負けた。", "しかし、", "connective"),
        ("政府や企業が話す。", "政府や", "conjunct"),
        ("気温は氷点下3度だった。", "氷点下3度だった。", "root"),
        ("市は『遠い国の歌』を作る。", "『遠い国の歌』を", "object"),
    ],
)
def test_phrases_and_their_roles(sentence, phrase, role):
    assert (phrase, role) in [
        (repr(each), ROLE_NAMES[each.role]) for each in parse(sentence).phrases
    ]


@given(sentences(30))
def test_every_subtree_is_one_stretch_that_ends_in_its_head(sentence):
    phrases = parse(sentence).phrases
    assert phrases[-1].head == -1
    for top in phrases:
        assert top.children == [each for each in phrases if each.head == top.index]
        inside = {top.index}
        for each in reversed(phrases[: top.index]):
            assert each.head > each.index
            if each.head in inside:
                inside.add(each.index)
        assert inside == set(range(top.leftmost, top.index + 1))
