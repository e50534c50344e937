"""The public entry point."""

import os
from collections.abc import Iterable
from dataclasses import fields

from shorten.model.folder import Model
from shorten.result import Result, Sentence, Span, Step
from shorten.search.draft import Draft
from shorten.search.method import Method
from shorten.search.protection import Protection
from shorten.search.weights import count_words
from shorten.settings import Scales, Settings, Unit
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
_UNSCALED = Scales()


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
        scales: Scales = _UNSCALED,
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
        return self._shorten(text, split_sentences(text), [])

    def shorten_span(self, text: str, start: int, end: int) -> Result:
        """Shorten `text[start:end]` as one sentence. The rest only gives term frequencies."""
        context = split_sentences(text[:start])
        context += [(end + first, end + last) for first, last in split_sentences(text[end:])]
        return self._shorten(text, [(start, end)], context)

    def _shorten(self, text: str, spans: list[Span], context: list[Span]) -> Result:
        counts: dict[str, int] = {}
        for start, end in context:
            self._read(text[start:end], counts)
        readings = [self._read(text[start:end], counts) for start, end in spans]
        protected = self._protection.mask(text) if self._protection else None
        sentences = []
        for (start, end), (normalized, offsets, words) in zip(spans, readings, strict=True):
            source = text[start:end]
            length = budget = end - start
            steps: tuple[Step, ...] = ()
            if has_japanese(source):
                is_sentence = ends_in_closing_punctuation(source) or ends_in_predicate(words)
                budget = self.settings.budget(length, is_sentence or not words)
            if length > budget and words:
                draft = Draft(normalized, offsets, start)
                if protected:
                    draft.protect(protected)
                steps = self._method.shorten(draft, words, counts, budget)
                length = draft.length
            sentences.append(Sentence(start, end, budget, length, steps))
        return Result.of(text, tuple(sentences))

    def _read(
        self, sentence: str, counts: dict[str, int]
    ) -> tuple[str, list[int] | None, list[Word]]:
        """Normalise, tokenise and count. A sentence too long for MeCab has no words."""
        if len(sentence) > MAX_SENTENCE_CHARS:
            return "", None, []
        normalized, offsets = normalize(sentence)
        words = self._tokenizer.tokenize(normalized, offsets)
        count_words(words, counts)
        return normalized, offsets, words


def _strings(value: Iterable[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)
