import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from shorten.batch.ordered import ordered_map


class Threads:
    """Of every four items, the later ones finish first."""

    def __init__(self):
        self.pool = ThreadPoolExecutor(4)

    def submit(self, item):
        return self.pool.submit(lambda: time.sleep((3 - item % 4) / 1000) or item)

    def window(self):
        return 4


def test_outcomes_keep_their_order():
    assert list(ordered_map(Threads(), range(40))) == list(range(40))


def test_an_endless_input_is_read_only_a_window_ahead():
    items = itertools.count()
    with closing(ordered_map(Threads(), items)) as outcomes:
        assert list(itertools.islice(outcomes, 10)) == list(range(10))
        time.sleep(0.1)
        assert next(items) <= 10 + 4


def test_an_error_in_the_input_comes_after_the_outcomes_before_it():
    def items():
        yield from range(3)
        raise OSError("unreadable")

    outcomes = ordered_map(Threads(), items())
    assert list(itertools.islice(outcomes, 3)) == [0, 1, 2]
    with pytest.raises(OSError, match="unreadable"):
        next(outcomes)
