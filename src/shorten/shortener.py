"""The public entry point."""

import os
import threading
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from pathlib import Path

from shorten.cuts.protection import Protection
from shorten.model.checking import BUNDLED_MODEL, start_checking
from shorten.model.folder import Model
from shorten.result import Result
from shorten.settings import UNSCALED, Per, Scales, Settings, Unit
from shorten.signature import data_digest
from shorten.text.normalize import exact
from shorten.version import VERSION

ModelSource = Model | str | os.PathLike[str] | None


class Shortener:
    """Shortens articles. It can be pickled, and threads that share one take turns.

    The options are those of the `shorten` command. `ratio` is 0.65 unless `max_chars` or
    `total_chars` is given, and `model` is a folder from `shorten-train`, or None for the
    bundled model. Without `explain` the default gives a sentence's cuts as one step, with no terms.
    """

    def __init__(
        self,
        *,
        model: ModelSource = None,
        unit: Unit = "morpheme",
        ratio: float | None = None,
        max_chars: int | None = None,
        min_chars: int | None = None,
        classic: bool = False,
        alpha: float | None = None,
        keep: Iterable[str] = (),
        keep_regex: Iterable[str] = (),
        scales: Scales = UNSCALED,
        per: Per | None = None,
        max_risk: float | None = None,
        cut_quotes: bool = False,
        total_chars: int | None = None,
        drop_sentences: bool = False,
        query: str | None = None,
        explain: bool = True,
    ) -> None:
        terms, patterns = _strings(keep), _strings(keep_regex)
        self.settings = Settings(
            unit=unit,
            ratio=ratio,
            max_chars=max_chars,
            min_chars=min_chars,
            classic=classic,
            alpha=alpha,
            keep=terms,
            keep_regex=patterns,
            scales=scales,
            per=per,
            max_risk=max_risk,
            cut_quotes=cut_quotes,
            total_chars=total_chars,
            drop_sentences=drop_sentences,
            query=None if query is None else exact(query),
            explain=explain,
        )
        if not isinstance(model, Model):
            start_checking(BUNDLED_MODEL if model is None else Path(model))
        from shorten.runner import Runner  # it takes as long as the check

        self.model = model if isinstance(model, Model) else Model(model)
        mask = Protection(terms, patterns).mask if terms or patterns else None
        self._runner = Runner(self.settings, self.model, mask)
        self._lock = threading.Lock()
        # The bundled model may lie elsewhere, and the working directory differ, where it is loaded.
        self._folder = None if self.model.path == BUNDLED_MODEL else self.model.path.absolute()

    def __reduce__(self) -> tuple[Callable[..., "Shortener"], tuple[Settings, ModelSource]]:
        # A fresh copy, so that the pickle does not depend on what has been cached.
        return type(self).from_settings, (replace(self.settings), self._folder)

    @classmethod
    def from_settings(cls, settings: Settings, model: ModelSource = None) -> "Shortener":
        options = {field.name: getattr(settings, field.name) for field in fields(settings)}
        return cls(model=model, **options)

    @property
    def signature(self) -> str:
        """One line that names the version, the weights, the model and the settings."""
        product = f"version:{VERSION}|weights:{data_digest()}"
        return f"{product}|model:{self.model.fingerprint}|{self.settings.signature}"

    def shorten(self, text: str, query: str | None = None) -> Result:
        """Shorten one article, which may hold line ends. `query` replaces the Shortener's own."""
        with self._lock:
            return self._runner.run([text], [query], None)[0]

    def shorten_all(
        self, articles: Iterable[str], queries: Iterable[str | None] | None = None
    ) -> list[Result]:
        """The same as `shorten` on each, but faster."""
        texts = list(_strings(articles))
        pairs = zip(texts, [None] * len(texts) if queries is None else queries, strict=True)
        own = [query for _, query in pairs]
        with self._lock:
            return self._runner.run(texts, own, None)

    def shorten_span(self, text: str, start: int, end: int) -> Result:
        """Shorten `text[start:end]` as one sentence. The rest is only its context."""
        if not 0 <= start <= end <= len(text):
            raise ValueError(f"[{start}, {end}) is not a span of {len(text)} characters")
        with self._lock:
            return self._runner.run([text], [None], (start, end))[0]


def _strings(value: Iterable[str]) -> tuple[str, ...]:
    """A lone string is one item, not its characters."""
    return tuple(map(exact, (value,) if isinstance(value, str) else value))
