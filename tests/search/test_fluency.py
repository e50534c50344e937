"""The default's cached terms, against the same terms worked out afresh from the text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shorten.search.candidates import Candidate, Candidates
from shorten.search.draft import Draft
from shorten.search.fluency import JunctionFluency
from shorten.search.greedy import shorten_draft
from shorten.search.scoring import Coefficients, DefaultScorer
from shorten.search.weights import HighestRidf, TfIdf
from shorten.settings import UNSCALED
from shorten.text.normalize import normalize
from tests.search.offers import cuts_of, parse
from tests.search.texts import ARTICLES, bundled_model, sentences


def junction_ratio(before, removed, after):
    """The log10 perplexity ratio of the two characters after a cut, given the three before."""

    def log_probability(context):
        tokens = " ".join(context[-3:] + after[:2])
        scores = bundled_model().language_model.full_scores(
            tokens, len(context) < 3, len(after) < 2
        )
        return sum([score for score, _, _ in scores][len(context[-3:]) :])

    return (log_probability(before + removed) - log_probability(before)) / 2


def standing(draft, start, end):
    return "".join(draft.text[at] for at in range(start, end) if draft.stands(at))


class Uncached(Candidates):
    """Forgets every score before each step."""

    def __init__(self, cuts):
        self.cuts = cuts

    def live(self):
        for each in self.cuts.cached():
            each.measured = each.scored = False
        return self.cuts.live()

    def take(self, chosen):
        self.cuts.take(chosen)

    def allows(self, candidate):
        return self.cuts.allows(candidate)

    def is_worth_restoring(self, candidate):
        return self.cuts.is_worth_restoring(candidate)


def steps_of(sentence, by_ridf, supply):
    model = bundled_model()
    draft, cuts = cuts_of(sentence)
    fluency = JunctionFluency(model.language_model)
    fluency.read(draft)
    weigher = HighestRidf(model.table) if by_ridf else TfIdf(model.table, False)
    words = parse(sentence).all_words
    weigher.read(draft, words, {word.surface: 1 for word in words})
    # A heavy perplexity term, so that a stale one would change the choice.
    scorer = DefaultScorer(Coefficients(4, 0.2, 0.04, 0.1), UNSCALED, model.table.documents)
    return shorten_draft(draft, len(sentence) // 3, supply(cuts), scorer, fluency, weigher)


@given(sentences(12), st.data())
def test_a_junction_is_scored_on_the_text_as_it_stands(sentence, data):
    draft = Draft(normalize(sentence)[0], None, 0)
    fluency = JunctionFluency(bundled_model().language_model)
    fluency.read(draft)
    size = len(draft.text)
    spans = st.lists(st.integers(0, size), min_size=2, max_size=2, unique=True).map(sorted)
    draft.delete(*data.draw(spans))
    start, end = data.draw(spans)
    candidate = Candidate(start, end)
    fluency.score(candidate)
    parts = standing(draft, 0, start), standing(draft, start, end), standing(draft, end, size)
    assert fluency.perplexity(candidate) == pytest.approx(junction_ratio(*parts), abs=1e-9)


@pytest.mark.parametrize("by_ridf", [False, True])
def test_cached_scores_choose_as_fresh_ones_do(by_ridf):
    checked = 0
    for sentence in "".join(ARTICLES).replace("。", "。\n").splitlines():
        fresh = steps_of(sentence, by_ridf, Uncached)
        assert steps_of(sentence, by_ridf, lambda cuts: cuts) == fresh
        checked += len(fresh)
    assert checked > 100
