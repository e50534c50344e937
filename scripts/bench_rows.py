"""What the benchmark compares: the processes, the rows that they make, and the targets."""

import sys
from typing import Literal, NamedTuple

from bench_inputs import line_chars
from bench_text import SHORTEN

TOKENISE = (sys.executable, "-c", "from fugashi.cli import main; main()", "-Owakati")
IMPORTS = (sys.executable, "-c", "import numpy, fugashi, kenlm, click")
_LOOP = """
import sys
from shorten import Shortener
shortener = Shortener()
for line in sys.stdin:
    print(shortener.shorten(line.rstrip("\\n")).text)
"""
LOOP = (sys.executable, "-X", "utf8", "-c", _LOOP)
QUERY = "政府はいつ新しい計画を発表しましたか"


class Run(NamedTuple):
    """A process. It starts in the folder of the inputs, with one of them as its stdin."""

    command: tuple[str, ...]
    input: str


class Row(NamedTuple):
    label: str
    runs: tuple[Run, ...]
    target: float
    # "seconds" and "megabytes" divide the first run's by the second's. "peak" is the most memory.
    measure: Literal["seconds", "megabytes", "peak"] = "seconds"
    at_least: bool = False


def _shorten(*options: str, on: str = "text") -> Run:
    return Run((*SHORTEN, *options), on)


def all_rows(chars: int) -> list[Row]:
    default, more = _shorten(), _shorten(on="ten times")
    line, longer = _shorten(on="line"), _shorten(on="longer line")
    # The targets of --classic are what release 0.1.0 measured.
    methods = {
        "default, morpheme": (default, 5),
        "default, bunsetsu": (_shorten("--unit", "bunsetsu"), 6),
        "default, char": (_shorten("--unit", "char"), 15),
        "--classic, morpheme": (_shorten("--classic"), 12.7),
        "--classic, char": (_shorten("--classic", "--unit", "char"), 29.7),
    }
    # All hold the default's characters, so a ratio of times is also one for each character.
    interfaces = {
        "JSON Lines": _shorten("--format", "jsonl", on="jsonl"),
        "CSV": _shorten("--format", "csv", "--field", "text", on="csv"),
        "Parquet": _shorten("--format", "parquet", "parquet", "-o", "out.parquet", on="parquet"),
        "Markdown": _shorten(on="markdown"),
        "--spans": _shorten("--format", "jsonl", "--spans", on="jsonl"),
        "--pairs": _shorten("--pairs"),
        "--total-chars": _shorten("--total-chars", "120"),
        "--query": _shorten("--query", QUERY),
        "one sentence a line": _shorten("--article", "line", on="sentences"),
        "Python loop over articles": Run(LOOP, "text"),
        "Python loop over sentences": Run(LOOP, "sentences"),
    }
    short_start = (_shorten(on="short"), Run(IMPORTS, "short"))
    size = line_chars(chars)
    return [
        Row("default, news / fugashi -Owakati", (_shorten(on="news"), Run(TOKENISE, "news")), 5),
        *(
            Row(f"{name} / fugashi -Owakati", (run, Run(TOKENISE, "text")), target)
            for name, (run, target) in methods.items()
        ),
        *(Row(f"{name} / default", (run, default), 1.5) for name, run in interfaces.items()),
        _two_workers("-j 1 / -j 2"),
        _two_workers("-j 1 / -j 2, gzip output", "-o", "out.gz"),
        Row("one short line / importing the libraries", short_start, 2),
        Row("ten times the lines", (more, default), 11),
        Row(f"a line of {10 * size:,} / of {size:,}", (longer, line), 11),
        Row(
            "peak memory on ordinary lines, MB",
            (*(run for run, _ in methods.values()), *interfaces.values(), more),
            400,
            "peak",
        ),
        Row(f"peak memory on a line of {10 * size:,}, MB", (longer,), 400, "peak"),
        Row("memory, ten times the lines", (more, default), 1.1, "megabytes"),
    ]


def _two_workers(label: str, *options: str) -> Row:
    """On twice the text, so that each worker has as much to do as the default."""
    runs = tuple(_shorten("-j", jobs, *options, on="twice") for jobs in "12")
    return Row(label, runs, 1.75, at_least=True)
