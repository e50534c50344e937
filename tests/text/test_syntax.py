from itertools import pairwise

import pytest
from hypothesis import given

from shorten.text.brackets import bracket_pairs
from shorten.text.chunking import chunk, outside_parentheses
from shorten.text.heads import Options
from shorten.text.network import Network, load_weights
from shorten.text.syntax import Parser, bunsetsu_spans
from tests.cuts.offers import analysed
from tests.texts import ARTICLES, sentences


@pytest.mark.parametrize(
    "marked",
    [
        "市は|古い|橋を|直した。",
        "ｶﾞｽの|配管が|３本、|割れた。",
        "山田さん（地元の会社に勤める）が|勝った。",
        "利益は|3.5%|増えた。",
        "市は|12,000円を|配る。",
        "The New York Timesが|報じた。",
        "詳細は|https://example.com/a_b?c=1で|読める。",
        "市長は|「橋を|直す」と|述べた。",
    ],
)
def test_bunsetsu_of_the_text_as_written(marked):
    sentence = marked.replace("|", "")
    spans = bunsetsu_spans(sentence)
    assert "|".join(sentence[start:end] for start, end in spans) == marked


@given(sentences(20))
def test_bunsetsu_cover_the_sentence(sentence):
    spans = bunsetsu_spans(sentence)
    assert spans == list(pairwise(sorted({0, len(sentence), *(end for _, end in spans)})))


def test_the_boundaries_that_rules_settle_are_those_that_the_network_would_give():
    network, parser = Network(load_weights("boundaries")), Parser()
    for sentence in analysed("".join(ARTICLES)).sentences:
        text, words = sentence.text, sentence.words
        ruled = chunk(text, *outside_parentheses(text, words, bracket_pairs(text)), network)
        assert [each.end for each in ruled] == [each.end for each in parser.chunk(text, words)]


def test_of_a_long_chain_of_heads_only_the_two_ends_are_tried():
    [sentence] = analysed("町の" * 19 + "橋。").sentences
    chunks = Parser().chunk(sentence.text, sentence.words)
    for index, each in enumerate(chunks[:-1]):
        each.head = index + 1
    options = Options()
    options.find(chunks, 0)
    assert options.heads[: options.count] == [*range(1, 8), *range(16, 20)]
