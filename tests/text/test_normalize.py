import unicodedata

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from shorten.text.normalize import normalize
from shorten.text.sentences import split_sentences

ALPHABET = "あかＡ１ｶﾞﾟ\u3099゛㈱…。！「」 \u3000\t\n\0e\u0301👨\u200d👩🇯🇵\ufe0f\u1100\u1161\u0600"


@pytest.mark.parametrize(
    ("text", "expected", "offsets"),
    [
        ("", "", None),
        ("東京都", "東京都", None),
        ("ＡＢ１２（ｱ）", "AB12(ア)", None),
        ("a b\u3000\t\0\r\n\u2028\ud800", "a▁b▁▁▁▁▁▁▁", None),
        ("ｶﾞｽ", "ガス", [0, 2, 3]),
        ("か\u3099き", "がき", [0, 2, 3]),
        ("㈱山", "(株)山", [0, -1, -1, 1, 2]),
        ("葛\U000e0100城", "葛\U000e0100城", [0, -1, 2, 3]),
        ("あ゛", "あ▁\u3099", [0, 1, -1, 2]),
    ],
)
def test_examples(text, expected, offsets):
    assert normalize(text) == (expected, offsets)


@given(st.text(ALPHABET, max_size=30))
def test_each_grapheme_is_normalised_alone_and_mapped_back(text):
    expected, expected_offsets = "", []
    for match in regex.finditer(r"\X", text):
        folded = regex.sub(r"[\s\0]", "▁", unicodedata.normalize("NFKC", match[0]))
        expected += folded
        expected_offsets += [match.start()] + [-1] * (len(folded) - 1)
    normalised, offsets = normalize(text)
    assert normalised == expected
    assert (offsets or list(range(len(text) + 1))) == [*expected_offsets, len(text)]


@given(st.text(ALPHABET + "\r", max_size=40))
def test_a_sentence_normalises_as_it_does_in_its_article(text):
    whole, offsets = normalize(text)
    offsets = offsets or list(range(len(text) + 1))
    for start, end in split_sentences(text):
        assert normalize(text[start:end])[0] == whole[offsets.index(start) : offsets.index(end)]


def test_a_huge_pile_of_marks_stays_one_grapheme():
    _, offsets = normalize("あ" + "\u0301\u0316" * 50_000)
    assert [offset for offset in offsets if offset >= 0] == [0, 100_001]
