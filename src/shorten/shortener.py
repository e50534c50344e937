"""The public entry point."""

import os
import threading
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from typing import NamedTuple

from shorten.model.folder import BUNDLED_MODEL, Model
from shorten.result import Result, Sentence, Step
from shorten.search.draft import Draft
from shorten.search.method import Method
from shorten.search.protection import Protection
from shorten.search.weights import count_words
from shorten.settings import UNSCALED, Scales, Settings, Unit
from shorten.text.morphemes import Tokenizer, ends_in_predicate
from shorten.text.normalize import normalize
from shorten.text.prose import Prose, find_prose
from shorten.text.sentences import MAX_SENTENCE_CHARS, ends_in_closing_punctuation, has_japanese
from shorten.text.word import Word
from shorten.version import VERSION

ModelSource = Model | str | os.PathLike[str] | None
# A sentence's span, normalised text, offsets and words. One too long for MeCab has no words.
_Reading = tuple[int, int, str, list[int] | None, list[Word]]
# How often an article is cut again because a cut broke its markup.
_RETRIES = 3


class _Article(NamedTuple):
    text: str
    sentences: list[_Reading]
    counts: dict[str, int]
    protected: bytearray | None


class Shortener:
    """Shortens articles. It can be pickled, and threads that share one take turns.

    The options are those of the `shorten` command. `ratio` is 0.65 unless `max_chars` is given,
    and `model` is a folder from `shorten-train`, or None for the bundled model.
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
    ) -> None:
        terms, patterns = _strings(keep), _strings(keep_regex)
        self.settings = Settings(
            unit, ratio, max_chars, min_chars, classic, alpha, terms, patterns, scales
        )
        self.model = model if isinstance(model, Model) else Model(model)
        self._tokenizer = Tokenizer()
        self._method = Method(self.settings, self.model)
        self._keep = Protection(terms, patterns).mask if terms or patterns else None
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
        """One line that names the version, the model and the settings."""
        return f"version:{VERSION}|model:{self.model.fingerprint}|{self.settings.signature}"

    def shorten(self, text: str) -> Result:
        """Shorten each sentence of one article, which may hold line ends."""
        return self.shorten_all([text])[0]

    def shorten_all(self, articles: Iterable[str]) -> list[Result]:
        """The same as `shorten` on each, but faster: MeCab runs while its data is in the cache."""
        return self._shorten_prose([find_prose(text, self._keep) for text in _strings(articles)])

    def shorten_span(self, text: str, start: int, end: int) -> Result:
        """Shorten `text[start:end]` as one sentence. The rest only gives term frequencies."""
        if not 0 <= start <= end <= len(text):
            raise ValueError(f"[{start}, {end}) is not a span of {len(text)} characters")
        return self._shorten_prose([find_prose(_exact(text), self._keep, (start, end))])[0]

    def _shorten_prose(self, articles: list[Prose]) -> list[Result]:
        with self._lock:
            results = self._cut(articles)
            for index, prose in enumerate(articles):
                for _ in range(_RETRIES):
                    if not prose.protect_damage(results[index]):
                        break
                    [results[index]] = self._cut([prose])
        return [prose.restore(result) for prose, result in zip(articles, results, strict=True)]

    def _cut(self, articles: list[Prose]) -> list[Result]:
        """The whole search: plain sentences in, and results in the offsets of the prose out."""
        return [self._shorten(article) for article in [self._read(each) for each in articles]]

    def _read(self, prose: Prose) -> _Article:
        text = prose.text
        sentences: list[_Reading] = []
        counts: dict[str, int] = {}
        for start, end in prose.sentences + prose.context:
            normalized, offsets = normalize(
                text[start:end] if end - start <= MAX_SENTENCE_CHARS else ""
            )
            words = self._tokenizer.tokenize(normalized, offsets)
            count_words(words, counts)
            sentences.append((start, end, normalized, offsets, words))
        return _Article(text, sentences[: len(prose.sentences)], counts, prose.protected)

    def _shorten(self, article: _Article) -> Result:
        sentences = []
        for start, end, normalized, offsets, words in article.sentences:
            source = article.text[start:end]
            length = budget = end - start
            steps: tuple[Step, ...] = ()
            if has_japanese(source):
                is_sentence = ends_in_closing_punctuation(source) or ends_in_predicate(words)
                budget = self.settings.budget(length, is_sentence or not words)
            if length > budget and words:
                draft = Draft(normalized, offsets, start)
                if article.protected:
                    draft.protect(article.protected)
                steps = self._method.shorten(draft, words, article.counts, budget)
                length = draft.length
            sentences.append(Sentence(start, end, budget, length, steps))
        return Result.of(article.text, tuple(sentences))


def _strings(value: Iterable[str]) -> tuple[str, ...]:
    """A lone string is one item, not its characters."""
    return tuple(map(_exact, (value,) if isinstance(value, str) else value))


def _exact(text: str) -> str:
    """Compiled code refuses a subclass of str, whose own `__str__` may give something else."""
    if not isinstance(text, str):
        raise TypeError(f"expected a string, not {type(text).__name__}")
    return str.__str__(text)
