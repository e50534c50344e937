from shorten.evaluation.baselines import at_random, from_the_left

BUNSETSU = [(start, start + 2) for start in range(0, 20, 2)]


def test_from_the_left_stops_as_soon_as_the_sentence_fits():
    assert from_the_left(BUNSETSU, 20, 20) == []
    assert from_the_left(BUNSETSU, 20, 16) == BUNSETSU[:2]
    assert from_the_left(BUNSETSU, 20, 15) == BUNSETSU[:3]


def test_no_sentence_becomes_empty():
    assert from_the_left(BUNSETSU, 20, 0) == BUNSETSU[:-1]
    assert len(set(at_random(BUNSETSU, 20, 0, "a"))) == 9


def test_the_seed_fixes_the_order():
    assert at_random(BUNSETSU, 20, 10, "a") == at_random(BUNSETSU, 20, 0, "a")[:5]
    assert at_random(BUNSETSU, 20, 10, "a") != at_random(BUNSETSU, 20, 10, "b")
