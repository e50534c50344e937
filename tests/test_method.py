"""The default method, from analysis to selection."""

import re
import unicodedata

import pytest

from shorten import Shortener
from shorten.method import DefaultMethod
from tests.cuts.offers import analysed
from tests.texts import ARTICLES, bundled_model


def results(articles=ARTICLES, **options):
    return Shortener(model=bundled_model(), **options).shorten_all(articles)


def test_an_articles_sentences_share_the_sum_of_their_ceilings():
    uneven = 0
    for pooled, apart in zip(results(max_risk=1), results(per="sentence"), strict=True):
        ceilings = [each.budget for each in apart.sentences]
        assert sum(each.budget for each in pooled.sentences) == sum(ceilings)
        assert sum(each.length for each in pooled.sentences) <= sum(ceilings)
        assert not pooled.over_budget
        assert all(each.length > 1 for each in pooled.sentences)
        uneven += any(x.length > own for x, own in zip(pooled.sentences, ceilings, strict=True))
    assert uneven >= len(ARTICLES) // 2


def test_an_article_that_cannot_fit_is_over_budget_by_its_excess():
    for pooled, apart in zip(results(ratio=0.2), results(ratio=0.2, per="sentence"), strict=True):
        excess = sum(x.length for x in pooled.sentences) - sum(x.budget for x in apart.sentences)
        assert 0 < excess == sum(each.length - each.budget for each in pooled.over_budget)


def test_a_very_long_article_is_pooled_a_run_of_sentences_at_a_time(monkeypatch):
    apart = results(per="sentence")
    monkeypatch.setattr("shorten.selection.budgets.LARGEST_POOL", 1)
    assert results() == apart


def test_a_long_article_lets_go_of_each_run_and_can_read_it_again():
    article = analysed("".join(ARTICLES).replace("1", "１ "))
    read = [(each.text, each.offsets, each.words) for each in article.sentences]
    article.forget(article.sentences[:5])
    assert not any(each.text or each.words for each in article.sentences[:5])
    article.recall(article.sentences)
    assert [(each.text, each.offsets, each.words) for each in article.sentences] == read


def test_only_the_pool_in_which_a_cut_broke_markup_is_cut_again(monkeypatch):
    def breaking_once(view, wholes, deleted, dropped):
        return [deleted[0]] if len(asked) == 1 else []

    class Counting:
        def __init__(self, *arguments):
            self._method = DefaultMethod(*arguments)

        def shorten(self, requests):
            asked.extend(len(each.sentences) for each in requests)
            return self._method.shorten(requests)

    asked, text = [], "- " + "".join(ARTICLES)
    monkeypatch.setattr("shorten.selection.budgets.LARGEST_POOL", 3)
    expected = results([text])
    monkeypatch.setattr("shorten.text.prose.restoring.damage", breaking_once)
    monkeypatch.setattr("shorten.runner.DefaultMethod", Counting)
    found = results([text])
    assert found[0].sentences[3:] == expected[0].sentences[3:]
    assert found[0].deleted[0] != expected[0].deleted[0]
    assert asked == [len(expected[0].sentences), 3]


@pytest.mark.parametrize("options", [{}, {"ratio": 0.4}, {"total_chars": 80}, {"query": "いつ"}])
def test_without_explain_the_same_cuts_come_as_one_step_for_a_sentence(options):
    articles = [*ARTICLES, *(f"- **{text[:9]}**{text[9:]}" for text in ARTICLES)]
    pairs = zip(
        results(articles, **options), results(articles, explain=False, **options), strict=True
    )
    for full, brief in pairs:
        assert (brief.text, brief.deleted) == (full.text, full.deleted)
        for one, other in zip(full.sentences, brief.sentences, strict=True):
            assert other[:4] == one[:4] and other.risk == pytest.approx(one.risk)
            assert [step.terms for step in other.steps] == [{}] * bool(one.steps)


def test_an_article_is_cut_the_same_beside_one_with_a_question():
    shortener = Shortener(model=bundled_model())
    queries = [None if at % 2 else "いつ" for at in range(len(ARTICLES))]
    alone = [shortener.shorten(*each) for each in zip(ARTICLES, queries, strict=True)]
    assert shortener.shorten_all(ARTICLES, queries) == alone


def test_only_the_papers_method_gives_an_uncut_sentence_no_risk():
    assert results(["晴れた。"], ratio=1)[0].sentences[0].risk == 0
    assert results(["晴れた。"], ratio=1, classic=True)[0].sentences[0].risk is None


def test_max_chars_holds_for_each_sentence_under_a_pooled_ratio():
    for both, alone in zip(results(ratio=0.9, max_chars=40), results(max_chars=40), strict=True):
        for x, y in zip(both.sentences, alone.sentences, strict=True):
            assert x.length <= max(y.length, 40) and (x.budget <= 40 or not x.steps)


def test_a_lone_short_sentence_takes_a_cut_that_is_too_dear_among_others():
    sentences = [each.source for result in results() for each in result.sentences]
    short = [each for each in sentences if 20 < len(each) < 36]
    shortener = Shortener(model=bundled_model())
    alone = sum(len(each.text) for each in shortener.shorten_all(short))
    assert alone < len(shortener.shorten("".join(short)).text)


def test_no_step_is_riskier_than_the_limit_and_a_lower_limit_keeps_more():
    lengths = []
    for limit in (0, 0.02, 0.1, 0.5):
        found = results(ratio=0.3, max_risk=limit)
        assert all(step.risk <= limit for result in found for step in result.steps)
        lengths.append(sum(len(result.text) for result in found))
    assert sum(map(len, ARTICLES)) == lengths[0] > lengths[1] > lengths[2] > lengths[3]


def test_a_quotation_stays_whole_or_goes_whole_unless_cuts_in_it_are_allowed():
    def edited(**options):
        return [
            quote
            for result in results(ratio=0.3, **options)
            for quote in re.findall("「[^「」]*」", result.text)
            if quote not in result.source
        ]

    assert edited() == []
    assert edited(cut_quotes=True)


def spaced(text):
    return re.sub(r"(?<=[ぁ-龥])(?=[0-9])|(?<=[0-9])(?=[ぁ-龥])", " ", text)


def in_ascii(text):
    return re.sub("(?<![0-9])、|、(?![0-9])", ", ", text).replace("。", ". ")


@pytest.mark.parametrize("retype", [spaced, in_ascii, lambda x: unicodedata.normalize("NFD", x)])
def test_how_a_text_was_typed_changes_no_cut(retype):
    def letters(result):
        return re.sub("[ ,.、。]", "", unicodedata.normalize("NFC", result.text))

    retyped = [retype(article) for article in ARTICLES]
    assert retyped != ARTICLES
    assert list(map(letters, results(retyped))) == list(map(letters, results()))


@pytest.mark.parametrize("options", [{"per": "article"}, {"max_risk": 0.1}])
def test_classic_refuses_the_defaults_options(options):
    with pytest.raises(ValueError, match="classic"):
        Shortener(classic=True, **options)
