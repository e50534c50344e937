import unicodedata

import pytest

from shorten.errors import ShortenError
from shorten.model.folder import Model
from shorten.training import corpus
from shorten.training.options import default_min_count, default_prune
from shorten.training.trainer import train
from tests.training.corpora import ARTICLES, contents, require_tool


def test_the_manifest_records_settings_and_corpus_figures(tmp_path):
    train(["雨だ。雨だ。", "雪だ。"], tmp_path, min_count=3, prune=(0, 1, 1, 1, 2))
    manifest = Model(tmp_path).manifest
    assert manifest.settings == {
        "min_count": 3,
        "prune": [0, 1, 1, 1, 2],
        "ready_language_model": False,
    }
    assert manifest.corpus == {
        "articles": 2,
        "sentences": 3,
        "characters": 9,
        "substrings": 3,
        "ngrams": [7, 4, 3, 2, 0],
    }


def test_the_language_model_learns_sentences_and_the_table_articles(tmp_path):
    train(["雨だ。雨だ。雨だ。", "雪だ。"], tmp_path, prune=[0] * 5)
    model = Model(tmp_path)
    assert model.language_model.order == 5
    assert (
        model.language_model.score("雨 だ 。")
        > -1.5
        > model.language_model.score("雨 だ 。 雨 だ 。")
    )
    assert model.table.idf("雨", 0, 1) == 1
    assert model.table.idf("だ", 0, 1) == 0


def test_widths_line_ends_and_blank_articles_do_not_change_the_model(tmp_path):
    clean = ["ガスが3回止まった。\nA社が直した。", "ガスが止まった。\nA社 が来た。"]
    messy = ["", "ｶﾞｽが３回止まった。\r\nＡ社が直した。\r\n", "　", "no Japanese"]
    messy.append(unicodedata.normalize("NFD", "ガスが止まった。\r\nA社　が来た。"))
    assert train(messy, tmp_path / "messy") == train(clean, tmp_path / "clean")
    assert contents(tmp_path / "messy") == contents(tmp_path / "clean")


def test_characters_that_kenlm_cannot_take_become_the_placeholder(tmp_path):
    train(["前\0後\tと\ud800右\x0b左。", "前\x1f後\u2028と右。"], tmp_path)
    assert "▁" in Model(tmp_path).language_model


def test_a_table_with_nothing_frequent_enough_still_opens(tmp_path):
    train(ARTICLES, tmp_path, min_count=1000)
    assert Model(tmp_path).table.idf("の", 0, 1) == 2


@pytest.mark.parametrize("articles", [[], ["", " "], ["一つの記事。"], ["English.", "Only."]])
def test_too_small_a_corpus_is_refused(tmp_path, articles):
    with pytest.raises(ShortenError, match="at least 2 articles"):
        train(articles, tmp_path / "model")
    assert not (tmp_path / "model").exists()


def test_too_large_a_corpus_is_refused_before_it_is_read_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "MAX_CORPUS_CHARS", 100)
    with pytest.raises(ShortenError, match="over 100 characters"):
        train(iter(lambda: "終わらない記事。", None), tmp_path)


def test_binary_and_arpa_models_score_alike(tmp_path, monkeypatch):
    require_tool("build_binary")
    assert train(ARTICLES, tmp_path / "binary").language_model.name.endswith(".bin")
    monkeypatch.setenv("SHORTEN_TOOLS", str(tmp_path / "none"))
    monkeypatch.setenv("PATH", "")
    assert train(ARTICLES, tmp_path / "arpa").language_model.name.endswith(".arpa")
    binary, arpa = (Model(tmp_path / name).language_model for name in ("binary", "arpa"))
    assert binary.score("図 書 館 の 猫") == arpa.score("図 書 館 の 猫")


@pytest.mark.parametrize(
    ("characters", "min_count", "prune"),
    [(10, 2, [0, 0, 1, 1, 1]), (29_000_000, 10, [0, 3, 6, 8, 12])],
)
def test_the_default_thresholds_follow_the_corpus_size(characters, min_count, prune):
    assert (default_min_count(characters), default_prune(characters)) == (min_count, prune)
