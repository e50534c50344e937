import sys

import pytest

from shorten.errors import ShortenError
from shorten.evaluation.curves import Point, check_can_draw, curve
from shorten.evaluation.measures import Counts


def test_points_are_averaged_in_bins_of_recall():
    points = [
        Counts(20, 10, 20, 10),
        Counts(20, 10, 9, 9),
        Counts(20, 10, 4, 1),
        Counts(4, 0, 2, 0),
    ]
    assert curve(points) == [Point(10, 25, 1), Point(95, 75, 2)]


def test_a_nearly_empty_bin_is_left_out():
    assert curve([Counts(20, 10, 20, 10)] * 99 + [Counts(20, 10, 4, 1)]) == [Point(100, 50, 99)]


def test_a_missing_matplotlib_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib.backend_bases", None)
    with pytest.raises(ShortenError, match="pip install matplotlib"):
        check_can_draw(tmp_path / "plot.png")


@pytest.mark.parametrize(("name", "cause"), [("plot", "image type"), ("no/plot.png", "no folder")])
def test_a_bad_name_is_refused(tmp_path, name, cause):
    with pytest.raises(ShortenError, match=cause):
        check_can_draw(tmp_path / name)


def test_recall_below_a_tenth_is_left_out():
    assert curve([Counts(40, 20, 4, 0), Counts(40, 20, 4, 1)]) == []
