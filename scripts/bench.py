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
from bench_inputs import write_inputs
from bench_rows import Row, Run, all_rows
from bench_text import SHORTEN, sample_options

import shorten
from shorten.batch.workers import available_cores
from shorten.errors import ShortenError

START_ROUNDS = 5  # times --rounds, since a start is short and noisy
LONG_RUN_SECONDS = 10  # a run this long is steady enough to time once


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(run: Run, folder: Path) -> Cost:
    with (folder / run.input).open("rb") as stdin:
        start = time.perf_counter()
        process = subprocess.Popen(run.command, stdin=stdin, stdout=subprocess.DEVNULL, cwd=folder)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        command = " ".join(run.command)
        raise click.ClickException(f"exit status {process.returncode} from {command}")
    return Cost(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


def side_by_side(runs: list[Run], rounds: int, folder: Path) -> dict[Run, Cost]:
    """Median time and peak memory. The runs take turns, so that a busy spell slows them all."""
    costs: dict[Run, list[Cost]] = {run: [] for run in runs}
    for _ in range(rounds):
        for run, so_far in costs.items():
            if not so_far or so_far[0].seconds < LONG_RUN_SECONDS:
                so_far.append(measure(run, folder))
    return {
        run: Cost(statistics.median(c.seconds for c in each), max(c.megabytes for c in each))
        for run, each in costs.items()
    }


def measure_rows(
    rows: list[Row], files: tuple[str, ...], chars: int, rounds: int, folder: Path
) -> dict[Run, Cost]:
    runs = [run for row in rows for run in row.runs]
    write_inputs({run.input for run in runs}, files, chars, folder)
    compileall.compile_dir(shorten.__path__[0], quiet=2)  # as pip does, unless it is editable
    measure(Run(tuple(SHORTEN), "short"), folder)  # so that no timed run reads from a cold disk
    starts = [run for run in runs if run.input == "short"]
    others = [run for run in runs if run.input != "short"]
    costs = side_by_side(starts, START_ROUNDS * rounds, folder)
    return costs | side_by_side(others, rounds, folder)


def table_line(row: Row, costs: list[Cost]) -> str:
    if row.measure == "peak":
        figures, value = "", max(cost.megabytes for cost in costs)
    elif row.measure == "megabytes":
        over, under = (cost.megabytes for cost in costs)
        figures, value = f"{over:.0f} MB / {under:.0f} MB", over / under
    else:
        over, under = (cost.seconds for cost in costs)
        figures, value = f"{over:.2f} s / {under:.2f} s", over / under
    verdict = "met" if (value >= row.target if row.at_least else value <= row.target) else "MISSED"
    bound = f"at {'least' if row.at_least else 'most'} {row.target}"
    return f"| {row.label:<42} | {figures:<19} | {value:>6.2f} | {bound:<13} | {verdict:<6} |"


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return names[0] if names else platform.machine()


def print_table(rows: list[Row], costs: dict[Run, Cost], chars: int, rounds: int) -> None:
    click.echo(f"{chars:,} characters; {processor()}, {available_cores()} cores;", nl=False)
    click.echo(f" Python {platform.python_version()}; median of up to {rounds} runs\n")
    click.echo(f"| {'measure':<42} | {'figures':<19} | result | {'target':<13} |        |")
    click.echo(f"| {'-' * 42} | {'-' * 19} | -----: | {'-' * 13} | ------ |")
    for row in rows:
        click.echo(table_line(row, [costs[run] for run in row.runs]))
    if longest := costs.get(Run(tuple(SHORTEN), "ten times")):
        speed = 10 * chars / longest.seconds
        click.echo(f"\nThe default method does {speed:,.0f} characters a second on one core.")
        times = ", ".join(f"{1e9 / speed / cores:,.0f} s on {cores}" for cores in (1, 16, 256))
        click.echo(f"Estimate for a billion characters, if cores add up perfectly: {times} cores.")


def chosen(rows: list[Row], only: tuple[str, ...]) -> list[Row]:
    def matching(part: str) -> list[Row]:
        found = [row for row in rows if part.casefold() in row.label.casefold()]
        if not found:
            labels = "".join(f"\n  {row.label}" for row in rows)
            raise click.UsageError(f"no row's name holds {part!r}. The rows are:{labels}")
        return found

    return list(dict.fromkeys(row for part in only for row in matching(part))) or rows


@click.command(help=__doc__)
@sample_options(default_chars=1_000_000)
@click.option("--rounds", type=click.IntRange(min=1), default=3, show_default=True)
@click.option(
    "--only",
    multiple=True,
    metavar="TEXT",
    help="Run only the rows whose name holds TEXT, such as csv or memory. May be repeated.",
)
def main(files: tuple[str, ...], chars: int, rounds: int, only: tuple[str, ...]) -> None:
    # Python's defaults. Container images set these, and every start would compile NumPy.
    for name in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"):
        os.environ.pop(name, None)
    rows = chosen(all_rows(chars), only)
    with tempfile.TemporaryDirectory() as folder:
        try:
            costs = measure_rows(rows, files, chars, rounds, Path(folder))
        except ShortenError as error:
            raise click.ClickException(str(error)) from error
    print_table(rows, costs, chars, rounds)


if __name__ == "__main__":
    main()
