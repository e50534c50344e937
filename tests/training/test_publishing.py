import errno
from pathlib import Path

import pytest

from shorten.errors import ShortenError
from shorten.model.folder import Model
from shorten.training import trainer
from shorten.training.trainer import train
from tests.training.corpora import ARTICLES, OTHER_ARTICLES, contents


def test_retraining_replaces_the_model_and_keeps_other_files(tmp_path):
    old = train(ARTICLES, tmp_path)
    in_use = Model(tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    new = train(OTHER_ARTICLES, tmp_path)
    assert Model(tmp_path).fingerprint == new.fingerprint != old.fingerprint
    assert set(contents(tmp_path)) == {
        "manifest.json",
        "notes.txt",
        new.table.name,
        new.language_model.name,
    }
    assert in_use.table.idf("青葉市", 0, 3) == 1


def test_retraining_on_the_same_corpus_gives_the_same_files(tmp_path):
    train(ARTICLES, tmp_path)
    before = contents(tmp_path)
    train(ARTICLES, tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("failure", "seen_as"),
    [
        (KeyboardInterrupt(), KeyboardInterrupt),
        (MemoryError(), ShortenError),
        (OSError(errno.ENOSPC, "No space left on device"), ShortenError),
    ],
)
@pytest.mark.parametrize("stage", ["read_corpus", "write_arpa", "write_table", "write_manifest"])
def test_a_failed_run_leaves_the_folder_as_it_was(tmp_path, monkeypatch, stage, failure, seen_as):
    train(ARTICLES, tmp_path)
    before = contents(tmp_path)
    original = getattr(trainer, stage)

    def fail_after(*arguments):
        original(*arguments)
        raise failure

    monkeypatch.setattr(trainer, stage, fail_after)
    with pytest.raises(seen_as):
        train(OTHER_ARTICLES, tmp_path)
    assert contents(tmp_path) == before


def test_the_folder_holds_a_whole_model_after_every_single_move(tmp_path, monkeypatch):
    train(ARTICLES, tmp_path)
    documents = []

    def opening_after(method):
        def run(*arguments, **options):
            method(*arguments, **options)
            documents.append(Model(tmp_path).table.documents)

        return run

    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, opening_after(getattr(Path, name)))
    train(OTHER_ARTICLES, tmp_path)
    assert documents[-5:] == [4, 4, 2, 2, 2]


@pytest.mark.parametrize(
    "files",
    [
        {"thesis.txt": "years of work"},
        {"manifest.json": '{"name": "an app"}'},
        {"manifest.json": "["},
    ],
)
def test_a_folder_that_is_not_a_model_is_refused_before_any_reading(tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    before = contents(tmp_path)
    articles = iter(ARTICLES)
    with pytest.raises(ShortenError, match="not a model"):
        train(articles, tmp_path)
    assert contents(tmp_path) == before
    assert list(articles) == ARTICLES


def test_a_file_is_not_replaced(tmp_path):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(ShortenError, match="not a folder"):
        train(ARTICLES, tmp_path / "file")
    assert (tmp_path / "file").read_text() == "mine"


def test_a_damaged_model_and_a_killed_run_do_not_block_retraining(tmp_path):
    train(ARTICLES, tmp_path)
    (tmp_path / "manifest.json").write_text("{")
    (tmp_path / ".shorten-train-killed").mkdir()
    train(OTHER_ARTICLES, tmp_path)
    assert Model(tmp_path).table.documents == 2


def test_a_link_to_a_folder_stays_a_link(tmp_path):
    train(ARTICLES, tmp_path / "deep/モデル")
    (tmp_path / "link").symlink_to(tmp_path / "deep/モデル")
    train(OTHER_ARTICLES, tmp_path / "link")
    assert (tmp_path / "link").is_symlink()
    assert Model(tmp_path / "deep/モデル").table.documents == 2
