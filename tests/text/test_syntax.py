from itertools import pairwise

import pytest
from hypothesis import given

from shorten.text.syntax import bunsetsu_spans
from tests.texts import sentences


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
