"""Progress on stderr: a line for each stage, and bars too on a terminal."""

import sys
import time
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

_T = TypeVar("_T")


class Progress:
    def __init__(self, shown: bool) -> None:
        self._shown = shown
        self._started = time.monotonic()

    def say(self, message: str) -> None:
        if self._shown:
            minutes, seconds = divmod(int(time.monotonic() - self._started), 60)
            print(f"[{minutes}:{seconds:02}] {message}", file=sys.stderr, flush=True)

    def track(self, items: Iterable[_T], unit: str, total: int | None = None) -> Iterable[_T]:
        if not (self._shown and sys.stderr.isatty()):
            return items
        return tqdm(items, unit=f" {unit}", total=total, leave=False)
