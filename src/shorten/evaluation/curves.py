"""The paper's Figure 2: precision against recall, with one point after each deletion."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from shorten.errors import ShortenError
from shorten.evaluation.measures import Counts

BINS = 10
# A bin that few sentences reach says more about those sentences than about the method.
MIN_BIN_SHARE = 0.02

_MARKERS = "v^sxdo"


class Point(NamedTuple):
    """The mean percentages of the deletions that fall in one bin of recall."""

    recall: float
    precision: float
    deletions: int


def curve(after_each_deletion: Iterable[Counts]) -> list[Point]:
    bins: dict[int, list[Counts]] = defaultdict(list)
    for counts in after_each_deletion:
        # The lowest bin is left out: there, one last bunsetsu is simply right or wrong.
        if counts.gold and BINS * counts.correct >= counts.gold:
            bins[min(BINS * counts.correct // counts.gold, BINS - 1)].append(counts)
    fewest = MIN_BIN_SHARE * sum(map(len, bins.values()))
    return [
        Point(
            fmean(100 * counts.correct / counts.gold for counts in members),
            fmean(100 * counts.correct / counts.kept for counts in members),
            len(members),
        )
        for _, members in sorted(bins.items())
        if len(members) >= fewest
    ]


def check_can_draw(path: Path) -> None:
    """Raises ShortenError now for what would stop `draw` after all the work."""
    try:
        from matplotlib.backend_bases import FigureCanvasBase
    except ImportError:
        raise ShortenError("--plot needs matplotlib: pip install matplotlib") from None
    if path.suffix[1:].lower() not in FigureCanvasBase.get_supported_filetypes():
        raise ShortenError(f"{path}: the name must end in an image type, such as .png or .svg")
    if not path.parent.is_dir():
        raise ShortenError(f"{path}: there is no folder {path.parent}")


def draw(curves: dict[str, list[Point]], sentences: int, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 5), dpi=120, layout="constrained")
    axes = figure.subplots()
    for index, (name, points) in enumerate(curves.items()):
        axes.plot(
            [point.recall for point in points],
            [point.precision for point in points],
            marker=_MARKERS[index % len(_MARKERS)],
            label=name,
        )
    axes.set_xlim(0, 100)
    axes.set_xlabel("Recall (%)")
    axes.set_ylabel("Precision (%)")
    axes.set_title(f"After each deletion, bunsetsu unit (sentences: {sentences:,})")
    axes.grid(alpha=0.3)
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(path)
