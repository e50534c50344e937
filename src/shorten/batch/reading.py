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
    field: str | Iterable[str] | None = None,
    article: Article | None = None,
    encoding: str = "utf-8",
    delimiter: str | None = None,
) -> Iterator[str]:
    """The text of every article that is not blank. "-" is stdin. Raises ShortenError."""
    fields = (field,) if isinstance(field, str) else tuple(field or ())
    options = InputOptions(format, fields, article, encoding, delimiter)
    for path in paths:
        for batch in read_batches(path, options):
            for line, piece, has_article in batch.pieces:
                try:
                    texts = batch.parse(piece).texts if has_article else []
                except BadRecord as error:
                    raise ShortenError(f"{batch.name}:{line}: {error}") from None
                yield from (text.rstrip("\r\n") for text in texts if text.strip())


def read_batches(path: FilePath, options: InputOptions, reads: int = 1) -> Iterator[Batch]:
    """A batch for whatever has arrived, so none waits for a slow producer; then a last one."""
    source = Source(display_name(path), format_of(path, options), options)
    position = 0
    for batch in _batches(path, source, reads):
        position = batch.position
        if batch.pieces or batch.note:
            yield batch
    yield Batch(source.name, [], PlainText, position, is_last=True)


def _batches(path: FilePath, source: Source, reads: int) -> Iterator[Batch]:
    if source.format == "parquet":
        from shorten.batch.formats import parquet

        yield from parquet.read(path, source, reads)
        return
    traits, has_bom = FORMATS[source.format], False

    def groups() -> Iterator[Lines]:
        nonlocal has_bom
        for group in read_line_groups(path, source.options.encoding, reads=reads):
            has_bom = group.has_bom
            yield group

    for batch in traits.splitter()(groups(), source):
        yield batch._replace(needs_bom=has_bom and traits.keeps_bom)
