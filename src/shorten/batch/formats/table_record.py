"""One cell of a row, replaced in place. csv.writer would quote the other cells anew."""

import io
import unicodedata
from collections.abc import Callable

from shorten.batch.formats.table_layout import Layout
from shorten.batch.formats.table_rows import parse_row, unquoted_cells
from shorten.batch.pieces import BadRecord, Record
from shorten.batch.views import Marks, line_finder, marked
from shorten.result import Result

_QUOTE = '"'
_FORMULA_STARTS = ("=", "+", "-", "@")


class Cell(Record):
    def __init__(self, row: str, layout: Layout) -> None:
        parsed = parse_row(io.StringIO(row, newline=""), layout.delimiter)
        cells = unquoted_cells(row) if parsed is None else parsed
        if layout.width and any(cell.strip() for cell in cells[layout.width :]):
            raise BadRecord(
                f"the row has {len(cells)} cells and the header {layout.width}; a cell that holds"
                f" {layout.delimiter!r} must be quoted"
            )
        start, end, is_quoted = 0, -1, False
        for cell in cells[: layout.column + 1]:
            start = end + 1
            is_quoted = parsed is not None and row.startswith(_QUOTE, start)
            end = start + len(_spelled(cell, is_quoted))
        self.text = cells[layout.column]
        self._before, self._after, self._is_quoted = row[:start], row[end:], is_quoted

    def shortened(self, result: Result) -> str:
        return self._with(result.text)

    def marked(self, result: Result, marks: Marks) -> str:
        return self._with(marked(self.text, result.deleted, marks))

    def line_finder(self, first: int) -> Callable[[int], int]:
        return line_finder(self.text, line_finder(self._before, first)(len(self._before)))

    def permitted(self, result: Result) -> Result:
        """Whole sentences are put back, since one cut in a sentence may depend on another."""
        sentences = list(result.sentences)
        for index, sentence in enumerate(sentences):
            if not self._is_misread(result.text):
                break
            sentences[index] = sentence._replace(steps=(), length=sentence.end - sentence.start)
            result = Result.of(self.text, tuple(sentences))
        return result

    def _is_misread(self, text: str) -> bool:
        """Whether this would be a new or a changed formula, or would open a quoted cell."""
        if text == self.text:
            return False
        if text.startswith(_QUOTE) and not (self._is_quoted or self.text.startswith(_QUOTE)):
            return True
        opening = _opening(text)
        return opening == "=" or (opening in _FORMULA_STARTS and opening != _opening(self.text))

    def _with(self, text: str) -> str:
        return self._before + _spelled(text, self._is_quoted) + self._after


def _spelled(text: str, is_quoted: bool) -> str:
    return _QUOTE + text.replace(_QUOTE, 2 * _QUOTE) + _QUOTE if is_quoted else text


def _opening(text: str) -> str:
    """Japanese spreadsheets take ＝ for =."""
    return unicodedata.normalize("NFKC", text.lstrip()[:1])
