"""Each case `needs` pairs [a, b]: if any character of a survives, all of b must."""

import json
from pathlib import Path

import pytest

from shorten import Shortener
from shorten.settings import UNITS
from tests.search.oracle import offsets_of
from tests.search.texts import bundled_model

pytestmark = [
    pytest.mark.parametrize("name", ["meaning", "meaning-model-labelled"]),
    pytest.mark.parametrize("unit", UNITS),
]


def shortened(name, **options):
    path = Path(__file__).parent / "cases" / f"{name}.jsonl"
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    results = Shortener(model=bundled_model(), **options).shorten_all(x["text"] for x in cases)
    return list(zip(cases, results, strict=True))


def offsets(text, part):
    start = text.index(part)
    return set(range(start, start + len(part)))


@pytest.mark.parametrize("ratio", [0.8, 0.65, 0.5, 0.3])
def test_no_cut_changes_the_meaning(name, unit, ratio):
    broken = []
    for case, result in shortened(name, unit=unit, ratio=ratio):
        gone = set(offsets_of(result.deleted))
        for survivor, needed in case["needs"]:
            if offsets(case["text"], survivor) - gone and offsets(case["text"], needed) & gone:
                broken.append(f"{case['kind']}: {result.text} has {survivor} without {needed}")
    assert broken == []


def test_nearly_every_case_still_gets_shorter(name, unit):
    results = [result for _, result in shortened(name, unit=unit, ratio=0.3)]
    assert sum(result.text != result.source for result in results) >= 0.95 * len(results)
