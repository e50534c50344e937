"""From an article's text to its result: find the prose, cut it, and carry the cuts back."""

from collections.abc import Callable
from typing import Any

import cython

from shorten.classic.method import ClassicMethod
from shorten.method import DefaultMethod, Request
from shorten.model.folder import Model
from shorten.result import Result, Sentence
from shorten.selection.budgets import charged, sharing_a_budget
from shorten.selection.leftovers import without_leftovers
from shorten.settings import Settings
from shorten.spans import Span
from shorten.text.article import Article, read_alone
from shorten.text.morphemes import Tokenizer
from shorten.text.normalize import exact
from shorten.text.prose.finding import Prose, find_prose

# How often an article is cut again because a cut broke its markup, or that took up room.
_RETRIES = 3
_result_of = cython.declare(object, Result.of)


@cython.cclass
class Runner:
    """`keep` gives a text's mask of protected characters."""

    def __init__(
        self, settings: Settings, model: Model, keep: Callable[[str], bytearray] | None
    ) -> None:
        self._settings, self._keep = settings, keep
        self._is_classic, self._drops = bool(settings.classic), settings.drops
        self._total_chars, self._query = settings.total_chars, settings.query
        self._tokenizer = Tokenizer()
        self._method: Any = (ClassicMethod if settings.classic else DefaultMethod)(settings, model)

    def run(self, texts: list[Any], own_queries: list[Any], only: Span | None) -> list[Result]:
        """Each text has a query of its own, or None. `only` is the one sentence to shorten."""
        queries = [self._checked(query) for query in own_queries]
        proses: list[Prose] = [find_prose(exact(text), self._keep, only) for text in texts]
        count: cython.Py_ssize_t = len(texts)
        requests: list[Request] = [self._request(proses[at], queries[at]) for at in range(count)]
        if self._total_chars is not None:
            return [
                self._digest(proses[at], requests[at], self._total_chars) for at in range(count)
            ]
        cut = self._cut_soundly(proses, requests)
        del requests  # a long article's analysis is as large as its result
        return [self._restored(proses[at], cut[at], queries[at] is not None) for at in range(count)]

    def _checked(self, own_query: object) -> str | None:
        if own_query is None:
            return self._query
        query = exact(own_query)
        self._settings.check_query(query)
        return query

    def _request(self, prose: Prose, query: str | None) -> Request:
        spans = prose.sentences
        droppable = prose.left_alone if self._total_chars else []
        if prose.context or droppable:
            spans = sorted(spans + prose.context + droppable)
        article = Article(prose.text, spans, self._tokenizer, not self._is_classic)
        prose.sentences.clear()  # the article has them now, and a long one has very many
        sentences = article.sentences
        if prose.context:
            context = set(prose.context)
            sentences = [each for each in sentences if (each.start, each.end) not in context]
        question = None if query is None else read_alone(query, self._tokenizer)
        return Request(article, sentences, prose.protected, question, prose.wholes)

    def _digest(self, prose: Prose, request: Request, limit: int) -> Result:
        """The ceiling counts markup too. How much of that stays is known only afterwards."""
        for _ in range(1 + _RETRIES):
            result = self._restored(prose, self._cut_soundly([prose], [request])[0], False)
            if len(result.text) <= limit or result.source == prose.text or request.markup >= limit:
                break
            request.markup += len(result.text) - limit
        return charged(result, limit)

    def _cut_soundly(self, proses: list[Prose], requests: list[Request]) -> list[list[Sentence]]:
        """The sentences of each, in the offsets of its prose."""
        cut = self._cut(requests)
        for index in range(len(proses)):
            if not proses[index].is_plain:
                cut[index] = self._mended(proses[index], requests[index], cut[index])
        return cut

    def _mended(self, prose: Prose, request: Request, sentences: list[Sentence]) -> list[Sentence]:
        """Cut again wherever a cut broke the markup."""
        every = request.sentences
        for _ in range(_RETRIES):
            if not (damaged := prose.protect_damage(sentences)):
                break
            request.protected = prose.protected
            if not self._drops and request.question is None:
                request.sentences = sharing_a_budget(self._settings, every, damaged)
            redone = {each.start: each for each in self._cut([request])[0]}
            sentences = [redone.get(each.start, each) for each in sentences]
        return sentences

    def _cut(self, requests: list[Request]) -> list[list[Sentence]]:
        if self._is_classic:
            return [self._method.shorten(x.article, x.sentences, x.protected) for x in requests]
        return self._method.shorten(requests)  # type: ignore[no-any-return]

    def _restored(self, prose: Prose, sentences: list[Sentence], is_asked: cython.bint) -> Result:
        """The result in the offsets of the source."""
        prose.restore(sentences)
        result: Result = _result_of(prose.source, sentences, not self._is_classic)
        if self._drops or is_asked:
            return without_leftovers(result, self._keep(result.source) if self._keep else None)
        return result
