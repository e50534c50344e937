"""Noticing hard-wrapped text, whose sentences are cut in pieces by line ends."""

import re
from collections.abc import Callable

from shorten.batch.reading import Batch
from shorten.text.brackets import CLOSERS
from shorten.text.sentences import ends_in_closing_punctuation, has_japanese

_LONG_LINE = 15
_WIDEST_WRAP = 120
_FEWEST_LINES = 2
_SAMPLE_LINES = 200
_SAMPLE_PIECES = 1000
# Headlines and subtitles end without a full stop too, but hardly hold any.
_MOST_LINES_A_FULL_STOP = 10
_LINE = re.compile(r"[^\r\n]+")


class WrapWatcher:
    """Judges the first long lines of each file, and warns about the first file that is wrapped."""

    def __init__(self, field: str, warn: Callable[[str], None]) -> None:
        self._field = field
        self._warn = warn
        self._has_warned = False
        self._start_file()

    def _start_file(self) -> None:
        self._pieces = self._long = self._unfinished = self._full_stops = 0

    def watch(self, batch: Batch) -> Batch:
        if not self._has_warned and not self._has_sample():
            for _, text, is_article in batch.pieces:
                if is_article and not self._has_sample():
                    self._count(text if batch.format == "text" else self._field_of(text))
            if (self._has_sample() or batch.is_last) and self._is_wrapped():
                self._has_warned = True
                self._warn(
                    f"{batch.name} looks hard-wrapped: most long lines end mid-sentence. A line end"
                    " always ends a sentence, so join each paragraph's lines first."
                )
        if batch.is_last:
            self._start_file()
        return batch

    def _has_sample(self) -> bool:
        return self._long >= _SAMPLE_LINES or self._pieces >= _SAMPLE_PIECES

    def _is_wrapped(self) -> bool:
        return (
            self._unfinished >= _FEWEST_LINES
            and self._unfinished > self._long / 2
            and self._unfinished <= self._full_stops * _MOST_LINES_A_FULL_STOP
        )

    def _count(self, article: str) -> None:
        self._pieces += 1
        for match in _LINE.finditer(article):
            if self._long >= _SAMPLE_LINES:
                return
            line = match[0].rstrip()
            self._full_stops += "。" in line or "．" in line
            if len(line) >= _LONG_LINE and has_japanese(line):
                self._long += 1
                self._unfinished += len(line) <= _WIDEST_WRAP and not _is_finished(line)

    def _field_of(self, line: str) -> str:
        from shorten.batch.records import BadRecord, parse_record

        try:
            return parse_record(line, self._field).text
        except BadRecord:
            return ""  # reported in its turn, by the job


def _is_finished(line: str) -> bool:
    """A closing bracket or tag ends a quotation, a credit or a paragraph."""
    return ends_in_closing_punctuation(line) or line[-1] in CLOSERS or line[-1] in ">＞"
