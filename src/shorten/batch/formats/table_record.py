"""The cells of a row, replaced in place. csv.writer would quote the other cells anew."""

import io
import unicodedata
from collections.abc import Callable, Sequence

from shorten.batch.formats.table_layout import Layout
from shorten.batch.formats.table_rows import parse_row, unquoted_cells
from shorten.batch.pieces import BadRecord, Record
from shorten.batch.views import Marks, line_finder, marked
from shorten.result import Result

_QUOTE = '"'
_FORMULA_STARTS = ("=", "+", "-", "@")


class TableRow(Record):
    def __init__(self, row: str, layout: Layout) -> None:
        parsed = parse_row(io.StringIO(row, newline=""), layout.delimiter)
        cells = unquoted_cells(row) if parsed is None else parsed
        if layout.width and any(cell.strip() for cell in cells[layout.width :]):
            raise BadRecord(
                f"the row has {len(cells)} cells and the header {layout.width}; a cell that holds"
                f" {layout.delimiter!r} must be quoted"
            )
        self._layout = layout
        self._written: list[str] = []  # each cell with its quotes
        self._is_quoted: list[bool] = []
        start = 0
        for cell in cells:
            self._is_quoted.append(parsed is not None and row.startswith(_QUOTE, start))
            self._written.append(_spelled(cell, self._is_quoted[-1]))
            start += len(self._written[-1]) + 1
        self._line_end = row[start - 1 :]
        # Spreadsheets leave out a row's last cells when they are empty.
        self._columns = [column for column in layout.columns if any(cells[column:])]
        self.texts = [cells[column] for column in self._columns]
        if layout.side_column is not None:
            self.side = "".join(cells[layout.side_column : layout.side_column + 1])

    def shortened(self, results: Sequence[Result]) -> str:
        return self._with([result.text for result in results])

    def marked(self, results: Sequence[Result], marks: Marks) -> str:
        return self._with([marked(result.source, result.deleted, marks) for result in results])

    def line_finder(self, first: int, article: int) -> Callable[[int], int]:
        before = " ".join(self._written[: self._columns[article]])
        return line_finder(self.texts[article], line_finder(before, first)(len(before)))

    def field_of(self, article: int) -> str:
        return self._layout.fields[self._layout.columns.index(self._columns[article])]

    def permitted(self, result: Result, article: int) -> Result:
        """Whole sentences are put back, since one cut in a sentence may depend on another."""
        sentences = list(result.sentences)
        for index, sentence in enumerate(sentences):
            if not _is_misread(result, self._is_quoted[self._columns[article]]):
                break
            sentences[index] = sentence._replace(steps=(), length=sentence.end - sentence.start)
            result = Result.of(result.source, tuple(sentences))
        return result

    def extended(self, names: Sequence[str]) -> str:
        """The row, which is the header, with further columns."""
        special = (self._layout.delimiter, _QUOTE, "\r", "\n")
        quote_all = all(self._is_quoted)
        return self._appended(
            [_spelled(x, quote_all or any(c in x for c in special)) for x in names]
        )

    def _with(self, texts: list[str]) -> str:
        layout = self._layout
        new = {
            column: _spelled(text, self._is_quoted[column])
            for column, text in zip(self._columns, texts, strict=True)
        }
        if layout.adds_columns:
            return self._appended([new.get(column, "") for column in layout.columns])
        cells = [new.get(column, cell) for column, cell in enumerate(self._written)]
        return layout.delimiter.join(cells) + self._line_end

    def _appended(self, more: list[str]) -> str:
        """After the header's last column, so that the others keep their numbers."""
        width = self._layout.width
        cells = self._written + [""] * (width - len(self._written))
        return self._layout.delimiter.join(cells[:width] + more + cells[width:]) + self._line_end


def _is_misread(result: Result, is_quoted: bool) -> bool:
    """Whether this would be a new or a changed formula, or would open a quoted cell."""
    source, text = result.source, result.text
    if text == source:
        return False
    if text.startswith(_QUOTE) and not (is_quoted or source.startswith(_QUOTE)):
        return True
    opening = _opening(text)
    return opening == "=" or (opening in _FORMULA_STARTS and opening != _opening(source))


def _spelled(text: str, is_quoted: bool) -> str:
    return _QUOTE + text.replace(_QUOTE, 2 * _QUOTE) + _QUOTE if is_quoted else text


def _opening(text: str) -> str:
    """Japanese spreadsheets take ＝ for =."""
    return unicodedata.normalize("NFKC", text.lstrip()[:1])
