"""Everything that decides the output, besides the model. Cheap to import and to pickle."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple, get_args
from zlib import crc32

Unit = Literal["bunsetsu", "morpheme", "char"]
UNITS: tuple[Unit, ...] = get_args(Unit)
DEFAULT_RATIO = 0.65
DEFAULT_MIN_CHARS = 20


class Scales(NamedTuple):
    """Multipliers of the score's terms, for ablations. 0 switches a term off."""

    perplexity: float = 1.0
    weight: float = 1.0
    keep: float = 1.0
    overshoot: float = 1.0


UNSCALED = Scales()


@dataclass(frozen=True)
class Settings:
    """The options of `Shortener`. A bad value raises ValueError."""

    unit: Unit = "morpheme"
    ratio: float | None = None
    max_chars: int | None = None
    min_chars: int | None = None
    classic: bool = False
    alpha: float | None = None
    keep: tuple[str, ...] = ()
    keep_regex: tuple[str, ...] = ()
    scales: Scales = UNSCALED

    def __post_init__(self) -> None:
        if self.unit not in UNITS:
            raise ValueError(f"unit must be one of {', '.join(UNITS)}, not {self.unit!r}")
        if self.ratio is not None and not 0 < self.ratio <= 1:
            raise ValueError(f"ratio must be above 0 and at most 1, not {self.ratio}")
        if self.max_chars is not None and self.max_chars < 1:
            raise ValueError(f"max-chars must be at least 1, not {self.max_chars}")
        if self.min_chars is not None and self.min_chars < 0:
            raise ValueError(f"min-chars must be at least 0, not {self.min_chars}")
        if self.alpha is not None and not 0 <= self.alpha < float("inf"):
            raise ValueError(f"alpha must be a finite number of at least 0, not {self.alpha}")
        if not all(0 <= scale < float("inf") for scale in self.scales):
            raise ValueError(f"scales must be finite numbers of at least 0, not {self.scales}")
        for pattern in self.keep_regex:
            try:
                re.compile(pattern)
            except (re.error, OverflowError) as error:
                raise ValueError(f"keep-regex {pattern!r} is not valid: {error}") from None

    def budget(self, length: int, is_sentence: bool) -> int:
        """The ceiling for `length` characters. Headlines and the like are not sentences."""
        budget = length
        if is_sentence and length > self._spared_length:
            numerator, denominator = self._ratio
            budget = length * numerator // denominator
        return budget if self.max_chars is None else min(budget, self.max_chars)

    @property
    def signature(self) -> str:
        """The settings in one line, with a checksum in place of the protected terms."""
        protected = ascii((sorted(self.keep), sorted(self.keep_regex))).encode()
        parts = {
            "method": "classic" if self.classic else "default",
            "unit": self.unit,
            "ratio": f"{self._ratio[0] / self._ratio[1]:g}",
            "max-chars": self.max_chars,
            "min-chars": self._spared_length,
            "alpha": None if self.alpha is None else float(self.alpha),
            "keep": f"{crc32(protected):08x}" if self.keep or self.keep_regex else None,
            "scales": ",".join(map(str, self.scales)) if self.scales != UNSCALED else None,
        }
        return "|".join(f"{name}:{value}" for name, value in parts.items() if value is not None)

    @cached_property
    def _ratio(self) -> tuple[int, int]:
        if self.ratio is None and self.max_chars is not None:
            return 1, 1
        # As the decimal that the user typed: in binary, 0.29 * 100 is below 29.
        return Fraction(str(self.ratio or DEFAULT_RATIO)).as_integer_ratio()

    @cached_property
    def _spared_length(self) -> int:
        if self.min_chars is not None:
            return self.min_chars
        return 0 if self.classic else DEFAULT_MIN_CHARS
