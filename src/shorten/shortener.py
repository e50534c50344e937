"""The public entry point."""

import os
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from itertools import repeat

from shorten.classic.method import ClassicMethod
from shorten.cuts.protection import Protection
from shorten.method import DefaultMethod, Request
from shorten.model.folder import BUNDLED_MODEL, Model
from shorten.result import Result, Sentence
from shorten.selection.budgets import charged, sharing_a_budget
from shorten.selection.leftovers import without_leftovers
from shorten.settings import UNSCALED, Per, Scales, Settings, Unit
from shorten.signature import data_digest
from shorten.text.article import Article, read_alone
from shorten.text.morphemes import Tokenizer
from shorten.text.prose import Prose, find_prose
from shorten.version import VERSION

ModelSource = Model | str | os.PathLike[str] | None
# How often an article is cut again because a cut broke its markup, or that took up room.
_RETRIES = 3


@dataclass(slots=True)
class _Task:
    prose: Prose
    query: str | None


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
            query=None if query is None else _exact(query),
            explain=explain,
        )
        self.model = model if isinstance(model, Model) else Model(model)
        self._tokenizer = Tokenizer()
        self._method = (ClassicMethod if classic else DefaultMethod)(self.settings, self.model)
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
        """One line that names the version, the weights, the model and the settings."""
        product = f"version:{VERSION}|weights:{data_digest()}"
        return f"{product}|model:{self.model.fingerprint}|{self.settings.signature}"

    def shorten(self, text: str, query: str | None = None) -> Result:
        """Shorten one article, which may hold line ends. `query` replaces the Shortener's own."""
        return self._run([_Task(find_prose(_exact(text), self._keep), self._checked(query))])[0]

    def shorten_all(
        self, articles: Iterable[str], queries: Iterable[str | None] | None = None
    ) -> list[Result]:
        """The same as `shorten` on each, but faster."""
        proses = [find_prose(text, self._keep) for text in _strings(articles)]
        if queries is None:
            return self._run([_Task(prose, self.settings.query) for prose in proses])
        pairs = zip(proses, queries, strict=True)
        return self._run([_Task(prose, self._checked(query)) for prose, query in pairs])

    def shorten_span(self, text: str, start: int, end: int) -> Result:
        """Shorten `text[start:end]` as one sentence. The rest is only its context."""
        if not 0 <= start <= end <= len(text):
            raise ValueError(f"[{start}, {end}) is not a span of {len(text)} characters")
        prose = find_prose(_exact(text), self._keep, (start, end))
        return self._run([_Task(prose, self.settings.query)])[0]

    def _checked(self, query: str | None) -> str | None:
        if query is None:
            return self.settings.query
        query = _exact(query)
        self.settings.check_query(query)
        return query

    def _run(self, tasks: list[_Task]) -> list[Result]:
        with self._lock:
            if (limit := self.settings.total_chars) is not None:
                requests = list(map(self._request, tasks))
                return list(map(self._digest, tasks, requests, repeat(limit)))
            # A long article's analysis is as large as its result, and is let go before that.
            cut = self._cut_soundly(tasks, list(map(self._request, tasks)))
            return list(map(self._restored, tasks, cut))

    def _request(self, task: _Task) -> Request:
        prose, query = task.prose, task.query
        droppable = prose.left_alone if self.settings.total_chars else []
        spans = sorted(prose.sentences + prose.context + droppable)
        article = Article(prose.text, spans, self._tokenizer, levelled=not self.settings.classic)
        prose.sentences.clear()  # the article has them now, and a long one has very many
        sentences = article.sentences
        if prose.context:
            context = set(prose.context)
            sentences = [each for each in sentences if (each.start, each.end) not in context]
        question = None if query is None else read_alone(query, self._tokenizer)
        return Request(article, sentences, prose.protected, question, prose.wholes)

    def _digest(self, task: _Task, request: Request, limit: int) -> Result:
        """The ceiling counts markup too. How much of that stays is known only afterwards."""
        for _ in range(1 + _RETRIES):
            result = self._restored(task, *self._cut_soundly([task], [request]))
            if (
                len(result.text) <= limit
                or result.source == task.prose.text
                or request.markup >= limit
            ):
                break
            request.markup += len(result.text) - limit
        return charged(result, limit)

    def _cut_soundly(self, tasks: list[_Task], requests: list[Request]) -> list[list[Sentence]]:
        """The sentences of each, in the offsets of its prose."""
        cut = self._cut(requests)
        for index, task in enumerate(tasks):
            if not task.prose.is_plain:
                cut[index] = self._mended(task, requests[index], cut[index])
        return cut

    def _mended(self, task: _Task, request: Request, sentences: list[Sentence]) -> list[Sentence]:
        """Cut again wherever a cut broke the markup."""
        for _ in range(_RETRIES):
            if not (damaged := task.prose.protect_damage(sentences)):
                break
            request.protected, again = task.prose.protected, request.sentences
            if not self._drops(task):
                again = sharing_a_budget(self.settings, again, damaged)
            [cut] = self._cut([replace(request, sentences=again)])
            redone = {each.start: each for each in cut}
            sentences = [redone.get(each.start, each) for each in sentences]
        return sentences

    def _cut(self, requests: list[Request]) -> list[list[Sentence]]:
        if isinstance(self._method, ClassicMethod):
            return [self._method.shorten(x.article, x.sentences, x.protected) for x in requests]
        return self._method.shorten(requests)

    def _restored(self, task: _Task, sentences: list[Sentence]) -> Result:
        """The result in the offsets of the source."""
        task.prose.restore(sentences)
        result = Result.of(task.prose.source, sentences, has_risk=not self.settings.classic)
        if self._drops(task):
            return without_leftovers(result, self._keep(result.source) if self._keep else None)
        return result

    def _drops(self, task: _Task) -> bool:
        return self.settings.drops or task.query is not None


def _strings(value: Iterable[str]) -> tuple[str, ...]:
    """A lone string is one item, not its characters."""
    return tuple(map(_exact, (value,) if isinstance(value, str) else value))


def _exact(text: str) -> str:
    """Compiled code refuses a subclass of str, whose own `__str__` may give something else."""
    if not isinstance(text, str):
        raise TypeError(f"expected a string, not {type(text).__name__}")
    return str.__str__(text)
