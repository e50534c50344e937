"""--classic scores incrementally, and must choose what the full-rescoring oracle chooses."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shorten import Scales, Shortener
from shorten.model.folder import Model
from shorten.settings import UNITS
from shorten.text.sentences import split_sentences
from shorten.training.trainer import train
from tests.classic.oracle import Oracle
from tests.shared import needs_shared
from tests.texts import ARTICLES, bundled_model, offsets_of, sentences, shared_articles

pytestmark = pytest.mark.parametrize("unit", UNITS)
# The oracle's cost is cubic in the length, and the char unit has the most candidates.
LONGEST = {"bunsetsu": 200, "morpheme": 80, "char": 50}
ROUNDING = 1e-9


@pytest.fixture(scope="module")
def tiny_model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny") / "model"
    train(ARTICLES[:4], folder)
    return Model(folder)


def check(article, unit, *, model=None, alpha=1.0, ratio=0.5, keep=()):
    """Replay each step on the oracle, which follows the product at a tie. Returns the steps."""
    model = model or bundled_model()
    shortener = Shortener(model=model, classic=True, unit=unit, alpha=alpha, ratio=ratio, keep=keep)
    protected = set(offsets_of(m.span() for term in keep for m in re.finditer(term, article)))
    checked = []
    for sentence in shortener.shorten(article).sentences:
        if sentence.end - sentence.start > LONGEST[unit]:
            continue
        oracle = Oracle(model, unit, alpha, article, sentence.start, sentence.end, protected)
        for step in sentence.steps:
            assert oracle.length > sentence.budget
            importances = oracle.importances()
            (part,) = [x for x in importances if offsets_of(x) == offsets_of(step.spans)]
            assert importances[part] == pytest.approx(min(importances.values()), rel=ROUNDING)
            assert step.importance == pytest.approx(importances[part], rel=ROUNDING)
            assert step.terms["weight"] == pytest.approx(alpha * oracle.weight(part))
            oracle.delete(part)
        assert oracle.length == sentence.length
        assert oracle.length <= sentence.budget or not oracle.importances()
        checked += sentence.steps
    return checked


def test_sample_articles(unit):
    assert sum(len(check(article, unit)) for article in ARTICLES[::2]) > 20


@needs_shared
def test_real_articles(unit):
    assert sum(len(check(each, unit, ratio=0.65)) for each in shared_articles()[:8]) > 10


@settings(max_examples=40)
@given(sentences(14), st.sampled_from([0, 0.1, 1, 50]), st.sampled_from([0.05, 0.5, 0.8]))
def test_generated_sentences(unit, sentence, alpha, ratio):
    check(sentence, unit, alpha=alpha, ratio=ratio)


@settings(max_examples=20)
@given(sentences(14), st.lists(st.sampled_from(["東京", "案", "は", "。"]), min_size=1))
def test_generated_sentences_with_protected_terms(unit, sentence, keep):
    check("東京は" + sentence, unit, ratio=0.2, keep=keep)


@settings(max_examples=20)
@given(sentences(14))
def test_generated_sentences_on_a_tiny_model(unit, tiny_model, sentence):
    check(sentence, unit, model=tiny_model)


def test_real_sentences_on_a_tiny_model(unit, tiny_model):
    assert check(ARTICLES[0], unit, model=tiny_model) + check(ARTICLES[5], unit, model=tiny_model)


def test_text_whose_length_changes_when_normalised(unit):
    article = "㈱山田のｶﾞｽ管が…葛\U000e0100飾区でﾊﾟﾝと割れ、👨\u200d👩\u200d👧が逃げた。"
    assert len(check(article, unit, ratio=0.1)) > 2


def test_a_run_may_bridge_an_earlier_deletion(unit):
    runs = [check(article, unit, ratio=0.2, alpha=0.1) for article in ARTICLES[1:4]]
    assert any(len(step.spans) > 1 for steps in runs for step in steps) == (unit != "bunsetsu")


def test_a_tie_goes_to_the_leftmost_and_then_the_shortest(unit):
    text = "市は来年、駅の前に図書館を建てる。"
    shortener = Shortener(classic=True, unit=unit, scales=Scales(perplexity=0, weight=0))
    steps = shortener.shorten(text).steps
    units = Oracle(bundled_model(), unit, 0, text, *split_sentences(text)[0]).units
    assert [step.spans for step in steps] == [(span,) for span in units[: len(steps)]]
    assert len(steps) > 1
