"""The benchmark runs and prints every row. Its timings are not tested."""

import importlib
import subprocess
import sys

import pytest

from shorten.batch.reading import read_articles
from tests.command import numbered_text
from tests.shared import ROOT

TEXT = numbered_text(10)


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text(TEXT, encoding="utf-8")
    return path


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return importlib.import_module


def bench(source, *options):
    command = [sys.executable, ROOT / "scripts/bench.py", source, "--rounds", "1", *options]
    return subprocess.run(command, capture_output=True, text=True)


def judged_rows(done):
    assert done.returncode == 0, done.stderr
    rows = ([cell.strip() for cell in line.split("|")] for line in done.stdout.splitlines())
    return [row[1] for row in rows if {"met", "MISSED"} & set(row)]


def test_every_row_gets_a_verdict(source):
    assert len(set(judged_rows(bench(source, "--chars", "400")))) == 25


def test_only_the_chosen_rows_run(source):
    done = bench(source, "--chars", "400", "--only", "csv", "--only", "--spans")
    assert judged_rows(done) == ["CSV / default", "--spans / default"]


def test_an_unknown_row_is_refused_with_the_names(source):
    done = bench(source, "--only", "xml")
    assert done.returncode == 2 and "Parquet / default" in done.stderr


def test_too_little_text_is_refused(source):
    done = bench(source, "--chars", "2000000")
    assert done.returncode == 1 and "name more, or lower --chars" in done.stderr


def test_every_format_holds_the_same_text(source, tmp_path, script):
    names = {"jsonl", "csv", "parquet", "sentences", "markdown"}
    script("bench_inputs").write_inputs(names, (str(source),), 400, tmp_path)
    articles = list(read_articles([tmp_path / "text"]))
    assert len("".join(articles)) == 400
    for name in ("jsonl", "csv", "parquet"):
        assert list(read_articles([tmp_path / name], format=name, field="text")) == articles
    sentences = (tmp_path / "sentences").read_text("utf-8").splitlines()
    assert len(sentences) > len(articles) and "".join(sentences) == "".join(articles)
    markdown = (tmp_path / "markdown").read_text("utf-8")
    for mark in ("**", "[", "](https://example.com/a)"):
        assert mark in markdown
        markdown = markdown.replace(mark, "")
    assert [line[2:] for line in markdown.splitlines() if line.startswith("- ")] == articles


@pytest.mark.parametrize(
    ("target", "measure", "at_least", "result", "verdict"),
    [
        (1.5, "seconds", False, "2.00", "MISSED"),
        (1.75, "seconds", True, "2.00", "met"),
        (1.1, "megabytes", False, "0.50", "met"),
        (400, "peak", False, "500.00", "MISSED"),
    ],
)
def test_a_row_is_judged_by_its_own_measure(script, target, measure, at_least, result, verdict):
    module = script("bench")
    row = module.Row("name", (), target, measure, at_least)
    cells = module.table_line(row, [module.Cost(4, 250), module.Cost(2, 500)]).split("|")
    assert (cells[3].strip(), cells[5].strip()) == (result, verdict)


def test_the_cluster_benchmarks_untouched_text_comes_back_whole(source, script):
    cluster = script("bench_cluster")
    records = cluster.as_bad_records(source)
    command = [*cluster.SHORTEN, *cluster.UNTOUCHED, records]
    assert subprocess.run(command, capture_output=True, check=True).stdout == records.read_bytes()
