"""Refusing input that reading it as lines of plain text would damage."""

import csv
import re
from collections import Counter

from shorten.batch.formats.json_members import parse_members
from shorten.batch.formats.wrapping import first_wrapped_line
from shorten.batch.pieces import BadRecord, Piece, Source
from shorten.errors import ShortenError
from shorten.text.sentences import has_japanese

_SAMPLE_LINES = 300
# A stream that is under way is not ended for a line or two that look wrong by chance.
_LEAST_SIGNS_IN_A_STREAM = 5
_TITLE_ROWS = 5
_MOST_COLUMNS = 16_384  # Excel's
_LEAST_EVEN_ROWS = 0.8
# Patterns that few runs need are compiled when they are first used.
_JSON_START = r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:'
_CUE_TIMES = r"(?m)^\d+:\d\d[\d:]*[,.]\d+ *--> *\d"
_THOUSANDS = r",(?<=\d,)(?=\d{3}(?!\d))"
# A comma that prose has in place of 、, or between Latin words.
_PROSE_COMMA = r"[ぁ-ゖ][,;]|[A-Za-z], .*。"
_CLAUSE_COMMA = r"[ぁ-ゖ][,;]|\A[^,;]*[はがを][^,;]*[,;]"
_SURELY_CELLS = r'\A[-A-Za-z\d_/:. ]*\d[,;]|\A[A-Za-z]+[,;]\S|[。"][,;]|[,;\t]"'
_SENTENCE_END = r"[。．｡！？]|[^ -~][.!?]|\)\."
_NUMBERED_ROW = r"\d+[,;][^\d\s].*。"


class Judge:
    """Judges the start of a file as it arrives, and raises ShortenError if it is mistaken."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._sample: list[str] = []
        self._first = 1
        self._is_settled = True

    def take(self, lines: list[Piece]) -> None:
        sample = self._sample
        if len(sample) == _SAMPLE_LINES:
            return
        has_begun = bool(sample)
        for number, text, is_prose in lines:
            if len(sample) < _SAMPLE_LINES and (sample or is_prose):
                self._first = self._first if sample else number
                sample.append(text if is_prose else "\n")
        self._is_settled = not has_begun or len(sample) == _SAMPLE_LINES
        if sample:
            self._judge(1 if self._is_settled else _LEAST_SIGNS_IN_A_STREAM)

    def finish(self) -> None:
        if not self._is_settled:
            self._judge(1)

    def _judge(self, least_signs: int) -> None:
        lines, name, options = self._sample, self._source.name, self._source.options
        place = f"{name}:{self._first}"
        # Shortened as text, JSON would lose quotes, keys and parts of other fields.
        if _is_json_object(lines[0]):
            raise ShortenError(f"{place}: this is JSON, not text; use --format jsonl")
        if options.format is None and (advice := _other_format(lines, least_signs)):
            raise ShortenError(
                f"{place}: this looks like {advice}, or use --format text if it is text"
            )
        if options.article is None and (at := first_wrapped_line(lines, least_signs)) is not None:
            raise ShortenError(
                f"{name}:{self._first + at}: this text is hard-wrapped; use --article block to"
                " read each paragraph whole, or --article line if each line stands alone"
            )


def _other_format(lines: list[str], least_rows: int) -> str | None:
    opening = "".join(lines[:_TITLE_ROWS])
    if opening.lstrip().startswith(("{", "[")) and re.match(_JSON_START, opening):
        return "JSON; put one object on each line and use --format jsonl"
    if opening.startswith("WEBVTT"):
        return "WebVTT; use --format vtt"
    if "-->" in opening and re.search(_CUE_TIMES, opening):
        return "subtitles; use --format srt"
    if len(lines) < least_rows:
        return None
    if _is_table(lines, ",") or _is_table(lines, ";"):
        return "a table; use --format csv with --field"
    # Tabs are never cut, so only quoted cells are at risk.
    if any('\t"' in line or '"\t' in line for line in lines) and _is_table(lines, "\t"):
        return "a table; use --format tsv with --field"
    return None


def _is_json_object(line: str) -> bool:
    if not line.lstrip().startswith("{"):
        return False
    try:
        parse_members(line)
    except BadRecord:
        return False
    return True


def _is_punctuation(rows: list[str]) -> bool:
    """Whether the commas of these lines part clauses, not cells."""
    top = rows[0]
    if re.search(_SURELY_CELLS, top) or not re.search(_SENTENCE_END, top):
        return False
    if re.search(_PROSE_COMMA, top):
        return True
    # A writer who has 、 needs no other comma.
    clauses = sum(re.search(_CLAUSE_COMMA, row) is not None for row in rows)
    return 2 * clauses >= len(rows) and not any("、" in row for row in rows)


def _is_table(lines: list[str], delimiter: str) -> bool:
    """Whether nearly all rows under any title have one number of cells."""
    # Checked first because prose fails it at once.
    if not any(delimiter in line for line in lines[: 2 * _TITLE_ROWS]):
        return False
    rows = [re.sub(_THOUSANDS, "", line) for line in lines if not line.isspace()]
    if len(rows) == 1:
        return bool(re.match(_NUMBERED_ROW, rows[0]))
    if _is_punctuation([row for row in rows if delimiter in row] or [""]):
        return False
    try:
        table = list(csv.reader(rows, delimiter=delimiter))
    except csv.Error:  # a cell longer than any spreadsheet's
        return False
    widths = [len(cells) for cells in table]
    title = next((n for n, width in enumerate(widths[: _TITLE_ROWS + 1]) if width > 1), 0)
    ((width, count),) = Counter(widths[title:]).most_common(1)
    return (
        1 < width <= _MOST_COLUMNS
        and count >= max(2, _LEAST_EVEN_ROWS * (len(widths) - title))
        and any(has_japanese("".join(cells)) for cells in table if len(cells) == width)
    )
