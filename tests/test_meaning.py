"""Each case `needs` pairs [a, b]: if any character of a survives, all of b must."""

import json
from pathlib import Path

import pytest

from shorten import Shortener
from shorten.settings import UNITS
from tests.texts import bundled_model, offsets_of

FOLDER = Path(__file__).parent / "cases"
RATIOS = (0.8, 0.65, 0.5, 0.3)
pytestmark = pytest.mark.parametrize("unit", UNITS)


def shortened(name, **options):
    lines = (FOLDER / f"{name}.jsonl").read_text("utf-8").splitlines()
    cases = [json.loads(line) for line in lines]
    results = Shortener(model=bundled_model(), **options).shorten_all(x["text"] for x in cases)
    return list(zip(cases, results, strict=True))


def offsets(text, part):
    start = text.index(part)
    return set(range(start, start + len(part)))


def broken(name, **options):
    found = {}
    for case, result in shortened(name, **options):
        gone = set(offsets_of(result.deleted))
        for survivor, needed in case["needs"]:
            if offsets(case["text"], survivor) - gone and offsets(case["text"], needed) & gone:
                found[result.text] = f"{case['kind']}: has {survivor} without {needed}"
    return found


@pytest.mark.parametrize("ratio", RATIOS)
def test_no_cut_changes_the_meaning(unit, ratio):
    assert broken("meaning", unit=unit, ratio=ratio) == {}


@pytest.mark.parametrize("ratio", [0.65, 0.5])
def test_no_cut_changes_the_claim(unit, ratio):
    assert broken("claims", unit=unit, ratio=ratio) == {}


@pytest.mark.parametrize("ratio", RATIOS)
def test_few_of_the_many_cases_break(unit, ratio):
    """No guard decides some of these 953, and the network is sometimes wrong."""
    found = broken("meaning-model-labelled", unit=unit, ratio=ratio)
    assert len(found) <= (3 if ratio >= 0.5 else 15), found


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.jsonl")))
def test_nearly_every_case_still_gets_shorter(name, unit):
    results = [result for _, result in shortened(name, unit=unit, ratio=0.3)]
    # A short sentence may have no whole phrase to spare within the limit on risk.
    least = 0.85 if unit == "bunsetsu" else 0.95
    assert sum(result.text != result.source for result in results) >= least * len(results)
