"""The work on one batch, from its text to output bytes. It is the same wherever it runs."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from shorten.batch.reading import Batch
from shorten.batch.views import BRACKETS, Marks, explanation, line_finder, marked
from shorten.errors import ShortenError
from shorten.result import Result

if TYPE_CHECKING:
    from shorten.batch.records import Record
    from shorten.shortener import Shortener

View = Literal["text", "spans", "diff", "explain"]
Count = Literal["articles", "sentences", "chars_in", "chars_out", "over_budget", "bad_records"]
SPAN_FIELDS = ("deleted", "over_budget")


class Miss(NamedTuple):
    """A sentence that stayed over its ceiling."""

    line: int
    length: int
    budget: int


class Output(NamedTuple):
    """What became of a batch. After an error, `data` holds the lines before the bad one."""

    name: str
    position: int
    is_last: bool
    data: bytes
    counts: Counter[Count]
    misses: list[Miss]
    error: str | None


class _Entry(NamedTuple):
    """A piece of input, and the article in it unless it is only copied."""

    line: int
    piece: str
    article: str | None = None
    record: "Record | None" = None


class Job(NamedTuple):
    """How batches are turned into output, besides the shortener's own settings."""

    field: str = "text"
    view: View = "text"
    marks: Marks = BRACKETS
    keep_bad_records: bool = False

    def run(self, shortener: "Shortener", batch: Batch) -> Output:
        writer = _BatchWriter(self, batch.name)
        entries, error = self._read(batch, writer.counts)
        results = iter(shortener.shorten_all(e.article for e in entries if e.article is not None))
        for line, piece, article, record in entries:
            if article is None:
                writer.copy(piece)
            elif record is None:
                writer.add_text(line, piece, next(results))
            else:
                writer.add_record(line, record, next(results))
        # A lone surrogate comes from a JSON escape, and this turns it back into one.
        data = "".join(writer.parts).encode("utf-8", "backslashreplace")
        return Output(
            batch.name, batch.position, batch.is_last, data, writer.counts, writer.misses, error
        )

    def _read(self, batch: Batch, counts: Counter[Count]) -> tuple[list[_Entry], str | None]:
        """The pieces up to the first bad one, and the error there."""
        entries = []
        for line, piece, is_article in batch.pieces:
            if not is_article:
                entries.append(_Entry(line, piece))
            elif batch.format != "jsonl":
                entries.append(_Entry(line, piece, piece.rstrip("\r\n")))
            else:
                try:
                    record = self._parse(piece)
                except ShortenError as fault:
                    return entries, f"{batch.name}:{line}: {fault}"
                if record is None:
                    counts["bad_records"] += 1
                entries.append(_Entry(line, piece, record.text if record else None, record))
        return entries, None

    def _parse(self, piece: str) -> "Record | None":
        """None for a bad record that is to be copied through."""
        from shorten.batch import records  # text input need not import json

        try:
            record = records.parse_record(piece, self.field)
        except records.BadRecord as error:
            if not self.keep_bad_records:
                raise ShortenError(f"{error} (--on-error keep copies such lines)") from None
            return None
        if self.view == "spans":
            for member in record.members:
                if member.key in SPAN_FIELDS:
                    raise ShortenError(f"--spans would overwrite the record's field {member.key!r}")
        return record


class _BatchWriter:
    def __init__(self, job: Job, name: str) -> None:
        self._job = job
        self._name = name
        self.parts: list[str] = []
        self.counts: Counter[Count] = Counter()
        self.misses: list[Miss] = []

    def copy(self, text: str) -> None:
        if self._job.view != "explain":
            self.parts.append(text)

    def add_text(self, line: int, piece: str, result: Result) -> None:
        job, text = self._job, result.source
        misses = self._count(result)
        if misses or job.view == "explain":
            self._locate(result, line_finder(text, line))
        if job.view != "explain":
            shown = marked(text, result.deleted, job.marks) if job.view == "diff" else result.text
            self.parts += (shown, piece[len(text) :])

    def add_record(self, line: int, record: "Record", result: Result) -> None:
        from shorten.batch.records import escape

        job = self._job
        misses = self._count(result)
        self._locate(result, lambda offset: line)
        if job.view == "diff":
            content = marked(record.text, result.deleted, job.marks, escape)
            self.parts.append(record.rewritten(f'"{content}"', {}))
        elif job.view != "explain":
            spans = zip(SPAN_FIELDS, (result.deleted, misses), strict=True)
            added = dict(spans) if job.view == "spans" else {}
            self.parts.append(record.rewritten(record.spell(result.text), added))

    def _count(self, result: Result) -> int:
        """Adds the article to the counts, and gives its sentences over budget."""
        counts, misses = self.counts, len(result.over_budget)
        counts["articles"] += 1
        counts["sentences"] += len(result.sentences)
        counts["chars_in"] += len(result.source)
        counts["chars_out"] += len(result.text)
        counts["over_budget"] += misses
        return misses

    def _locate(self, result: Result, line_of: Callable[[int], int]) -> None:
        """Adds what names lines: the misses, and the explanation."""
        self.misses += [Miss(line_of(s.start), s.length, s.budget) for s in result.over_budget]
        if self._job.view == "explain":
            self.parts.append(explanation(result, self._name, line_of, self._job.marks))
