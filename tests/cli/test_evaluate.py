import json
import subprocess
import sys

import pytest

from shorten import Scales, Shortener
from shorten.evaluation.gold import read_gold
from tests.shared import ROOT

GOLD = ROOT / "data/eval.jsonl"


def evaluate(*arguments, stdin=None):
    command = [sys.executable, "-c", "from shorten.cli.evaluate import main; main()"]
    return subprocess.run(
        [*command, *map(str, arguments)], input=stdin, capture_output=True, encoding="utf-8"
    )


def f_of(**settings):
    """F worked out again from the public API."""
    shortener = Shortener(**settings)
    correct = total = 0
    for article, start, end, gold in read_gold(GOLD):
        deleted = shortener.shorten_span(article, start, end).deleted
        kept = [i for i in range(start, end) if not any(a <= i < b for a, b in deleted)]
        correct += sum(gold[i - start] for i in kept)
        total += len(kept) + sum(gold)
    return pytest.approx(200 * correct / total)


@pytest.fixture(scope="module")
def plot(tmp_path_factory):
    return tmp_path_factory.mktemp("plot") / "curves.png"


@pytest.fixture(scope="module")
def report(plot):
    run = evaluate(GOLD, "--json", "--ablation", "--plot", plot)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


@pytest.fixture(scope="module")
def rows(report):
    return {(row["method"], row["unit"]): row for row in report["methods"] + report["ablation"]}


def test_the_table_has_the_papers_rows_and_the_default(report):
    scored = ["perplexity alone", "weight alone", "perplexity + weight", "default"]
    assert {(row["method"], row["unit"]) for row in report["methods"]} == {
        *((name, unit) for name in scored for unit in ("bunsetsu", "morpheme", "char")),
        ("from the left", "bunsetsu"),
        ("random", "bunsetsu"),
    }
    for row in report["methods"]:
        assert row["f"]["low"] < row["f"]["value"] < row["f"]["high"]
        assert row["over_budget"] > 0 or row["kept_length"]["value"] <= 0.65
    assert report["signature"].startswith(Shortener(ratio=0.65, per="sentence").signature)


@pytest.mark.parametrize(
    ("method", "unit", "settings"),
    [
        ("default", "morpheme", {}),
        ("without keep", "morpheme", {"scales": Scales(keep=0)}),
        ("perplexity + weight", "morpheme", {"classic": True}),
        ("perplexity alone", "char", {"classic": True, "scales": Scales(weight=0)}),
        ("weight alone", "bunsetsu", {"classic": True, "scales": Scales(perplexity=0)}),
    ],
)
def test_each_row_measures_the_method_that_it_names(rows, method, unit, settings):
    assert rows[method, unit]["f"]["value"] == f_of(unit=unit, **settings)


def test_the_ablation_covers_every_term(report, rows):
    assert [row["method"] for row in report["ablation"]] == [f"without {t}" for t in Scales._fields]
    for row in report["ablation"]:
        change = row["f"]["value"] - rows["default", "morpheme"]["f"]["value"]
        assert row["f_change"]["value"] == pytest.approx(change)


def test_the_plot_follows_each_method_past_the_ratio(report, plot):
    assert plot.read_bytes().startswith(b"\x89PNG")
    assert len(report["curves"]) == 6
    for name in ("perplexity + weight", "from the left", "random"):
        assert report["curves"][name][0]["recall"] < 30 < 90 < report["curves"][name][-1]["recall"]


def test_min_f_is_a_floor_on_the_default_method(rows):
    f = rows["default", "bunsetsu"]["f"]["value"]
    options = [GOLD, "--default-only", "--unit", "bunsetsu", "--min-f"]
    met, missed = evaluate(*options, f - 0.01), evaluate(*options, f + 0.01)
    assert (met.returncode, missed.returncode) == (0, 3)
    assert "below --min-f" in missed.stderr
    assert met.stdout == missed.stdout
    (line,) = [line for line in met.stdout.splitlines() if "| bunsetsu" in line]
    assert f"| {f:.1f} [" in line


def test_a_worked_example_from_stdin():
    # 17 characters, so 11 may stay. From the left, 12 remain and then 10: 雨が降った。 has 6.
    record = {"sentence": "昨日の夜は東の町で強い雨が降った。", "references": ["雨が降った。"]}
    report = json.loads(evaluate("-", "--json", stdin=json.dumps(record)).stdout)
    (left,) = [row for row in report["methods"] if row["method"] == "from the left"]
    assert (left["precision"]["value"], left["recall"]["value"]) == (60, 100)
    assert left["kept_length"]["value"] == pytest.approx(10 / 17)
    assert left["over_budget"] == 0


def test_sentences_over_budget_are_counted():
    report = json.loads(evaluate(GOLD, "--json", "--default-only", "--ratio", 0.01).stdout)
    assert report["methods"][0]["over_budget"] == 100


def test_errors(tmp_path):
    bad = evaluate("-", stdin='\n{"sentence": "雨だ。", "references": ["雪だ。"]}')
    assert bad.returncode == 1
    assert bad.stderr.startswith("Error: <stdin>:2: reference 1 is not a deletion")
    no_model = evaluate(GOLD, "--model", tmp_path)
    assert no_model.returncode == 1
    assert str(tmp_path) in no_model.stderr
    assert evaluate(GOLD, "--ratio", 0).returncode == 2
    assert evaluate(GOLD, "--min-f", 0.82).returncode == 2
