"""The public entry point."""

import os
from collections.abc import Iterable
from dataclasses import fields
from typing import NamedTuple

from shorten.model.folder import Model
from shorten.result import Result, Sentence, Span, Step
from shorten.search.draft import Draft
from shorten.search.method import Method
from shorten.search.protection import Protection
from shorten.search.weights import count_words
from shorten.settings import UNSCALED, Scales, Settings, Unit
from shorten.text.morphemes import Tokenizer, ends_in_predicate
from shorten.text.normalize import normalize
from shorten.text.sentences import (
    MAX_SENTENCE_CHARS,
    ends_in_closing_punctuation,
    has_japanese,
    split_sentences,
)
from shorten.text.word import Word
from shorten.version import VERSION

ModelSource = Model | str | os.PathLike[str] | None
# A sentence's span, normalised text, offsets and words. One too long for MeCab has no words.
_Reading = tuple[int, int, str, list[int] | None, list[Word]]


class _Article(NamedTuple):
    text: str
    sentences: list[_Reading]
    counts: dict[str, int]


class Shortener:
    """Shortens articles. It cannot be pickled, and each thread needs its own.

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
        self._protection = Protection(terms, patterns) if terms or patterns else None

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
        read = [self._read(text, split_sentences(text)) for text in _strings(articles)]
        return [self._shorten(article, article.sentences) for article in read]

    def shorten_span(self, text: str, start: int, end: int) -> Result:
        """Shorten `text[start:end]` as one sentence. The rest only gives term frequencies."""
        if not 0 <= start <= end <= len(text):
            raise ValueError(f"[{start}, {end}) is not a span of {len(text)} characters")
        after = [(end + first, end + last) for first, last in split_sentences(text[end:])]
        article = self._read(text, [(start, end), *split_sentences(text[:start]), *after])
        return self._shorten(article, article.sentences[:1])

    def _read(self, text: str, spans: list[Span]) -> _Article:
        sentences: list[_Reading] = []
        counts: dict[str, int] = {}
        for start, end in spans:
            normalized, offsets = normalize(
                text[start:end] if end - start <= MAX_SENTENCE_CHARS else ""
            )
            words = self._tokenizer.tokenize(normalized, offsets)
            count_words(words, counts)
            sentences.append((start, end, normalized, offsets, words))
        return _Article(text, sentences, counts)

    def _shorten(self, article: _Article, readings: list[_Reading]) -> Result:
        protected = self._protection.mask(article.text) if self._protection else None
        sentences = []
        for start, end, normalized, offsets, words in readings:
            source = article.text[start:end]
            length = budget = end - start
            steps: tuple[Step, ...] = ()
            if has_japanese(source):
                is_sentence = ends_in_closing_punctuation(source) or ends_in_predicate(words)
                budget = self.settings.budget(length, is_sentence or not words)
            if length > budget and words:
                draft = Draft(normalized, offsets, start)
                if protected:
                    draft.protect(protected)
                steps = self._method.shorten(draft, words, article.counts, budget)
                length = draft.length
            sentences.append(Sentence(start, end, budget, length, steps))
        return Result.of(article.text, tuple(sentences))


def _strings(value: Iterable[str]) -> tuple[str, ...]:
    """A lone string is one item, not its characters."""
    return (value,) if isinstance(value, str) else tuple(value)
