import gc

import pytest

from shorten.text.morphemes import Tokenizer

tokenize = Tokenizer().tokenize


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("報じた", "報じる"),
        ("走った", "走る"),
        ("読んだ", "読む"),
        ("泳いだ", "泳ぐ"),
        ("書かない", "書く"),
        ("食べれば", "食べる"),
        ("見た", "見る"),
        ("された", "する"),
        ("来ない", "来る"),
        ("高かった", "高い"),
        ("高ければ", "高い"),
        ("東京へ", "東京"),
    ],
)
def test_the_plain_form(text, lemma):
    assert tokenize(text)[0].lemma == lemma


@pytest.mark.parametrize(
    ("quality", "surfaces"),
    [
        ("is_content", "東京 NHK 3 走っ"),
        ("is_function", "の を が た"),
        ("is_symbol", "、 。"),
        ("is_number", "3"),
        ("is_latin", "NHK"),
        ("conjugates", "走っ た"),
    ],
)
def test_classes_of_word(quality, surfaces):
    words = tokenize("東京のNHKを、3人が走った。")
    assert [word.surface for word in words if getattr(word, quality)] == surfaces.split()


def test_numbers_of_one_length_look_alike_to_the_models():
    first, second, day = (tokenize(text)[0].lemma_id for text in ("2005年", "1998年", "12日"))
    assert first == second != day


def test_the_collector_does_not_visit_the_many_cached_words():
    assert not gc.is_tracked(tokenize("橋")[0])
