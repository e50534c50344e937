import numpy as np
import pytest

from shorten.text.network import KeyTable, Network, aligned


def keys_of(features):
    recorder = Network()
    for feature in features:
        recorder.add(*feature)
    return recorder.keys()


def random_weights(keys, width, random):
    return {
        "keys": np.array(keys, np.uint32),
        "rows": random.integers(-127, 128, (len(keys), width), np.int8),
        "bias": random.normal(0, 50, width).astype(np.float32),
        "output": random.normal(0, 0.01, width).astype(np.float32),
    }


@pytest.mark.parametrize("width", [16, 32])
def test_the_score_is_that_of_the_same_network_in_numpy(width):
    random = np.random.default_rng(width)
    features = random.integers(0, 2**32, (3000, 3)).tolist()
    keys = [keys_of([feature])[0] for feature in features]
    weights = random_weights(keys[:2000], width, random)
    network = Network(weights)
    for count in [0, 1, 2, 5, 20, 60, 256] * 10:
        picked = random.integers(0, len(features), count)
        network.clear()
        for index in picked:
            network.add(*features[index])
        hidden = weights["rows"][picked[picked < 2000]].sum(axis=0) + weights["bias"]
        assert network.score() == pytest.approx(np.maximum(hidden, 0) @ weights["output"], abs=1e-3)


def test_no_number_of_features_overflows_the_sums():
    weights = random_weights(keys_of([(1, 2)]), 16, np.random.default_rng(0))
    weights["rows"][:], weights["bias"][:], weights["output"][:] = 127, 0, 1
    network = Network(weights)
    for _ in range(400):
        network.add(1, 2)
    count = len(network.keys())
    assert network.score() == 16 * 127 * count


def test_parts_score_as_their_features_together_however_many_wait():
    random = np.random.default_rng(0)
    groups = [random.integers(0, 9, (size % 7, 3)).tolist() for size in range(3000)]
    weights = random_weights(
        sorted({*keys_of([x for each in groups[:80] for x in each])}), 32, random
    )
    whole, parted = Network(weights), Network(weights)
    parts = []
    for features in groups:
        for feature in features:
            parted.add(*feature)
        parts.append(parted.end_part())
        if len(parts) == 10:
            parted.score_of(parts[0])
    for picked in random.integers(0, len(groups), (200, 3)):
        for feature in [feature for index in picked for feature in groups[index]]:
            whole.add(*feature)
        assert parted.score_of(*[parts[index] for index in picked]) == whole.score()


@pytest.mark.parametrize("count", [0, 1, 1000, 65_534])
def test_a_table_finds_each_of_its_keys_and_no_other(count):
    keys = np.random.default_rng(count).choice(2**31, count + 20_000, replace=False)
    table = KeyTable(keys[:count])
    assert [table.row(key) for key in keys] == [*range(1, count + 1), *[0] * 20_000]


def test_template_and_both_values_tell_features_apart():
    features = [(a, b, c) for a in range(6) for b in range(6) for c in range(6)]
    assert len(set(keys_of(features))) == len(features)


def test_a_width_that_the_scorer_cannot_sum_is_refused():
    with pytest.raises(ValueError, match="hidden units"):
        Network(random_weights([1], 20, np.random.default_rng(0)))


def test_aligned_copies_begin_on_a_cache_line_and_do_not_overlap():
    arrays = [np.full(size, size % 100, np.int8) for size in (1, 65, 0, 5_000_001, 7_000_003, 3)]
    copies = [aligned(each) for each in arrays]
    assert all(map(np.array_equal, copies, arrays))
    assert all(each.ctypes.data % 64 == 0 for each in copies)
