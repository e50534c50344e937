"""Options that several commands share."""

import io
from collections.abc import Callable
from typing import TypeVar

import click

from shorten.batch.reading import ARTICLES, FORMATS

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
    """Adds `format`, `field`, `article` and `encoding`, as `read_articles` takes them."""
    return stacked(
        click.option(
            "--format",
            type=click.Choice(FORMATS),
            help="Input format.  [default: jsonl for a .jsonl name, compressed or not; else text]",
        ),
        click.option(
            "--field",
            default="text",
            show_default=True,
            metavar="NAME",
            help="The JSON field that holds the article.",
        ),
        click.option(
            "--article",
            type=click.Choice(ARTICLES),
            default="line",
            show_default=True,
            help="What one article is in text input; a block is the lines between blank lines."
            " A JSON record is always one article.",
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


def _check_encoding(context: click.Context, parameter: click.Parameter, name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)  # unlike codecs.lookup, refuses base64 and the like
    except LookupError:
        raise click.BadParameter(f"{name!r} is not a text encoding that Python knows") from None
    return name
