import pytest

from shorten import Shortener
from shorten.cuts.protection import Protection
from shorten.settings import UNITS
from tests.texts import bundled_model


@pytest.mark.parametrize(
    ("text", "terms", "patterns", "protected"),
    [
        ("東京と東京都", ["東京"], [], "東京東京"),
        ("あああい", ["ああ"], [], "あああ"),
        ("ＮＨＫとNHK", ["NHK"], [], "ＮＨＫNHK"),
        ("都市ｶﾞｽと都市ガス", ["ｶﾞｽ"], [], "ｶﾞｽガス"),
        ("元㍿山田", ["会社"], [], "㍿"),
        ("New\u3000Yorkへ", ["New York"], [], "New\u3000York"),
        ("a.cとabc", ["a.c"], [], "a.c"),
        ("１２人と3人", [], ["[0-9]+人"], "１２人3人"),
        ("１２人と3人", [], ["[０-９]+"], "１２"),
        ("…と<b>太字</b>", [], ["<[^>]+>"], "<b></b>"),
        ("東京", [""], ["x*"], ""),
    ],
)
def test_what_is_protected(text, terms, patterns, protected):
    mask = Protection(terms, patterns).mask(text)
    assert "".join(char for char, bit in zip(text, mask, strict=True) if bit) == protected


@pytest.mark.parametrize("classic", [False, True])
@pytest.mark.parametrize("unit", UNITS)
@pytest.mark.parametrize(
    ("option", "parts"),
    [
        ({"keep": "NHKによると"}, ["ＮＨＫによると"]),
        ({"keep": ["ガス", "の職員"]}, ["ｶﾞｽ", "の職員"]),
        ({"keep_regex": "[0-9]+日"}, ["１２日"]),
        ({"keep_regex": ["調べた。地元"]}, ["調べた。地元"]),
    ],
)
def test_no_cut_touches_a_protected_term(classic, unit, option, parts):
    text = "ＮＨＫによると、市は１２日、ｶﾞｽの古い配管を調べた。地元の職員が駅前の道路を閉じた。"
    options = {"model": bundled_model(), "classic": classic, "unit": unit, "max_chars": 1}
    kept = Shortener(**options, **option).shorten(text)
    assert all(part in kept.text for part in parts)
    assert kept.deleted


@pytest.mark.parametrize("classic", [False, True])
def test_a_protected_term_is_one_that_would_have_gone(classic):
    text = "朝日新聞によると、市は来年の春、駅前の古い倉庫を壊すことを正式に決めた。"
    options = {"model": bundled_model(), "classic": classic, "ratio": 0.8}
    start, end = Shortener(**options).shorten(text).deleted[0]
    deleted = Shortener(**options, keep=text[start:end]).shorten(text).deleted
    assert deleted and all(last <= start or first >= end for first, last in deleted)
