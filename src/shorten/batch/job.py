"""The work on one batch, from its text to output bytes. It is the same wherever it runs."""

from collections import Counter
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

from shorten.batch.pieces import BadRecord, Batch, Record
from shorten.batch.views import BRACKETS, Marks, explanation
from shorten.result import Result

if TYPE_CHECKING:
    from shorten.batch.formats.json_record import JsonRecord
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
    needs_bom: bool
    is_last: bool
    data: bytes
    counts: Counter[Count]
    misses: list[Miss]
    first_fault: str | None  # of the bad records that were copied through
    error: str | None


class Job(NamedTuple):
    """How batches are turned into output, besides the shortener's own settings."""

    view: View = "text"
    marks: Marks = BRACKETS
    keep_bad_records: bool = False

    def run(self, shortener: "Shortener", batch: Batch) -> Output:
        records, faults, error = self._read(batch)
        results = iter(shortener.shorten_all(record.text for record in records if record))
        writer = _BatchWriter(self, batch.name)
        writer.counts["bad_records"] = len(faults)
        for (line, piece, _), record in zip(batch.pieces, records, strict=False):
            if record:
                writer.add(line, record, record.permitted(next(results)))
            elif self.view != "explain":
                writer.parts.append(piece)
        return Output(
            batch.name,
            batch.position,
            batch.needs_bom and self.view != "explain",
            batch.is_last,
            # A lone surrogate comes from a JSON escape, and this turns it back into one.
            "".join(writer.parts).encode("utf-8", "backslashreplace"),
            writer.counts,
            writer.misses,
            faults[0] if faults else None,
            error,
        )

    def _read(self, batch: Batch) -> tuple[list[Record | None], list[str], str | None]:
        """Each piece's record up to an error, or None to copy it; the faults; and that error."""
        records: list[Record | None] = []
        faults: list[str] = []
        for line, piece, has_article in batch.pieces:
            try:
                record = batch.parse(piece) if has_article else None
            except BadRecord as cause:
                fault = f"{batch.name}:{line}: {cause}"
                if not self.keep_bad_records:
                    return records, faults, f"{fault} (--on-error keep copies such lines)"
                faults.append(fault)
                record = None
            if record and self.view == "spans":
                for member in cast("JsonRecord", record).members:
                    if member.key in SPAN_FIELDS:
                        clash = f"--spans would overwrite the record's field {member.key!r}"
                        return records, faults, f"{batch.name}:{line}: {clash}"
            records.append(record)
        return records, faults, None


class _BatchWriter:
    def __init__(self, job: Job, name: str) -> None:
        self._job = job
        self._name = name
        self.parts: list[str] = []
        self.counts: Counter[Count] = Counter()
        self.misses: list[Miss] = []

    def add(self, line: int, record: Record, result: Result) -> None:
        over_budget = result.over_budget
        self._count(result, len(over_budget))
        if over_budget:
            line_of = record.line_finder(line)
            self.misses += [Miss(line_of(s.start), s.length, s.budget) for s in over_budget]
        self.parts.append(self._view(line, record, result))

    def _view(self, line: int, record: Record, result: Result) -> str:
        view, marks = self._job.view, self._job.marks
        if view == "text":
            return record.shortened(result)
        if view == "diff":
            return record.marked(result, marks)
        if view == "explain":
            return explanation(result, self._name, record.line_finder(line), marks)
        added = dict(zip(SPAN_FIELDS, (result.deleted, len(result.over_budget)), strict=True))
        json_record = cast("JsonRecord", record)
        return json_record.rewritten(json_record.spell(result.text), added)

    def _count(self, result: Result, misses: int) -> None:
        counts = self.counts
        counts["articles"] += 1
        counts["sentences"] += len(result.sentences)
        counts["chars_in"] += len(result.source)
        counts["chars_out"] += len(result.text)
        counts["over_budget"] += misses
