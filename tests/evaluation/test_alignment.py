from itertools import combinations, groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shorten.evaluation.alignment import align


def gaps(mask):
    """All gaps, and the inner ones."""
    runs = [kept for kept, _ in groupby(mask)]
    return runs.count(False), runs[1:-1].count(False)


@pytest.mark.parametrize(
    ("sentence", "reference", "deleted"),
    [
        ("雨が降った。", "雨が降った。", "雨が降った。"),
        ("雨だ", "", "__"),
        ("市によると、市は開いた。", "市は開いた。", "______市は開いた。"),
        ("東京の大学の学生", "東京の学生", "東京の___学生"),
    ],
)
def test_examples(sentence, reference, deleted):
    assert align(sentence, reference) == [char != "_" for char in deleted]


@given(st.lists(st.tuples(st.sampled_from("あいう"), st.booleans()), max_size=10))
def test_agrees_with_trying_every_alignment(marked):
    sentence = "".join(char for char, _ in marked)
    reference = "".join(char for char, kept in marked if kept)
    masks = [
        [index in places for index in range(len(sentence))]
        for places in combinations(range(len(sentence)), len(reference))
        if "".join(sentence[index] for index in places) == reference
    ]
    assert align(sentence, reference) == min(masks, key=gaps)


@pytest.mark.parametrize("reference", ["雪が", "が雨", "雨雨"])
def test_what_is_not_a_deletion_is_refused(reference):
    with pytest.raises(ValueError, match="not a deletion"):
        align("雨が降る", reference)
