"""The work on one batch, from its text to output bytes. It is the same wherever it runs."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from shorten.batch.reading import Batch
from shorten.batch.views import BRACKETS, Marks, explanation, line_finder, marked
from shorten.errors import ShortenError
from shorten.result import Result

if TYPE_CHECKING:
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


class Job(NamedTuple):
    """How batches are turned into output, besides the shortener's own settings."""

    field: str = "text"
    view: View = "text"
    marks: Marks = BRACKETS
    keep_bad_records: bool = False

    def run(self, shortener: "Shortener", batch: Batch) -> Output:
        writer = _BatchWriter(self, shortener, batch.name)
        add_article = writer.add_record if batch.format == "jsonl" else writer.add_text
        error = None
        for line, text, is_article in batch.pieces:
            try:
                if is_article:
                    add_article(line, text)
                else:
                    writer.copy(text)
            except ShortenError as fault:
                error = f"{batch.name}:{line}: {fault}"
                break
        # A lone surrogate comes from a JSON escape, and this turns it back into one.
        data = "".join(writer.parts).encode("utf-8", "backslashreplace")
        return Output(
            batch.name, batch.position, batch.is_last, data, writer.counts, writer.misses, error
        )


class _BatchWriter:
    def __init__(self, job: Job, shortener: "Shortener", name: str) -> None:
        self._job = job
        self._shortener = shortener
        self._name = name
        self.parts: list[str] = []
        self.counts: Counter[Count] = Counter()
        self.misses: list[Miss] = []

    def copy(self, text: str) -> None:
        if self._job.view != "explain":
            self.parts.append(text)

    def add_text(self, line: int, piece: str) -> None:
        job, text = self._job, piece.rstrip("\r\n")
        result = self._shortener.shorten(text)
        misses = self._count(result)
        if misses or job.view == "explain":
            self._locate(result, line_finder(text, line))
        if job.view != "explain":
            shown = marked(text, result.deleted, job.marks) if job.view == "diff" else result.text
            self.parts += (shown, piece[len(text) :])

    def add_record(self, line: int, piece: str) -> None:
        from shorten.batch import records  # text input need not import json

        job = self._job
        try:
            record = records.parse_record(piece, job.field)
        except records.BadRecord as error:
            if not job.keep_bad_records:
                raise ShortenError(f"{error} (--on-error keep copies such lines)") from None
            self.counts["bad_records"] += 1
            self.copy(piece)
            return
        if job.view == "spans":
            for member in record.members:
                if member.key in SPAN_FIELDS:
                    raise ShortenError(f"--spans would overwrite the record's field {member.key!r}")
        result = self._shortener.shorten(record.text)
        misses = self._count(result)
        self._locate(result, lambda offset: line)
        if job.view == "diff":
            content = marked(record.text, result.deleted, job.marks, records.escape)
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
