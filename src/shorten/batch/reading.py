"""Files as articles, in batches. `shorten` and the trainer both read this way."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, get_args

from shorten.batch.archives import COMPRESSION_SUFFIXES
from shorten.batch.lines import (
    MAX_RECORD_CHARS,
    FilePath,
    Lines,
    display_name,
    read_line_groups,
    record_too_long,
)
from shorten.errors import ShortenError

Format = Literal["text", "jsonl"]
Article = Literal["line", "block", "file"]
FORMATS: tuple[Format, ...] = get_args(Format)
ARTICLES: tuple[Article, ...] = get_args(Article)

_JSONL_SUFFIXES = tuple(
    name + packed for name in (".jsonl", ".ndjson") for packed in ("", *COMPRESSION_SUFFIXES)
)
_WIKIEXTRACTOR_TAG = re.compile(r"(<doc( .*)?>|</doc>)\s*\Z")
_JSON_START = r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:'


class InputOptions(NamedTuple):
    format: Format | None = None
    field: str = "text"
    article: Article = "line"
    encoding: str = "utf-8"

    def format_of(self, path: FilePath) -> Format:
        return self.format or ("jsonl" if str(path).lower().endswith(_JSONL_SUFFIXES) else "text")


# The first line's number, the text with its line ends, and whether it is an article (in JSON
# Lines, a record) or only copied. A plain tuple, because millions are pickled.
Piece = tuple[int, str, bool]


class Batch(NamedTuple):
    """Consecutive pieces of one file. Joined, a file's pieces are the file."""

    name: str
    format: Format
    pieces: list[Piece]
    position: int  # bytes of the stored file read so far; 0 for a pipe
    is_last: bool = False


def read_articles(
    paths: Iterable[FilePath],
    *,
    format: Format | None = None,
    field: str = "text",
    article: Article = "line",
    encoding: str = "utf-8",
) -> Iterator[str]:
    """The text of every article that is not blank. "-" is stdin. Raises ShortenError."""
    from shorten.batch.records import BadRecord, parse_record

    for path in paths:
        for batch in read_batches(path, InputOptions(format, field, article, encoding)):
            for line, text, is_article in batch.pieces:
                if is_article and batch.format == "jsonl":
                    try:
                        text = parse_record(text, field).text
                    except BadRecord as error:
                        raise ShortenError(f"{batch.name}:{line}: {error}") from None
                if is_article and text.strip():
                    yield text.rstrip("\r\n")


def read_batches(path: FilePath, options: InputOptions, reads: int = 1) -> Iterator[Batch]:
    """A batch for whatever has arrived, so none waits for a slow producer; then a last one."""
    name, format = display_name(path), options.format_of(path)
    groups = read_line_groups(path, options.encoding, reads=reads)
    if format == "text":
        groups = _refuse_json(groups, name, is_stated=options.format is not None)
    joiner = _Joiner(name, options.article)
    position = 0
    for first, texts, position in groups:
        numbered = enumerate(texts, first)
        if format == "jsonl":
            pieces = [(n, text, bool(text.lstrip("\ufeff").strip())) for n, text in numbered]
        else:
            pieces = [(n, text, _is_prose(text)) for n, text in numbered]
            if options.article != "line":
                pieces = joiner.join(pieces)
        if pieces:
            yield Batch(name, format, pieces, position)
    yield Batch(name, format, joiner.finish(), position, is_last=True)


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


def _refuse_json(groups: Iterator[Lines], name: str, is_stated: bool) -> Iterator[Lines]:
    """Shortened as text, JSON would lose quotes, keys and parts of other fields."""
    for group in groups:
        index = next((i for i, text in enumerate(group.texts) if not text.isspace()), None)
        if index is not None and group.texts[index].lstrip().startswith(("{", "[")):
            place = f"{name}:{group.first + index}"
            if _is_json_object(group.texts[index]):
                raise ShortenError(f"{place}: this is JSON, not text; use --format jsonl")
            if not is_stated and re.match(_JSON_START, "".join(group.texts)):
                raise ShortenError(
                    f"{place}: this looks like JSON; put one object on each line and use"
                    " --format jsonl, or use --format text if it is text"
                )
        yield group
        if index is not None:
            break
    yield from groups


def _is_json_object(line: str) -> bool:
    from shorten.batch.records import BadRecord, parse_members

    try:
        parse_members(line)
    except BadRecord:
        return False
    return True
