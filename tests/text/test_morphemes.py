import pytest
from hypothesis import given
from hypothesis import strategies as st

from shorten.text.morphemes import Tokenizer, ends_in_predicate
from shorten.text.normalize import normalize
from tests.texts import sentences

tokenize = Tokenizer().tokenize


def test_a_sentence_is_split_into_words():
    surfaces = [word.surface for word in tokenize("市は橋を直した。")]
    assert surfaces == ["市", "は", "橋", "を", "直し", "た", "。"]


@given(sentences(12) | st.text())
def test_words_add_up_to_the_text_and_split_no_grapheme(original):
    text, offsets = normalize(original)
    position = 0
    for word in tokenize(text, offsets):
        assert word.length and text.startswith(word.surface, position)
        position += word.length
        assert offsets is None or offsets[position] >= 0
    assert position == len(text)


@pytest.mark.parametrize("text", ["市は橋を直した", "橋は古い", "橋を直すのか", "「橋を直せ」"])
def test_a_sentence_ends_in_a_predicate(text):
    assert ends_in_predicate(tokenize(text))


@pytest.mark.parametrize(
    "text", ["市が橋を修理へ", "東京支局・山田太郎", "市は橋を直し、", "。", ""]
)
def test_a_headline_or_a_fragment_does_not(text):
    assert not ends_in_predicate(tokenize(text))


def test_symbols_that_mecab_does_not_know_are_single_symbols():
    words = Tokenizer().tokenize("山)▁-▁「川")
    assert [word.surface for word in words if word.is_symbol] == list(")▁-▁「")


def test_a_new_word_that_comes_twice_is_one_object():
    first, _, second, *_ = Tokenizer().tokenize("橋と橋を直す")
    assert first is second
