import pickle

from shorten import Result, Sentence, Step

FIRST = Sentence(0, 6, 3, 2, (Step(((2, 3),), {}), Step(((1, 2), (3, 5)), {})))
SECOND = Sentence(6, 10, 2, 3, (Step(((7, 8),), {}),))


def test_steps_are_applied_and_spans_that_touch_are_merged():
    result = Result.of("0123456789", (FIRST, SECOND))
    assert result.text == "05689"
    assert result.deleted == ((1, 5), (7, 8))
    assert result.steps == FIRST.steps + SECOND.steps


def test_over_budget_lists_the_sentences_above_their_ceiling():
    exact = Sentence(10, 12, 2, 2, ())
    assert Result.of("0123456789ab", (FIRST, SECOND, exact)).over_budget == (SECOND,)


def test_importance_is_the_sum_of_the_terms():
    assert Step(((0, 1),), {"perplexity": 2.0, "weight": -0.5}).importance == 1.5


def test_a_sentence_has_its_own_source_text_and_offsets():
    result = Result.of("0123456789", (FIRST, SECOND))
    for each in (result, pickle.loads(pickle.dumps(result))):
        views = [(x.source, x.text, x.deleted) for x in each.sentences]
        assert views == [("012345", "05", ((1, 5),)), ("6789", "689", ((1, 2),))]
    assert Result.of("abcdefghij", result.sentences).sentences[1].text == "gij"
    assert result.sentences[1].text == "689"
    assert tuple(result.sentences[1]) == (6, 10, 2, 3, SECOND.steps)


def test_a_sentences_risk_is_that_of_any_of_its_cuts():
    steps = (Step(((1, 2), (3, 5)), {}, 0.5), Step(((7, 8),), {}, 0.25))
    assert Sentence(0, 9, 4, 4, steps).risk == 1 - 0.5 * 0.75
    assert Sentence(0, 9, 9, 9, ()).risk == 0
    assert FIRST.risk is None
