"""Refusing input that reading it as lines of plain text would damage."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from shorten.batch.formats.wrapping import first_wrapped_line
from shorten.batch.lines import Lines
from shorten.batch.pieces import BadRecord, Source
from shorten.errors import ShortenError
from shorten.text.sentences import has_japanese

_SAMPLE_LINES = 300
_TITLE_ROWS = 5
_MOST_COLUMNS = 16_384  # Excel's
_LEAST_EVEN_ROWS = 0.8
# Patterns that few runs need are compiled when they are first used.
_JSON_START = r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:'
_CUE_TIMES = r"(?m)^\d+:\d\d[\d:]*[,.]\d+ *--> *\d"
_THOUSANDS = r"(?<=\d),(?=\d{3}(?!\d))"
# A comma that prose has in place of 、, or between Latin words.
_PROSE_COMMA = r"[ぁ-ゖ][,;]|[A-Za-z], .*。"
_SURELY_CELLS = r'\A[-A-Za-z\d_/:. ]*\d[,;]|\A[A-Za-z]+[,;]\S|[。"][,;]|[,;\t]"|\A[^。]*\Z'
_NUMBERED_ROW = r"\d+[,;][^\d\s].*。"


def refuse_mistaken(groups: Iterator[Lines], source: Source) -> Iterator[Lines]:
    """The same lines, each group once the start of the file up to it has been judged."""
    sample: list[str] = []
    first = 1
    for group in groups:
        for number, text in group.numbered():
            if len(sample) < _SAMPLE_LINES and (sample or not text.isspace()):
                first = first if sample else number
                sample.append(text)
        if sample:
            _judge(sample, first, source)
        yield group
        if len(sample) == _SAMPLE_LINES:
            break
    yield from groups


def _judge(lines: list[str], first: int, source: Source) -> None:
    place = f"{source.name}:{first}"
    # Shortened as text, JSON would lose quotes, keys and parts of other fields.
    if _is_json_object(lines[0]):
        raise ShortenError(f"{place}: this is JSON, not text; use --format jsonl")
    if source.options.format is None and (advice := _other_format(lines)):
        raise ShortenError(f"{place}: this looks like {advice}, or use --format text if it is text")
    if source.options.article is None and (index := first_wrapped_line(lines)) is not None:
        raise ShortenError(
            f"{source.name}:{first + index}: this text is hard-wrapped; use --article block to"
            " read each paragraph whole, or --article line if each line stands alone"
        )


def _other_format(lines: list[str]) -> str | None:
    opening = "".join(lines[:_TITLE_ROWS])
    if opening.lstrip().startswith(("{", "[")) and re.match(_JSON_START, opening):
        return "JSON; put one object on each line and use --format jsonl"
    if opening.startswith("WEBVTT"):
        return "WebVTT; use --format vtt"
    if "-->" in opening and re.search(_CUE_TIMES, opening):
        return "subtitles; use --format srt"
    if _is_table(lines, ",") or _is_table(lines, ";"):
        return "a table; use --format csv with --field"
    # Tabs are never cut, so only quoted cells are at risk.
    if any('\t"' in line or '"\t' in line for line in lines) and _is_table(lines, "\t"):
        return "a table; use --format tsv with --field"
    return None


def _is_json_object(line: str) -> bool:
    if not line.lstrip().startswith("{"):
        return False
    from shorten.batch.formats.json_record import parse_members  # text need not import json

    try:
        parse_members(line)
    except BadRecord:
        return False
    return True


def _is_table(lines: list[str], delimiter: str) -> bool:
    """Whether nearly all rows under any title have one number of cells."""
    # Checked first because prose fails it at once.
    if not any(delimiter in line for line in lines[: 2 * _TITLE_ROWS]):
        return False
    rows = [re.sub(_THOUSANDS, "", line) for line in lines if not line.isspace()]
    if len(rows) == 1:
        return bool(re.match(_NUMBERED_ROW, rows[0]))
    top = next((row for row in rows if delimiter in row), "")
    if re.search(_PROSE_COMMA, top) and not re.search(_SURELY_CELLS, top):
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
