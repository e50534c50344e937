import pytest
from hypothesis import given
from hypothesis import strategies as st

from shorten.text.brackets import bracket_pairs
from shorten.text.normalize import normalize


def held(text):
    return [text[opener : closer + 1] for opener, closer in bracket_pairs(text)]


@pytest.mark.parametrize(
    "pair",
    ["「」", "『』", "（）", "【】", "〈〉", "《》", "［］", "“”", "〔〕", "〝〟", "｢｣", "｢」", "(）", "（)", "[］"],
)  # fmt: skip
def test_every_kind_pairs_in_either_width(pair):
    text = f"あ{pair[0]}い{pair[1]}う"
    assert bracket_pairs(text) == bracket_pairs(normalize(text)[0]) == [(1, 3)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("「あ（い）『う』」", ["「あ（い）『う』」", "（い）", "『う』"]),
        ("「あ\nい」", []),
        ("「あ\rい」", []),
        ("」あ「", []),
        ("「あ（い」う）", ["「あ（い」"]),
        ("「手順は1）洗う」", ["「手順は1）洗う」"]),
        ("彼は「行くと言った。彼女は「来る」と言った。", ["「来る」"]),
        ("価格（税込は百円だ。手順は1）洗う、2）干す。", []),
        ("価格（税込は百円だ。彼は「a）を選ぶ」と言った。", ["「a）を選ぶ」"]),
        ("価格（税込は百円だ。安いね:)", []),
        ("（二つある。1）洗う、2）干す）", ["（二つある。1）洗う、2）干す）"]),
        ("（旧称は山田町。現在は廃止）", ["（旧称は山田町。現在は廃止）"]),
        ("（図は1）", ["（図は1）"]),
        ("町（旧称" + "ここで文が終わる。" * 40 + "笑）", []),
    ],
)
def test_nesting_and_strays(text, expected):
    assert held(text) == expected


@given(st.text("「」（）()『』あ1。\n", max_size=40))
def test_pairs_are_sorted_nested_and_within_a_line(text):
    pairs = bracket_pairs(text)
    assert pairs == sorted(pairs)
    for index, (opener, closer) in enumerate(pairs):
        assert text[opener] + text[closer] in ("「」", "『』", "（）", "()", "（)", "(）")
        assert "\n" not in text[opener:closer]
        assert all(a > closer or opener < a < b < closer for a, b in pairs[index + 1 :])


def test_very_many_brackets():
    assert bracket_pairs("「" * 100_000 + "）" * 100_000) == []
    assert len(bracket_pairs("（" * 100_000 + "）" * 100_000)) == 100_000
