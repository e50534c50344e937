import pytest

from shorten.cuts.gaps import follows_gap, said_only_elsewhere
from shorten.text.article import Article
from shorten.text.morphemes import Tokenizer
from shorten.text.sentences import split_sentences


def after_gap(sentence):
    text = "政府は経済対策を発表した。男性が会場で抗議した。" + sentence
    lead, _, last = Article(text, split_sentences(text), Tokenizer()).sentences
    return last, {word.surface for word in lead.words}


@pytest.mark.parametrize(
    ("sentence", "stands"),
    [
        ("政府は対策の財源を国債でまかなう。", True),
        ("また政府は対策の財源を国債でまかなう。", True),
        ("政府の対策を批判した。", False),
        ("政府も対策の効果は小さいとみる。", False),
        ("特に政府は対策を急ぐ。", False),
        ("据え置きは2年ぶり。", False),
        ("政府は対策を急ぎ、その財源を探す。", False),
        ("政府の対策に男性は反対している。", False),
    ],
)
def test_a_sentence_after_a_gap_needs_its_own_subject_and_a_link_to_what_was_said(sentence, stands):
    assert follows_gap(*after_gap(sentence)) == stands


def test_a_word_from_a_dropped_sentence_has_not_been_said():
    assert said_only_elsewhere(*after_gap("政府は男性に答えた。")) == [3]
