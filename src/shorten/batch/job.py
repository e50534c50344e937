"""The work on one batch, from its text to output bytes. It is the same wherever it runs."""

from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

from shorten.batch.pairs import pairs
from shorten.batch.pieces import BadRecord, Batch, Clash, Record
from shorten.batch.views import BRACKETS, Marks, explanation
from shorten.result import Result
from shorten.settings import MAX_QUERY_CHARS, Settings

if TYPE_CHECKING:
    from shorten.batch.formats.json_record import JsonRecord
    from shorten.shortener import Shortener

View = Literal["text", "spans", "diff", "explain", "pairs"]
Count = Literal[
    "articles", "sentences", "chars_in", "chars_out", "over_budget", "articles_over", "bad_records"
]
_QUOTED_CHARS = 20


class Miss(NamedTuple):
    """A sentence, or an article with one budget, that stayed over its ceiling."""

    line: int
    length: int
    budget: int
    opening: str


class Output(NamedTuple):
    """What became of a batch. After an error, `data` holds the lines before the bad one."""

    name: str
    position: int
    needs_bom: bool
    is_last: bool
    data: bytes
    counts: Counter[Count]
    misses: list[Miss]
    first_fault: str | None  # of the bad records that were copied through
    error: str | None
    note: str | None


class Job(NamedTuple):
    """How batches are turned into output, besides the shortener's own settings."""

    view: View = "text"
    marks: Marks = BRACKETS
    keep_bad_records: bool = False
    lists_misses: bool = True

    @property
    def keeps_format(self) -> bool:
        """Whether the output is the input with changes, and not a report on it."""
        return self.view not in ("explain", "pairs")

    def run(self, shortener: "Shortener", batch: Batch) -> Output:
        records, faults, error = self._read(batch)
        texts = [text for each in records if each for text in each.texts]
        queries = [each.side for each in records if each for _ in each.texts]
        results = iter(shortener.shorten_all(texts, queries))
        writer = _BatchWriter(self, batch.name, shortener.settings)
        writer.counts["bad_records"] = len(faults)
        for (line, piece, _), record in zip(batch.pieces, records, strict=False):
            if record:
                writer.add(line, record, list(islice(results, len(record.texts))))
            elif self.keeps_format:
                writer.parts.append(piece)
        return Output(
            batch.name,
            batch.position,
            batch.needs_bom and self.keeps_format,
            batch.is_last,
            # A lone surrogate comes from a JSON escape, and this turns it back into one.
            "".join(writer.parts).encode("utf-8", "backslashreplace"),
            writer.counts,
            writer.misses,
            faults[0] if faults else None,
            error,
            batch.note,
        )

    def _read(self, batch: Batch) -> tuple[list[Record | None], list[str], str | None]:
        """Each piece's record up to an error, or None to copy it; the faults; and that error."""
        records: list[Record | None] = []
        faults: list[str] = []
        for line, piece, has_article in batch.pieces:
            try:
                record = batch.parse(piece) if has_article else None
                if record and self.view == "spans":
                    cast("JsonRecord", record).check_room_for_spans()
                if record and record.side is not None:
                    record.side = _query(record.side)
            except Clash as clash:
                return records, faults, f"{batch.name}:{line}: {clash}"
            except BadRecord as cause:
                fault = f"{batch.name}:{line}: {cause}"
                if not self.keep_bad_records:
                    return records, faults, f"{fault} (--on-error keep copies such lines)"
                faults.append(fault)
                record = None
            records.append(record)
        return records, faults, None


def _query(value: str) -> str | None:
    """A blank one is none."""
    if len(value) > MAX_QUERY_CHARS:
        raise BadRecord(f"the query has more than {MAX_QUERY_CHARS:,} characters")
    return value if value.strip() else None


class _BatchWriter:
    def __init__(self, job: Job, name: str, settings: Settings) -> None:
        self._job = job
        self._settings = settings
        self._name = name
        self.parts: list[str] = []
        self.counts: Counter[Count] = Counter()
        self.misses: list[Miss] = []

    def add(self, line: int, record: Record, results: list[Result]) -> None:
        for article, result in enumerate(results):
            results[article] = result = record.permitted(result, article)
            over_budget = result.over_budget
            self._count(result, len(over_budget))
            if over_budget and self._job.lists_misses:
                self._list_misses(result, record.line_finder(line, article))
        self.parts.append(self._view(line, record, results))

    def _list_misses(self, result: Result, line_of: Callable[[int], int]) -> None:
        by_article = self._settings.has_only_article_ceiling
        for group in [result.sentences] if by_article else zip(result.over_budget):
            start, length = group[0].start, sum(each.length for each in group)
            if by_article and self._settings.total_chars:
                length = len(result.text)
            excess = sum(each.length - each.budget for each in group if each.over_budget)
            opening = result.source[start : min(start + _QUOTED_CHARS, group[-1].end)]
            self.misses.append(Miss(line_of(start), length, length - excess, opening))

    def _view(self, line: int, record: Record, results: list[Result]) -> str:
        view, marks = self._job.view, self._job.marks
        if view == "text":
            return record.shortened(results)
        if view == "diff":
            return record.marked(results, marks)
        if view == "spans":
            return cast("JsonRecord", record).with_spans(results)
        if view == "explain":
            return "".join(
                explanation(result, self._name, record.line_finder(line, article), marks)
                for article, result in enumerate(results)
            )
        return "".join(
            pairs(result, self._name, line, record.field_of(article))
            for article, result in enumerate(results)
        )

    def _count(self, result: Result, misses: int) -> None:
        counts = self.counts
        counts["articles"] += 1
        counts["sentences"] += len(result.sentences)
        counts["chars_in"] += len(result.source)
        counts["chars_out"] += len(result.text)
        counts["over_budget"] += misses
        counts["articles_over"] += misses > 0
