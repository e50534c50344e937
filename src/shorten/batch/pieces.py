"""What every format gives the rest of the program: pieces of a file, and the records in them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from typing import Literal, NamedTuple, get_args

from shorten.batch.views import Marks
from shorten.result import Result

Format = Literal["text", "jsonl", "csv", "tsv", "srt", "vtt", "parquet"]
Article = Literal["line", "block", "file"]
ARTICLES: tuple[Article, ...] = get_args(Article)
DEFAULT_FIELD = "text"
SPAN_FIELDS = ("deleted", "over_budget")


class InputOptions(NamedTuple):
    """As the user gave them. None is an option left out, which some checks need to know."""

    format: Format | None = None
    fields: tuple[str, ...] = ()
    article: Article | None = None
    encoding: str = "utf-8"
    delimiter: str | None = None
    output_fields: tuple[str, ...] = ()  # none, or one for each field
    side_field: str | None = None  # read into `Record.side`, and never changed

    @property
    def field_names(self) -> tuple[str, ...]:
        return self.fields or (DEFAULT_FIELD,)

    def outputs(self) -> Iterator[tuple[str, str | None]]:
        """Each field, and the one that takes its result if that is another."""
        return zip(self.field_names, self.output_fields or repeat(None), strict=False)


class Source(NamedTuple):
    """One input file: its name in messages, the format that it is read in, and the options."""

    name: str
    format: Format
    options: InputOptions


class BadRecord(Exception):
    """A record whose article cannot be found. The records after it can still be read."""


class Clash(Exception):
    """The output would overwrite a field, which stops a run whatever --on-error says."""


class Record(ABC):
    """A piece taken apart: the articles in it, and the way to put their results back."""

    texts: list[str]
    side: str | None = None  # the value of `InputOptions.side_field`, unless that is null

    @abstractmethod
    def shortened(self, results: Sequence[Result]) -> str:
        """The whole piece, with the results in place of the articles, or beside them."""

    @abstractmethod
    def marked(self, results: Sequence[Result], marks: Marks) -> str:
        """The whole piece, with the results' deletions marked."""

    @abstractmethod
    def line_finder(self, first: int, article: int) -> Callable[[int], int]:
        """From an offset in `texts[article]` to its line, if the piece starts on line `first`."""

    def field_of(self, article: int) -> str | None:
        """The --field that the article is in, with its place in any list: `paragraphs[2]`."""
        return None

    def permitted(self, result: Result, article: int) -> Result:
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
    note: str | None = None  # for stderr
