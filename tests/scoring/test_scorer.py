import numpy as np
import pytest

from shorten.scoring.outputs import as_table
from shorten.scoring.scorer import FastScorer, reader_builds
from shorten.text.network import load_weights
from tests.cuts.offers import proposed
from tests.texts import ARTICLES

SENTENCES = proposed("".join(ARTICLES))


def logits(sentences, scorer):
    return [as_table(each) for _, _, each in scorer.score(sentences)]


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


def test_weights_of_another_width_are_refused():
    weights = load_weights("reader")
    with pytest.raises(ValueError, match="width is 32"):
        FastScorer(weights | {"embeddings": weights["embeddings"][:, :16]})


@pytest.mark.parametrize("size", [0, 1e-3, 1, -300])
def test_no_weights_overflow_a_sum(size):
    """A sum is largest where its inputs are proportional to its weights."""
    weights = {
        name: np.zeros(array.shape) if "." in name else array
        for name, array in load_weights("reader").items()
    }
    weights["step"] = np.float32(0)
    weights["cut.bias"] += 7
    weights["output.weight"] += size
    expected = 7 * size * len(weights["cut.bias"])
    for build in reader_builds():
        found = np.concatenate(logits(SENTENCES[:3], FastScorer(weights, build)))
        assert found == pytest.approx(np.full(found.shape, expected), rel=2e-3, abs=1e-6)
