import importlib
import pickle
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.machinery import EXTENSION_SUFFIXES
from itertools import pairwise
from pathlib import Path

import numpy
import pytest
import regex
from hypothesis import given, settings

import shorten
from shorten import Scales, Settings, Shortener, ShortenError
from shorten.settings import UNITS
from tests.texts import ARTICLES, bundled_model, offsets_of, sentences

SENTENCE = "朝日新聞によると、市は来年の春、駅前の古い倉庫を小さな図書館に改装する。"
HEADLINE = "駅前の古い倉庫を小さな図書館に、来年の春に市が改装へ"


def make(**options):
    return Shortener(model=bundled_model(), **options)


@pytest.fixture(
    scope="module", params=[(unit, classic) for unit in UNITS for classic in (False, True)], ids=str
)
def each_method(request):
    unit, classic = request.param
    return make(unit=unit, classic=classic, ratio=0.5, min_chars=0)


def check_views_agree(result):
    gone = offsets_of(result.deleted)
    assert gone == sorted(offsets_of(span for step in result.steps for span in step.spans))
    assert all(left[1] < right[0] for left, right in pairwise(result.deleted))
    assert result.text == "".join(c for at, c in enumerate(result.source) if at not in gone)
    boundaries = {0, *(match.end() for match in regex.finditer(r"\X", result.source))}
    assert boundaries >= {edge for span in result.deleted for edge in span}
    for sentence in result.sentences:
        assert 0 < sentence.length == len(set(range(sentence.start, sentence.end)) - set(gone))


def test_steps_spans_and_text_agree_on_articles(each_method):
    for result in each_method.shorten_all(ARTICLES[:4]):
        assert result.deleted
        check_views_agree(result)


@settings(max_examples=40)
@given(sentences(20))
def test_steps_spans_and_text_agree_on_odd_text(each_method, text):
    check_views_agree(each_method.shorten(text))


def test_shorten_all_equals_shorten_in_any_order(each_method):
    articles = [*ARTICLES[:3], "", SENTENCE]
    one_by_one = [each_method.shorten(article) for article in reversed(articles)]
    assert each_method.shorten_all(iter(articles)) == one_by_one[::-1]


@pytest.mark.parametrize("classic", [False, True])
def test_shorten_span_cuts_one_sentence_as_its_article_would(classic):
    each_method = make(classic=classic, per="sentence")
    for sentence in each_method.shorten(ARTICLES[0]).sentences:
        alone = each_method.shorten_span(ARTICLES[0], sentence.start, sentence.end)
        assert alone.sentences == (sentence,)


@pytest.mark.parametrize("text", ["", " \n\n", "No Japanese here, however long the line may be."])
def test_text_without_japanese_passes_through(each_method, text):
    result = each_method.shorten(text)
    assert (result.text, result.over_budget) == (text, ())


def test_line_ends_and_the_spaces_around_sentences_survive(each_method):
    text = each_method.shorten(f"\u3000{SENTENCE} \r\n\n\t{SENTENCE}\n").text
    assert re.fullmatch(r"\u3000\S+ \r\n\n\t\S+\n", text)


def test_a_sentence_too_long_to_analyse_is_untouched_and_over_budget(each_method):
    long = "古い駅の" * 250 + "屋根。"
    result = each_method.shorten(long + SENTENCE)
    assert result.text.startswith(long) and result.deleted
    assert result.over_budget[0].length == len(long)


@pytest.mark.parametrize("classic", [False, True])
def test_ratio_one_is_the_identity(classic):
    assert make(ratio=1, classic=classic).shorten(ARTICLES[0]).text == ARTICLES[0]


@pytest.mark.parametrize(
    ("options", "budget"),
    [
        ({}, 23),
        ({"ratio": 0.8}, 28),
        ({"max_chars": 30}, 30),
        ({"ratio": 0.7, "max_chars": 30}, 25),
    ],
)
def test_the_ceiling_is_met_in_each_sentence(options, budget):
    result = make(per="sentence", max_risk=1, **options).shorten(SENTENCE * 2)
    assert [sentence.budget for sentence in result.sentences] == [budget, budget]
    assert len(result.text) <= 2 * budget and not result.over_budget


def test_classic_counts_code_points_and_the_default_ratio_whole_characters():
    text = "ｶﾞｽﾊﾞｰﾅｰの古いﾊﾟｲﾌﾟを、市は来年の春に交換する。"
    assert make(ratio=0.5, classic=True).shorten(text).sentences[0].budget == len(text) // 2
    result = make(ratio=0.5).shorten(text)
    excess = len(regex.findall(r"\X", result.text)) - len(regex.findall(r"\X", text)) // 2
    assert result.sentences[0].length - result.sentences[0].budget == excess


def test_the_ratio_spares_a_short_sentence():
    text = "また、市は古い倉庫を壊す。"
    assert make().shorten(text).text == make(min_chars=len(text)).shorten(text).text == text
    for options in [{"min_chars": len(text) - 1}, {"classic": True}, {"max_chars": 10}]:
        assert make(**options).shorten(text).deleted


@pytest.mark.parametrize("classic", [False, True])
def test_only_max_chars_cuts_a_headline(classic):
    result = make(classic=classic).shorten(HEADLINE)
    assert (result.text, result.over_budget) == (HEADLINE, ())
    assert make(classic=classic, max_chars=20).shorten(HEADLINE).deleted


