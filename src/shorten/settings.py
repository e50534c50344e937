"""Everything that decides the output, besides the model. Cheap to import and to pickle."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import Literal, NamedTuple, get_args
from zlib import crc32

Unit = Literal["bunsetsu", "morpheme", "char"]
UNITS: tuple[Unit, ...] = get_args(Unit)
Per = Literal["article", "sentence"]
PERS: tuple[Per, ...] = get_args(Per)
DEFAULT_RATIO = 0.65
DEFAULT_MAX_RISK = 0.4
# Asking for less than the default ratio is asking for more risk.
_RISK_OF_LOWER_RATIO = 4.4
_HIGHEST_DEFAULT = 0.6
_PRICE_OF_ODDS = 0.12
DEFAULT_MIN_CHARS = 20
MAX_QUERY_CHARS = 1000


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
    per: Per | None = None
    max_risk: float | None = None
    cut_quotes: bool = False
    total_chars: int | None = None
    drop_sentences: bool = False
    query: str | None = None
    explain: bool = True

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
        if self.per not in (None, *PERS):
            raise ValueError(f"per must be one of {', '.join(PERS)}, not {self.per!r}")
        if self.max_risk is not None and not 0 <= self.max_risk <= 1:
            raise ValueError(f"max-risk must be from 0 to 1, not {self.max_risk}")
        if self.total_chars is not None and self.total_chars < 1:
            raise ValueError(f"total-chars must be at least 1, not {self.total_chars}")
        if self.drops:
            self._check_dropping()
        if self.query is not None:
            self.check_query(self.query)
        if self.classic and self.per == "article":
            raise ValueError("classic has a ceiling for each sentence, not for an article")
        if self.classic and self.max_risk is not None:
            raise ValueError("classic has a score of its own, which estimates no risk")
        for pattern in self.keep_regex:
            try:
                re.compile(pattern)
            except (re.error, OverflowError) as error:
                raise ValueError(f"keep-regex {pattern!r} is not valid: {error}") from None

    def check_query(self, query: str) -> None:
        """Raises ValueError unless a record may have this query."""
        self._check_dropping()
        check_query(query)

    def _check_dropping(self) -> None:
        if not self.pools:
            raise ValueError(
                "whole sentences can go only under one budget, not per sentence or classic"
            )

    def share(self, length: int, is_sentence: bool) -> int:
        """The ratio's ceiling for `length` characters. Headlines and the like are not sentences."""
        if not is_sentence or length <= self._spared_length:
            return length
        return self.whole_share(length)

    def whole_share(self, length: int) -> int:
        """The same for an article that may lose sentences, where none is spared."""
        numerator, denominator = self._ratio
        return length * numerator // denominator

    def budget(self, length: int, is_sentence: bool) -> int:
        """The lowest of the ceilings on a sentence by itself."""
        return min(
            self.share(length, is_sentence), self.max_chars or length, self.total_chars or length
        )

    @cached_property
    def pools(self) -> bool:
        return not self.classic and self.per != "sentence"

    @cached_property
    def drops(self) -> bool:
        return self.drop_sentences or self.total_chars is not None or self.query is not None

    @property
    def has_only_article_ceiling(self) -> bool:
        return self.pools and self.max_chars is None

    @property
    def risk_limit(self) -> float:
        if self.max_risk is not None:
            return float(self.max_risk)
        if self.total_chars:
            return _HIGHEST_DEFAULT  # a digest comes near it only when nothing safer fits
        return min(self._daring, _HIGHEST_DEFAULT)

    @property
    def price(self) -> float:
        """The most harm that a cut of one character may do. A longer cut may do more."""
        daring = max(self._daring, self.max_risk or 0)
        return _PRICE_OF_ODDS * daring / (1 - daring) if daring < 1 else inf

    @property
    def _daring(self) -> float:
        less = max(DEFAULT_RATIO - (self.ratio or DEFAULT_RATIO), 0)
        return round(DEFAULT_MAX_RISK + _RISK_OF_LOWER_RATIO * less**2, 2)

    @property
    def signature(self) -> str:
        """The settings in one line, with a checksum in place of the protected terms."""
        protected = ascii((sorted(self.keep), sorted(self.keep_regex))).encode()
        parts = {
            "method": "classic" if self.classic else "default",
            "unit": self.unit,
            "ratio": f"{self._ratio[0] / self._ratio[1]:g}",
            "per": "article" if self.pools else "sentence",
            "max-risk": None if self.classic else self.risk_limit,
            "quotes": "cut" if self.cut_quotes and not self.classic else None,
            "max-chars": self.max_chars,
            "total-chars": self.total_chars,
            "sentences": "drop" if self.drops else None,
            "query": self.query and f"{crc32(ascii(self.query).encode()):08x}",
            "min-chars": self._spared_length,
            "alpha": None if self.alpha is None else float(self.alpha),
            "keep": f"{crc32(protected):08x}" if self.keep or self.keep_regex else None,
            "scales": ",".join(map(str, self.scales)) if self.scales != UNSCALED else None,
        }
        return "|".join(f"{name}:{value}" for name, value in parts.items() if value is not None)

    @cached_property
    def _ratio(self) -> tuple[int, int]:
        if self.ratio is None and (self.max_chars or self.total_chars):
            return 1, 1
        # As the decimal that the user typed: in binary, 0.29 * 100 is below 29.
        return Fraction(str(self.ratio or DEFAULT_RATIO)).as_integer_ratio()

    @cached_property
    def _spared_length(self) -> int:
        if self.min_chars is not None:
            return self.min_chars
        return 0 if self.classic else DEFAULT_MIN_CHARS


def check_query(query: str) -> None:
    if not query.strip() or len(query) > MAX_QUERY_CHARS:
        raise ValueError(
            f"a query has 1 to {MAX_QUERY_CHARS:,} characters, not {len(query.strip()):,}"
        )
