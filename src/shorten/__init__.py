"""Shorten Japanese sentences by deleting spans."""

from typing import TYPE_CHECKING

from shorten.errors import ShortenError
from shorten.result import Result, Sentence, Step
from shorten.settings import Scales, Settings
from shorten.version import VERSION as __version__

if TYPE_CHECKING:
    from shorten.shortener import Shortener
else:

    def __getattr__(name: str) -> type:
        # On demand, so that --help and a parent of workers load no analyser.
        if name != "Shortener":
            raise AttributeError(f"module 'shorten' has no attribute {name!r}")
        from shorten.shortener import Shortener

        return Shortener


__all__ = [
    "Result",
    "Scales",
    "Sentence",
    "Settings",
    "ShortenError",
    "Shortener",
    "Step",
    "__version__",
]
