import gzip
import json
import os
import signal
import subprocess
import sys

import pytest

from shorten.model.folder import Model
from shorten.training.trainer import train
from tests.training.corpora import ARTICLES, OTHER_ARTICLES, contents

COMMAND = [sys.executable, "-c", "from shorten.cli.train import main; main()"]
TEXT = "\n".join(ARTICLES) + "\n"
TABLE = "番号;本文\r\n;\r\n" + "".join(f'{n};"{text}"\r\n' for n, text in enumerate(ARTICLES))
RECORDS = "".join(json.dumps({"body": article}) + "\n" for article in ARTICLES)


def run(folder, *arguments, **options):
    return subprocess.run(
        [*COMMAND, *arguments], cwd=folder, capture_output=True, encoding="utf-8", **options
    )


@pytest.mark.parametrize(
    ("name", "data", "options"),
    [
        ("bom.txt", TEXT.replace("\n", "\r\n\r\n").encode("utf-8-sig"), []),
        ("old.txt", TEXT.encode("cp932"), ["--encoding", "cp932"]),
        ("news.jsonl.gz", gzip.compress(RECORDS.encode()), ["--field", "body"]),
        ("news.csv", TABLE.encode("cp932"), ["--field", "本文", "--encoding", "cp932"]),
    ],
    ids=["bom", "cp932", "jsonl", "csv"],
)
def test_any_form_of_a_corpus_gives_the_same_model(tmp_path, name, data, options):
    (tmp_path / name).write_bytes(data)
    result = run(tmp_path, name, "-o", "model", "--quiet", *options)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    assert Model(tmp_path / "model").manifest == train(ARTICLES, tmp_path / "expected")


def test_without_build_binary_it_shows_progress_and_says_how_to_get_it(tmp_path):
    environment = os.environ | {"PATH": "", "SHORTEN_TOOLS": str(tmp_path / "none")}
    options = ["--min-count", "3", "--prune", "0", "0", "1", "1", "2"]
    result = run(tmp_path, "-", "-o", "model", *options, input=TEXT, env=environment)
    assert result.returncode == 0
    assert "Read 4 articles" in result.stderr
    assert "shorten-train --build-tools" in result.stderr
    settings = Model(tmp_path / "model").manifest.settings
    assert (settings["min_count"], settings["prune"]) == (3, [0, 0, 1, 1, 2])


def test_build_tools_needs_no_corpus(tmp_path):
    environment = os.environ | {"CXX": "no-such-compiler", "SHORTEN_TOOLS": str(tmp_path)}
    result = run(tmp_path, "--build-tools", env=environment)
    assert result.returncode == 1
    assert result.stderr.startswith("Error: no C++ compiler named no-such-compiler")


@pytest.mark.parametrize(
    "options", ["--prune 1 1 1 1 1", "--prune 0 2 1 1 1", "--prune 0 0 0 0 0 --lm a.txt"]
)
def test_bad_options_are_usage_errors(tmp_path, options):
    (tmp_path / "a.txt").write_bytes(TEXT.encode())
    result = run(tmp_path, "a.txt", "-o", "model", *options.split())
    assert result.returncode == 2
    assert "Error: prune" in result.stderr


def test_a_bad_line_is_named_and_the_old_model_stays(tmp_path):
    train(OTHER_ARTICLES, tmp_path / "model")
    before = contents(tmp_path / "model")
    (tmp_path / "a.jsonl").write_text(RECORDS + "{broken\n")
    result = run(tmp_path, "a.jsonl", "--field", "body", "-o", "model", "-q")
    assert result.returncode == 1
    assert result.stderr.startswith("Error: a.jsonl:5: ")
    assert contents(tmp_path / "model") == before


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_the_old_model_and_nothing_else(tmp_path, number):
    train(OTHER_ARTICLES, tmp_path)
    before = contents(tmp_path)
    with subprocess.Popen(
        [*COMMAND, "-", "-o", tmp_path],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A shell's background jobs inherit an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert b"Reading the corpus" in process.stderr.readline()
        process.send_signal(number)
        assert process.wait(timeout=30) == 128 + number
    assert contents(tmp_path) == before
