from shorten.batch.views import BRACKETS, explanation, line_finder, marked
from shorten.result import Result, Sentence, Step


def test_marks_surround_each_span():
    assert marked("あいうえお", [(0, 1), (2, 4)], BRACKETS) == "[-あ-]い[-うえ-]お"


def test_offsets_find_their_lines():
    text = "a\r\nb\nc\rd"
    assert [line_finder(text, 5)(text.index(char)) for char in "abcd"] == [5, 6, 7, 8]


def test_a_step_that_bridges_an_earlier_one_shows_as_one_cut():
    source = "見出し\nあいうえお。"
    steps = (
        Step(((6, 7),), {"perplexity": 1.0, "weight": 0.25}),
        Step(((5, 6), (7, 8)), {"perplexity": 2.0, "weight": -0.5}),
    )
    result = Result.of(source, (Sentence(4, 10, 2, 3, steps),))
    assert explanation(result, "a.txt", line_finder(source, 1), BRACKETS).splitlines() == [
        "a.txt:2: 6 -> 3 characters, ceiling 2, over budget",
        "  1  あい[-う-]えお。",
        "     [6, 7)  importance 1.250 = perplexity 1.000 + weight 0.250",
        "  2  あ[-いえ-]お。",
        "     [5, 6) [7, 8)  importance 1.500 = perplexity 2.000 + weight -0.500",
        "  =  あお。",
        "",
    ]
