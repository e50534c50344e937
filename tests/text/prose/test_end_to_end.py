"""Whatever the search cuts, the structure holds."""

import json
import random
import re
from pathlib import Path

import pytest

from shorten import Shortener
from tests.command import is_shortened
from tests.texts import ARTICLES, bundled_model, offsets_of

CASES = Path(__file__).with_name("structure.jsonl").read_text("utf-8").splitlines()
PHRASES = [
    "地元の",
    "新聞によると、",
    "市は",
    "来年の",
    "春、",
    "駅前の",
    "古い",
    "倉庫を",
    "小さな",
    "図書館に",
    "改装する",
]
PAIRS = [("**", "**"), ("~~", "~~"), ("<b>", "</b>"), ('<a href="/x">', "</a>"), ("[", "](/y)")]
ATOMS = ["`f(x)`", "<ruby>町<rt>まち</rt></ruby>", "｜村《むら》", " https://example.com/a_b "]


@pytest.fixture(
    scope="module", params=[{}, {"ratio": 0.4}, {"classic": True, "unit": "char"}], ids=str
)
def shortener(request):
    return Shortener(model=bundled_model(), **request.param)


@pytest.mark.parametrize("case", list(map(json.loads, CASES)), ids=lambda case: case["kind"])
def test_the_cases(case):
    text = case["text"]
    result = Shortener(model=bundled_model()).shorten(text)
    gone = set(offsets_of(result.deleted))

    def fates(part):
        return {at in gone for at in range(text.index(part), text.index(part) + len(part))}

    assert all(fates(part) == {False} for part in case["keeps"])
    assert all(len(set().union(*map(fates, group))) == 1 for group in case["together"])
    assert bool(gone) == (case["keeps"] != [text] and case["kind"] != "spaced")


def marked_up(rng, phrases, pairs):
    """The phrases, with nested pairs around some and atoms before others."""
    if len(phrases) == 1:
        return rng.choice(ATOMS) + "の" + phrases[0] if rng.random() < 0.15 else phrases[0]
    middle = rng.randrange(1, len(phrases))
    pair = rng.choice(pairs) if pairs and rng.random() < 0.4 else ("", "")
    inner = marked_up(rng, phrases[:middle], [each for each in pairs if each != pair])
    return inner.join(pair) + "、" * bool(pair[0]) + marked_up(rng, phrases[middle:], pairs)


def is_balanced(text):
    """Whether taking out the atoms, and then pairs that hold something, leaves no markup."""
    for atom in ATOMS:
        text = text.replace(atom.strip(), "語")
    for _ in PHRASES:
        for opening, closing in PAIRS:
            text = re.sub(f"{re.escape(opening)}([^!-~]+){re.escape(closing)}", r"\1", text)
    return not re.search("[!-~｜《》]", text)


def test_markup_stays_balanced(shortener):
    rng = random.Random(1)
    texts = [text for _ in range(150) if is_balanced(text := marked_up(rng, PHRASES, PAIRS) + "。")]
    results = shortener.shorten_all(texts)
    assert sum(bool(result.deleted) for result in results) > 75
    for result in results:
        assert is_balanced(result.text), result
        gone = offsets_of(result.deleted)
        assert gone == sorted(offsets_of(span for step in result.steps for span in step.spans))
        assert result.text == "".join(c for at, c in enumerate(result.source) if at not in gone)
        assert sum(each.end - each.start - each.length for each in result.sentences) == len(gone)


@pytest.mark.parametrize("border", ["\t", ",", ";", " | "])
def test_other_columns_are_equal(shortener, border):
    rng = random.Random(2)
    prose = "".join(PHRASES) + "。"
    for _ in range(40):
        cells = rng.choices(
            ["101", "2024-05-08", "local", "東京", "3.5", "a b"], k=rng.randint(1, 4)
        )
        column = rng.randint(0, len(cells))
        row = border.join([*cells[:column], prose, *cells[column:]])
        after = shortener.shorten(row).text.split(border)
        assert is_shortened(after.pop(column), prose), row
        assert after == cells


def test_wrapped_text_keeps_its_lines_and_its_sentences(shortener):
    rng = random.Random(3)
    for article in ARTICLES:
        width = rng.randint(20, 45)
        lines = [article[at : at + width] for at in range(0, len(article), width)]
        result = shortener.shorten("\n".join(lines))
        assert result.deleted and len(result.text.split("\n")) == len(lines)
        assert all(result.text.split("\n"))
        assert len(result.sentences) == len(shortener.shorten(article).sentences)
