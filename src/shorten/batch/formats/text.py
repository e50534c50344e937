"""Plain text, whose articles are lines, blocks or whole files."""

import re
from collections.abc import Callable, Iterator

from shorten.batch.formats.mistaken import refuse_mistaken
from shorten.batch.lines import MAX_RECORD_CHARS, Lines, record_too_long
from shorten.batch.pieces import Article, Batch, Piece, Record, Source
from shorten.batch.views import Marks, line_finder, marked
from shorten.result import Result

_WIKIEXTRACTOR_TAG = re.compile(r"(<doc( .*)?>|</doc>)\s*\Z")


class PlainText(Record):
    def __init__(self, piece: str) -> None:
        self.text = piece.rstrip("\r\n")
        self._line_end = piece[len(self.text) :]

    def shortened(self, result: Result) -> str:
        return result.text + self._line_end

    def marked(self, result: Result, marks: Marks) -> str:
        return marked(self.text, result.deleted, marks) + self._line_end

    def line_finder(self, first: int) -> Callable[[int], int]:
        return line_finder(self.text, first)


def split(groups: Iterator[Lines], source: Source) -> Iterator[Batch]:
    article = source.options.article or "line"
    joiner = _Joiner(source.name, article)
    position = 0
    for group in refuse_mistaken(groups, source):
        pieces, position = [(n, x, _is_prose(x)) for n, x in group.numbered()], group.position
        if article != "line":
            pieces = joiner.join(pieces)
        yield Batch(source.name, pieces, PlainText, position)
    yield Batch(source.name, joiner.finish(), PlainText, position)


def _is_prose(line: str) -> bool:
    return not (line.isspace() or _WIKIEXTRACTOR_TAG.match(line))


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
