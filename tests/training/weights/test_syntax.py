import gzip
import json
from functools import cache

import pytest

from shorten.text.morphemes import Tokenizer
from shorten.text.network import load_weights
from shorten.training.weights.syntax import (
    GoldTree,
    boundary_f,
    head_accuracy,
    learn_boundaries,
    learn_heads,
)
from tests.shared import SHARED, needs_shared

TOKENIZER = Tokenizer()
LABELLED = [
    ("市は 古い 橋を 直した。", [3, 2, 3, -1]),
    ("県の 職員が 山で 道路工事を 見た。", [1, 4, 4, 4, -1]),
    ("雨が 降り、 川の 水が 増えた。", [1, 4, 3, 4, -1]),
]


@cache
def treebank(name):
    with gzip.open(SHARED / "bunsetsu" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [GoldTree.of(x["bunsetsu"], x["heads"], TOKENIZER) for x in map(json.loads, lines)]


@needs_shared
@pytest.mark.parametrize(("name", "floor"), [("wac-test", 99), ("gsd-test", 95)])
def test_the_bundled_boundaries_on_held_out_sentences(name, floor):
    assert boundary_f(treebank(name), load_weights("boundaries")) >= floor


@needs_shared
def test_the_bundled_heads_on_held_out_sentences():
    assert head_accuracy(treebank("wac-test"), load_weights("heads"), TOKENIZER) >= 90


def test_a_small_treebank_is_learnt_and_the_measures_count_errors():
    trees = [GoldTree.of(text.split(), heads, TOKENIZER) for text, heads in LABELLED]
    boundaries, heads = learn_boundaries(trees * 40), learn_heads(trees * 40, TOKENIZER)
    assert boundary_f(trees, boundaries) == head_accuracy(trees, heads, TOKENIZER) == 100
    merged = GoldTree.of(["市は", "古い橋を", "直した。"], [2, 2, -1], TOKENIZER)
    assert boundary_f([merged], boundaries) == pytest.approx(80)
    misattached = trees[0]._replace(heads=[3, 3, 3, -1])
    assert head_accuracy([misattached], heads, TOKENIZER) == pytest.approx(200 / 3)
