"""Options that several commands share."""

import io
from collections.abc import Callable, Iterable
from typing import TypeVar

import click

from shorten.batch.formats import FORMATS, format_of
from shorten.batch.lines import display_name
from shorten.batch.pieces import ARTICLES, DEFAULT_FIELD, InputOptions

Command = TypeVar("Command", bound=Callable[..., object])

INPUT_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True)


def stacked(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """One decorator for several options, which --help lists in this order."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def input_options(command: Command) -> Command:
    """Adds the fields of `InputOptions`, which `check_input_options` checks."""
    return stacked(
        click.option(
            "--format",
            type=click.Choice(list(FORMATS)),
            help="Input format.  [default: by the name's suffix, compressed or not; else text]",
        ),
        click.option(
            "--field",
            metavar="NAME",
            callback=lambda context, parameter, name: name and as_typed(name),
            help="The JSON field that holds the article, or a table's column, by header or by"
            f" number from 1.  [default: {DEFAULT_FIELD}]",
        ),
        click.option(
            "--delimiter",
            metavar="CHAR",
            callback=_check_delimiter,
            help="What parts a table's cells.  [default: found from its first rows]",
        ),
        click.option(
            "--article",
            type=click.Choice(ARTICLES),
            help="What one article is in text input; a block is the lines between blank lines."
            " A record, cell or cue is always one article.  [default: line, but hard-wrapped text"
            " is refused]",
        ),
        click.option(
            "--encoding",
            default="utf-8",
            show_default=True,
            metavar="CODEC",
            callback=_check_encoding,
            help="Encoding of the input, such as cp932, euc-jp or utf-16.",
        ),
    )(command)


def check_input_options(paths: Iterable[str], options: InputOptions) -> None:
    """An option that a file's format would ignore means that the format is not the one meant."""
    for path in paths:
        format = format_of(path, options)
        misread = f"and {display_name(path)} is read as {format}; name its format with --format"
        if options.field is not None and not FORMATS[format].has_fields:
            raise click.UsageError(f"--field needs jsonl, csv or tsv, {misread}")
        if options.delimiter is not None and format not in ("csv", "tsv"):
            raise click.UsageError(f"--delimiter needs csv or tsv, {misread}")


def as_typed(argument: str) -> str:
    """In an ASCII locale, Python hands over UTF-8 arguments as escaped bytes."""
    try:
        return argument.encode("utf-8", "surrogateescape").decode("utf-8")
    except UnicodeError:
        raise click.UsageError(f"{argument!r} is not valid UTF-8") from None


def model_option(command: Command) -> Command:
    """Adds `model`: a folder's path, or None for the bundled model."""
    return click.option(
        "--model",
        type=click.Path(file_okay=False),
        metavar="DIR",
        envvar="SHORTEN_MODEL",
        show_envvar=True,
        help="A model folder made by shorten-train, in place of the bundled model.",
    )(command)


def _check_delimiter(
    context: click.Context, parameter: click.Parameter, typed: str | None
) -> str | None:
    if typed is None:
        return None
    delimiter = as_typed(typed).replace("\\t", "\t")
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise click.BadParameter("it must be one character, and not a quote or a line end")
    return delimiter


def _check_encoding(context: click.Context, parameter: click.Parameter, name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)  # unlike codecs.lookup, refuses base64 and the like
    except LookupError:
        raise click.BadParameter(f"{name!r} is not a text encoding that Python knows") from None
    return name
