"""Time whole `shorten` processes against their baselines, side by side, and print the ratios."""

import compileall
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import click
from bench_text import SHORTEN, sample_options, write_sample

import shorten
from shorten.batch.workers import available_cores
from shorten.errors import ShortenError

TOKENISE = [sys.executable, "-c", "from fugashi.cli import main; main()", "-Owakati"]
IMPORTS = [sys.executable, "-c", "import numpy, fugashi, kenlm, click"]
SHORT_LINE = "地元の新聞によると、市は12日、駅前の市民会館を来年の春から建て替えると発表した。\n"
METHODS = {
    "default, morpheme": ([], 6),
    "default, bunsetsu": (["--unit", "bunsetsu"], 6),
    "default, char": (["--unit", "char"], 15),
    "--classic, morpheme": (["--classic"], 20),
    "--classic, char": (["--classic", "--unit", "char"], 100),
}
START_ROUNDS = 5  # times --rounds, since a start is short and noisy
LONG_RUN_SECONDS = 20  # a run this long is steady enough to time once
LONGEST_LINE = 9_000_000
FLAT = 1.1


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(command: list[str], text: Path) -> Cost:
    with text.open("rb") as stdin:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=stdin, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise click.ClickException(f"exit status {process.returncode} from {' '.join(command)}")
    return Cost(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


def side_by_side(runs: dict[str, tuple[list[str], Path]], rounds: int) -> dict[str, Cost]:
    """Median time and peak memory. The runs take turns, so that a busy spell slows them all."""
    costs: dict[str, list[Cost]] = {name: [] for name in runs}
    for _ in range(rounds):
        for name, run in runs.items():
            if not costs[name] or costs[name][0].seconds < LONG_RUN_SECONDS:
                costs[name].append(measure(*run))
    return {
        name: Cost(statistics.median(c.seconds for c in each), max(c.megabytes for c in each))
        for name, each in costs.items()
    }


def row(label: str, figures: str, value: float, target: float, at_least: bool = False) -> None:
    verdict = "met" if (value >= target if at_least else value <= target) else "MISSED"
    bound = f"at {'least' if at_least else 'most'} {target}"
    click.echo(f"| {label:<42} | {figures:<19} | {value:>6.2f} | {bound:<12} | {verdict:<6} |")


def time_row(label: str, over: Cost, under: Cost, target: float, at_least: bool = False) -> None:
    figures = f"{over.seconds:.2f} s / {under.seconds:.2f} s"
    row(label, figures, over.seconds / under.seconds, target, at_least)


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return names[0] if names else platform.machine()


def print_table(files: tuple[str, ...], chars: int, rounds: int, folder: Path) -> None:
    line_chars = min(chars // 4, LONGEST_LINE // 10)
    text = write_sample(files, folder / "text", chars, copies=1)
    more = write_sample(files, folder / "more", 10 * chars)
    line = write_sample(files, folder / "line", line_chars, one_line=True)
    longer = write_sample(files, folder / "longer", 10 * line_chars, one_line=True)
    short = folder / "short"
    short.write_text(SHORT_LINE, encoding="utf-8")

    click.echo(f"{chars:,} characters; {processor()}, {available_cores()} cores;", nl=False)
    click.echo(f" Python {platform.python_version()}; median of up to {rounds} runs\n")
    compileall.compile_dir(shorten.__path__[0], quiet=2)  # as pip does, unless it is editable
    measure(SHORTEN, short)  # so that no timed run reads the dictionary from disk
    start = side_by_side({"a": (SHORTEN, short), "b": (IMPORTS, short)}, START_ROUNDS * rounds)
    runs = {"tokenise": (TOKENISE, text), "two": ([*SHORTEN, "-j", "2"], text)}
    runs |= {name: ([*SHORTEN, *options], text) for name, (options, _) in METHODS.items()}
    runs |= {"more": (SHORTEN, more), "line": (SHORTEN, line), "longer": (SHORTEN, longer)}
    cost = side_by_side(runs, rounds)
    one = cost["default, morpheme"]

    click.echo(f"| {'measure':<42} | {'figures':<19} | result | {'target':<12} |        |")
    click.echo(f"| {'-' * 42} | {'-' * 19} | -----: | {'-' * 12} | ------ |")
    for name, (_, target) in METHODS.items():
        time_row(f"{name} / fugashi -Owakati", cost[name], cost["tokenise"], target)
    time_row("-j 1 / -j 2", one, cost["two"], 1.7, at_least=True)
    time_row("one short line / importing the libraries", start["a"], start["b"], 2)
    time_row("ten times the lines", cost["more"], one, 11)
    time_row(f"a line of {10 * line_chars:,} / of {line_chars:,}", cost["longer"], cost["line"], 11)
    peak = max(cost[name].megabytes for name in [*METHODS, "more"])
    row("peak memory on ordinary lines, MB", "", peak, 400)
    grown = cost["more"].megabytes
    figures = f"{grown:.0f} MB / {one.megabytes:.0f} MB"
    row("memory, ten times the lines", figures, grown / one.megabytes, FLAT)

    speed = 10 * chars / cost["more"].seconds
    click.echo(f"\nThe longest line peaked at {cost['longer'].megabytes:.0f} MB.")
    click.echo(f"The default method does {speed:,.0f} characters a second on one core.")
    estimates = ", ".join(f"{1e9 / speed / cores:,.0f} s on {cores}" for cores in (1, 16, 256))
    click.echo(f"Estimate for a billion characters, if cores add up perfectly: {estimates} cores.")


@click.command(help=__doc__)
@sample_options(default_chars=2_000_000)
@click.option("--rounds", type=click.IntRange(min=1), default=3, show_default=True)
def main(files: tuple[str, ...], chars: int, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        try:
            print_table(files, chars, rounds, Path(folder))
        except ShortenError as error:
            raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
