"""Files as articles, in batches. `shorten` and the trainer both read this way."""

from collections.abc import Iterable, Iterator

from shorten.batch.formats import FORMATS, format_of
from shorten.batch.formats.text import PlainText
from shorten.batch.lines import FilePath, Lines, display_name, read_line_groups
from shorten.batch.pieces import Article, BadRecord, Batch, Format, InputOptions, Source
from shorten.errors import ShortenError


def read_articles(
    paths: Iterable[FilePath],
    *,
    format: Format | None = None,
    field: str | None = None,
    article: Article | None = None,
    encoding: str = "utf-8",
    delimiter: str | None = None,
) -> Iterator[str]:
    """The text of every article that is not blank. "-" is stdin. Raises ShortenError."""
    options = InputOptions(format, field, article, encoding, delimiter)
    for path in paths:
        for batch in read_batches(path, options):
            for line, piece, has_article in batch.pieces:
                try:
                    text = batch.parse(piece).text if has_article else ""
                except BadRecord as error:
                    raise ShortenError(f"{batch.name}:{line}: {error}") from None
                if text.strip():
                    yield text.rstrip("\r\n")


def read_batches(path: FilePath, options: InputOptions, reads: int = 1) -> Iterator[Batch]:
    """A batch for whatever has arrived, so none waits for a slow producer; then a last one."""
    source = Source(display_name(path), format_of(path, options), options)
    traits = FORMATS[source.format]
    has_bom, position = False, 0

    def groups() -> Iterator[Lines]:
        nonlocal has_bom, position
        for group in read_line_groups(path, options.encoding, reads=reads):
            has_bom, position = group.has_bom, group.position
            yield group

    for batch in traits.splitter()(groups(), source):
        if batch.pieces:
            yield batch._replace(needs_bom=has_bom and traits.keeps_bom)
    yield Batch(source.name, [], PlainText, position, is_last=True)
