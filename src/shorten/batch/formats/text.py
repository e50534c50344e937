"""Plain text, whose articles are lines, blocks or whole files."""

import re
from collections.abc import Callable, Iterator, Sequence

from shorten.batch.formats.mistaken import Judge
from shorten.batch.lines import MAX_RECORD_CHARS, Lines, record_too_long
from shorten.batch.pieces import Article, Batch, Piece, Record, Source
from shorten.batch.views import Marks, line_finder, marked
from shorten.result import Result
from shorten.text.prose.open_blocks import OpenBlocks

_WIKIEXTRACTOR_TAG = re.compile(r"(<doc( .*)?>|</doc>)\s*\Z")


class PlainText(Record):
    def __init__(self, piece: str) -> None:
        self.texts = [piece.rstrip("\r\n")]
        self._line_end = piece[len(self.texts[0]) :]

    def shortened(self, results: Sequence[Result]) -> str:
        return results[0].text + self._line_end

    def marked(self, results: Sequence[Result], marks: Marks) -> str:
        return marked(self.texts[0], results[0].deleted, marks) + self._line_end

    def line_finder(self, first: int, article: int) -> Callable[[int], int]:
        return line_finder(self.texts[0], first)


def split(groups: Iterator[Lines], source: Source) -> Iterator[Batch]:
    article = source.options.article or "line"
    joiner, judge, blocks = _Joiner(source.name, article), Judge(source), OpenBlocks()
    position = 0
    for group in groups:
        pieces, position = [], group.position
        for number, line in group.numbered():
            if _WIKIEXTRACTOR_TAG.match(line):
                is_prose, blocks = False, OpenBlocks()
            else:
                # The prose layer sees a block for itself only when the whole file is one article.
                is_hidden = article != "file" and blocks.hides(number, line)
                is_prose = not (is_hidden or line.isspace())
            pieces.append((number, line, is_prose))
        judge.take(pieces)
        if article != "line":
            pieces = joiner.join(pieces)
        yield Batch(source.name, pieces, PlainText, position)
    judge.finish()
    yield Batch(source.name, joiner.finish(), PlainText, position)
    if blocks.opened_at:
        note = f"{source.name}:{blocks.opened_at}: this block never closes, so the rest is uncut"
        yield Batch(source.name, [], PlainText, position, note=note)


class _Joiner:
    """Joins lines into blocks, or whole files. A `<doc>` line ends either."""

    def __init__(self, name: str, article: Article) -> None:
        self._name = name
        self._article = article
        self._lines: list[str] = []
        self._first = 0
        self._chars = 0

    def join(self, lines: list[Piece]) -> list[Piece]:
        pieces = []
        for number, text, is_prose in lines:
            if is_prose or (self._article == "file" and self._lines and text.isspace()):
                if not self._lines:
                    self._first = number
                if self._chars + len(text.rstrip("\r\n")) > MAX_RECORD_CHARS:
                    raise record_too_long(self._name, self._first, f"--article {self._article}")
                self._lines.append(text)
                self._chars += len(text)
            else:
                pieces += [*self.finish(), (number, text, False)]
        return pieces

    def finish(self) -> list[Piece]:
        lines, self._lines, self._chars = self._lines, [], 0
        return [(self._first, "".join(lines), True)] if lines else []
