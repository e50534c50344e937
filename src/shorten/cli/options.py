"""Options that several commands share."""

import io
import os
import re
from collections.abc import Callable, Iterable
from typing import TypeVar

import click

from shorten.batch.formats import FORMATS, format_of
from shorten.batch.lines import display_name
from shorten.batch.pieces import ARTICLES, DEFAULT_FIELD, InputOptions

Command = TypeVar("Command", bound=Callable[..., object])

_FILE_SUFFIX = r"\.[A-Za-z0-9]{1,8}\Z"


class _InputFile(click.Path):
    def convert(
        self,
        value: str | os.PathLike[str],
        param: click.Parameter | None,
        ctx: click.Context | None,
    ) -> str | bytes | os.PathLike[str]:
        name = os.fspath(value)
        if not os.path.lexists(name) and _reads_as_text(name):
            program = ctx.command_path if ctx else "shorten"
            self.fail(f"no such file; text is piped in: echo '文…' | {program} -", param, ctx)
        return super().convert(value, param, ctx)


def _reads_as_text(name: str) -> bool:
    is_path = "/" in name and "。" not in name
    return not (name.isascii() or is_path or re.search(_FILE_SUFFIX, name))


INPUT_FILE = _InputFile(exists=True, dir_okay=False, allow_dash=True)


def parse_ratio(
    context: click.Context, parameter: click.Parameter, typed: str | None
) -> float | None:
    """`Settings` checks the range, but cannot see that a percentage was typed."""
    if typed is None:
        return None
    digits = typed.rstrip("%％ ")
    try:
        number = float(digits)
    except ValueError:
        raise click.BadParameter(f"{typed!r} is not a valid float") from None
    if digits != typed.rstrip() or 2 <= number <= 100:
        hint = f"; for {number:g}% write {number / 100:g}" if 0 < number <= 100 else ""
        raise click.BadParameter(f"ratio must be above 0 and at most 1, not {typed}{hint}")
    return number


def stacked(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """One decorator for several options, which --help lists in this order."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def input_options(command: Command) -> Command:
    """Adds the options for reading, which `check_input_options` checks."""
    return stacked(
        click.option(
            "--format",
            type=click.Choice(list(FORMATS)),
            help="Input format.  [default: by the name's suffix, compressed or not; else text]",
        ),
        click.option(
            "--field",
            "fields",
            multiple=True,
            metavar="NAME",
            callback=distinct_names,
            help="The field that holds the article, such as body or article.body, or a table's"
            " column, by header or by number from 1. May be repeated. "
            f" [default: {DEFAULT_FIELD}]",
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
        for option, names in (
            ("--field", options.fields),
            ("--output-field", options.output_fields),
            ("--query-field", options.side_field),
        ):
            if names and not FORMATS[format].has_fields:
                raise click.UsageError(f"{option} needs jsonl, csv, tsv or parquet, {misread}")
        if options.delimiter is not None and format not in ("csv", "tsv"):
            raise click.UsageError(f"--delimiter needs csv or tsv, {misread}")


def distinct_names(
    context: click.Context, parameter: click.Parameter, names: tuple[str, ...]
) -> tuple[str, ...]:
    for name in names:
        if names.count(name) > 1:
            raise click.BadParameter(f"{name!r} is given twice")
    return tuple(map(as_typed, names))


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
