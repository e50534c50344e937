import pytest
from hypothesis import given
from hypothesis import strategies as st

from shorten.scoring.fluency import Junctions
from shorten.text.normalize import normalize
from tests.texts import bundled_model, sentences


@given(sentences(12), st.data())
def test_a_junction_is_the_two_characters_after_a_cut_given_the_three_before(sentence, data):
    model, text = bundled_model().language_model, normalize(sentence)[0]
    edges = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True)
    start, end = sorted(data.draw(edges))

    def log_probability(context):
        tokens = " ".join(context[-3:] + text[end : end + 2])
        scores = model.full_scores(tokens, len(context) < 3, len(text) - end < 2)
        return sum([score for score, _, _ in scores][len(context[-3:]) :])

    expected = (log_probability(text[:end]) - log_probability(text[:start])) / 2
    assert Junctions(model).log_ratio(text, start, end) == pytest.approx(expected, abs=1e-9)