def test_a_predicate_ends_a_sentence_as_a_full_stop_does():
    assert make().shorten(SENTENCE[:-1]).deleted


@pytest.mark.parametrize("unit", UNITS)
def test_the_default_stays_over_budget_rather_than_truncate(unit):
    result = make(unit=unit, max_chars=3).shorten("政府は増税を認めなかった。")
    assert (result.text, result.over_budget) == (result.source, result.sentences)


def test_classic_meets_any_budget_but_never_empties_a_sentence():
    assert len(make(classic=True, unit="char", ratio=0.001).shorten(SENTENCE).text) == 1


@pytest.mark.parametrize("classic", [False, True])
def test_each_term_is_reported_and_can_be_switched_off(classic):
    names = Scales._fields[:2] if classic else Scales._fields
    steps = make(classic=classic).shorten(ARTICLES[0]).steps
    assert all(set(step.terms) == set(names) for step in steps)
    assert all(any(step.terms[name] for step in steps) for name in names[:3])
    for name in names:
        steps = make(classic=classic, scales=Scales(**{name: 0})).shorten(ARTICLES[0]).steps
        assert steps and not any(step.terms[name] for step in steps)
    steps = make(classic=classic, alpha=0).shorten(ARTICLES[0]).steps
    assert not any(step.terms["weight"] for step in steps)


def test_from_settings_and_the_signature():
    chosen = Settings("char", 0.5, 40, 5, True, 2.0, ("東京",), ("[0-9]+",), Scales(weight=2))
    shortener = Shortener.from_settings(chosen)
    assert shortener.settings == chosen
    for part in (shorten.__version__, bundled_model().fingerprint, chosen.signature):
        assert part in shortener.signature


def test_a_bad_option_or_model_is_refused(tmp_path):
    with pytest.raises(ValueError, match="ratio"):
        Shortener(ratio=65)
    with pytest.raises(ShortenError, match=tmp_path.name):
        Shortener(model=tmp_path)


def test_every_module_that_imports_cython_runs_compiled():
    package = Path(shorten.__file__).parent
    names = [
        ".".join(path.relative_to(package.parent).with_suffix("").parts)
        for path in package.rglob("*.py")
        if re.search(r"^import cython\b", path.read_text(encoding="utf-8"), re.MULTILINE)
    ]
    assert "shorten.selection.greedy" in names
    files = [importlib.import_module(name).__file__ for name in names]
    assert [file for file in files if not file.endswith(tuple(EXTENSION_SUFFIXES))] == []


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        ('〝ﾞも（に後、"。', "。"),
        ('"島の北部で写真家が撮影に成功する"。', "成功する"),
        ("市は来年の春に新しい図書館を開く（開館は4月3日の午前9時 ）。", "。"),
        ("事務長（本山の執行長が就任する。任期は四年。）", "。）"),
        ("日【。", "日"),
    ],
)
def test_odd_symbols_cost_a_sentence_neither_its_words_nor_its_end(text, needed):
    result = Shortener(ratio=0.3, min_chars=0).shorten(text)
    check_views_agree(result)
    assert needed in result.text


@pytest.mark.parametrize("span", [(-30, -1), (5, 2), (0, 99)])
def test_a_span_outside_the_text_is_refused(span):
    with pytest.raises(ValueError, match="not a span"):
        Shortener().shorten_span("市は新しい図書館を開いた。", *span)


def test_a_lone_string_is_one_article():
    assert [each.source for each in Shortener().shorten_all("雨だ。")] == ["雨だ。"]


def test_threads_that_share_a_shortener_get_what_one_thread_gets():
    shortener, articles = make(), [*ARTICLES, f"- **{SENTENCE}**"] * 5
    expected = shortener.shorten_all(articles)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(shortener.shorten, articles)) == expected
    finally:
        sys.setswitchinterval(interval)


class Loud(str):
    def __str__(self):
        return "something else"


@pytest.mark.parametrize("kind", [numpy.str_, Loud])
def test_a_subclass_of_str_is_its_text(kind):
    shortener = make(keep=kind("倉庫"))
    expected = make(keep="倉庫").shorten(SENTENCE)
    assert shortener.shorten(kind(SENTENCE)) == expected
    assert shortener.shorten_span(kind(SENTENCE), 0, len(SENTENCE)) == expected


def test_what_is_not_a_string_is_refused():
    with pytest.raises(TypeError, match="not NoneType"):
        make().shorten(None)


def test_a_pickle_is_small_and_the_same_after_use():
    shortener = make(ratio=0.5, keep=["倉庫"])
    fresh = pickle.dumps(shortener)
    assert pickle.loads(fresh).shorten(SENTENCE) == shortener.shorten(SENTENCE)
    assert pickle.dumps(shortener) == fresh and len(fresh) < 1000


def test_a_pickle_finds_its_model_from_another_directory(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parent / "model/format-1/binary", tmp_path / "own")
    monkeypatch.chdir(tmp_path)
    shortener = Shortener(model="own")
    monkeypatch.chdir(tmp_path.parent)
    assert pickle.loads(pickle.dumps(shortener)).signature == shortener.signature
