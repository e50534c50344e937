"""Each case `needs` pairs [a, b]: if any character of a survives, all of b must."""

import json
from pathlib import Path

import pytest

from shorten import Shortener
from shorten.settings import UNITS
from tests.search.offers import cuts_of
from tests.search.oracle import offsets_of
from tests.search.texts import bundled_model

FOLDER = Path(__file__).parent / "cases"
pytestmark = pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.jsonl")))
each_unit = pytest.mark.parametrize("unit", UNITS)


def cases_of(name):
    return [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_text("utf-8").splitlines()]


def shortened(name, **options):
    cases = cases_of(name)
    results = Shortener(model=bundled_model(), **options).shorten_all(x["text"] for x in cases)
    return list(zip(cases, results, strict=True))


def offsets(text, part):
    start = text.index(part)
    return set(range(start, start + len(part)))


@each_unit
@pytest.mark.parametrize("ratio", [0.8, 0.65, 0.5, 0.3])
def test_no_cut_changes_the_meaning(name, unit, ratio):
    broken = []
    for case, result in shortened(name, unit=unit, ratio=ratio):
        gone = set(offsets_of(result.deleted))
        for survivor, needed in case["needs"]:
            if offsets(case["text"], survivor) - gone and offsets(case["text"], needed) & gone:
                broken.append(f"{case['kind']}: {result.text} has {survivor} without {needed}")
    assert broken == []


@each_unit
def test_nearly_every_case_still_gets_shorter(name, unit):
    results = [result for _, result in shortened(name, unit=unit, ratio=0.3)]
    assert sum(result.text != result.source for result in results) >= 0.95 * len(results)


def test_no_ordinary_cut_on_offer_would_break_a_case(name):
    """So the cases hold by the guards, not by the luck of today's scores."""
    broken = []
    for case in cases_of(name):
        draft, cuts = cuts_of(case["text"])
        for cut in [each for each in cuts.live() if each.keep <= 0]:
            gone = set(range(draft.original(cut.start), draft.original(cut.end)))
            for survivor, needed in case["needs"]:
                if offsets(case["text"], survivor) - gone and offsets(case["text"], needed) & gone:
                    broken.append(f"{case['text']} may lose {draft.text[cut.start : cut.end]}")
    assert broken == []
