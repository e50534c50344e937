"""Everything that `shorten` says on stderr, apart from errors."""

import sys
import time
from collections import Counter
from typing import TYPE_CHECKING, NoReturn

import click

from shorten.batch.job import Count, Output

if TYPE_CHECKING:
    from tqdm import tqdm

_SECONDS_BEFORE_BAR = 1.0


class Report:
    """Follows a run: the progress bar, warnings, --strict's list and the closing lines."""

    def __init__(
        self, *, total_bytes: int | None, quiet: bool, strict: bool, writes_to_terminal: bool
    ) -> None:
        self.counts: Counter[Count] = Counter()
        self._total_bytes = total_bytes
        self._quiet = quiet
        self._strict = strict
        self._writes_to_terminal = writes_to_terminal
        self._wants_bar = not quiet and sys.stderr is not None and sys.stderr.isatty()
        self._bar: tqdm[NoReturn] | None = None
        self._finished_bytes = 0
        self._started = time.monotonic()

    def warn(self, message: str) -> None:
        if not self._quiet:
            self._say(f"shorten: {message}")

    def before_write(self) -> None:
        if self._bar is not None and self._writes_to_terminal:
            self._bar.clear()

    def written(self, output: Output) -> None:
        self.counts.update(output.counts)
        if output.note:
            self.warn(output.note)
        for line, length, budget, opening in output.misses:
            self._say(
                f"{output.name}:{line}: over budget: {length} characters, ceiling {budget}:"
                f" {' '.join(opening.split())}…"
            )
        read = self._finished_bytes + output.position
        if output.is_last:
            self._finished_bytes = read
        if self._wants_bar and time.monotonic() - self._started > _SECONDS_BEFORE_BAR:
            self._show_progress(read if self._total_bytes else self.counts["chars_in"])

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def conclude(self, stats: bool, by_article: bool, copies_bad_records: bool) -> None:
        counts = self.counts
        if counts["bad_records"]:
            fate = "copied through unchanged" if copies_bad_records else "left out"
            self.warn(f"{_plural(counts['bad_records'], 'bad record')} {fate}")
        if counts["over_budget"]:
            missed = (
                f"{counts['articles_over']:,} of {_plural(counts['articles'], 'article')}"
                if by_article
                else f"{counts['over_budget']:,} of {_plural(counts['sentences'], 'sentence')}"
            )
            hint = "" if self._strict else " (--strict lists them)"
            self.warn(f"{missed} stayed over budget{hint}")
        if stats:
            self._say(self._statistics())

    def _statistics(self) -> str:
        counts, seconds = self.counts, time.monotonic() - self._started
        rows = {
            "articles": counts["articles"],
            "sentences": counts["sentences"],
            "characters in": counts["chars_in"],
            "characters out": counts["chars_out"],
            "articles over budget": counts["articles_over"],
            "sentences over budget": counts["over_budget"],
            "bad records copied": counts["bad_records"],
            "characters a second": round(counts["chars_in"] / seconds),
        }
        return "\n".join(f"{label + ':':<23}{value:>13,}" for label, value in rows.items())

    def _show_progress(self, done: int) -> None:
        if self._bar is None:
            from tqdm import tqdm

            unit = "B" if self._total_bytes else " chars"
            self._bar = tqdm(
                total=self._total_bytes or None,
                initial=done,
                unit=unit,
                unit_scale=True,
                leave=False,
            )
        self._bar.update(done - self._bar.n)

    def _say(self, message: str) -> None:
        if (bar := self._bar) is not None:
            bar.clear()
        click.echo(message, err=True)


def _plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
