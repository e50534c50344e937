from pytest import approx

from shorten.evaluation.measures import Counts, counts_by_step, f_difference, score


def test_counts_follow_the_steps():
    gold = [True, False, False, True, True, False]
    assert list(counts_by_step(gold, [[(1, 2)], [(0, 1), (2, 4)]])) == [
        Counts(length=6, gold=3, kept=6, correct=3),
        Counts(length=6, gold=3, kept=5, correct=3),
        Counts(length=6, gold=3, kept=2, correct=1),
    ]


def test_characters_are_summed_over_the_set_and_lengths_are_averaged():
    scores = score([Counts(10, 5, 10, 5), Counts(100, 75, 40, 35)], seed=0)
    assert [estimate.value for estimate in scores] == approx([80, 50, 800 / 13, 0.7])


def test_the_interval_matches_the_normal_approximation():
    # Precision is the mean of 400 values of 0 or 100: its standard error is 2.5.
    sentences = [Counts(2, 1, 1, 1), Counts(2, 1, 1, 0)] * 200
    assert score(sentences, seed=0).precision == approx((50, 45.1, 54.9), abs=0.6)
    assert score(sentences, seed=0) == score(sentences, seed=0) != score(sentences, seed=1)


def test_a_difference_is_paired():
    base = [Counts(20, 10, 10, correct) for correct in range(10)]
    better = [counts._replace(correct=counts.correct + 1) for counts in base]
    assert f_difference(better, base, seed=0) == approx((10, 10, 10))


def test_references_that_share_nothing_score_zero():
    assert score([Counts(4, 0, 2, 0)], seed=0).recall == (0, 0, 0)
