"""What every format gives the rest of the program: pieces of a file, and the records in them."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Literal, NamedTuple, get_args

from shorten.batch.views import Marks
from shorten.result import Result

Format = Literal["text", "jsonl", "csv", "tsv", "srt", "vtt"]
Article = Literal["line", "block", "file"]
ARTICLES: tuple[Article, ...] = get_args(Article)
DEFAULT_FIELD = "text"


class InputOptions(NamedTuple):
    """As the user gave them. None is an option left out, which some checks need to know."""

    format: Format | None = None
    field: str | None = None
    article: Article | None = None
    encoding: str = "utf-8"
    delimiter: str | None = None

    @property
    def field_name(self) -> str:
        return DEFAULT_FIELD if self.field is None else self.field


class Source(NamedTuple):
    """One input file: its name in messages, the format that it is read in, and the options."""

    name: str
    format: Format
    options: InputOptions


class BadRecord(Exception):
    """A record whose article cannot be found. The records after it can still be read."""


class Record(ABC):
    """A piece taken apart: the article in it, and the way to put a result back."""

    text: str

    @abstractmethod
    def shortened(self, result: Result) -> str:
        """The whole piece, with the result in place of the article."""

    @abstractmethod
    def marked(self, result: Result, marks: Marks) -> str:
        """The whole piece, with the result's deletions marked."""

    @abstractmethod
    def line_finder(self, first: int) -> Callable[[int], int]:
        """From an offset in the article to its line, in a piece that starts on line `first`."""

    def permitted(self, result: Result) -> Result:
        """The result without the cuts that would change how the format reads the piece."""
        return result


# The first line's number, the text with its line ends, and whether it holds an article or is
# only copied. A plain tuple, because millions are pickled.
Piece = tuple[int, str, bool]


class Batch(NamedTuple):
    """Consecutive pieces of one file. Joined, a file's pieces are the file."""

    name: str
    pieces: list[Piece]
    parse: Callable[[str], Record]  # runs on a worker, so it must pickle
    position: int  # bytes of the stored file read so far; 0 for a pipe
    needs_bom: bool = False
    is_last: bool = False
