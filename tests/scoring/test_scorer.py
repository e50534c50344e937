import numpy as np

from shorten.scoring.scorer import FastScorer, reader_builds
from tests.cuts.offers import proposed
from tests.texts import ARTICLES

SENTENCES = proposed("".join(ARTICLES))


def logits(sentences, scorer):
    return [each[: len(cuts)].copy() for _, cuts, each in scorer.score(sentences)]


def test_every_build_that_this_processor_runs_gives_the_same_bytes():
    results = [np.concatenate(logits(SENTENCES, FastScorer(build=x))) for x in reader_builds()]
    assert len({each.tobytes() for each in results}) == 1
    assert results[0].std() > 1


def test_a_score_does_not_depend_on_what_was_scored_before():
    scorer = FastScorer()
    first = logits(SENTENCES, scorer)
    logits(proposed("市は" + "古い駅の、" * 190 + "屋根を直す。"), scorer)
    again = logits(SENTENCES[::-1], scorer)[::-1]
    assert all(np.array_equal(x, y) for x, y in zip(first, again, strict=True))
