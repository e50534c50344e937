"""The `shorten-train` command."""

from pathlib import Path

import click

from shorten.batch.pieces import Article, Format, InputOptions
from shorten.batch.reading import read_articles
from shorten.cli.options import INPUT_FILE, check_input_options, input_options
from shorten.cli.running import with_exit_codes
from shorten.version import VERSION

EXAMPLES = """\b
Examples:
  shorten-train news/*.jsonl.gz -o my-model
  shorten-train --encoding cp932 --article block dump.txt -o my-model
  shorten-train sample.txt --lm characters.binary -o my-model
  shorten --model my-model < articles.txt
"""
ARPA_ADVICE = """\
The model works, but its language model is ARPA text, which is read whole at every start.
For a faster start, build KenLM's build_binary once (it needs a C++ compiler, and no root):
    shorten-train --build-tools
and then run this training command again."""


@with_exit_codes
def _build_tools() -> None:
    from shorten.training.tools import build_tools

    build_tools(lambda message: click.echo(message, err=True))


def _on_build_tools(context: click.Context, parameter: click.Parameter, wanted: bool) -> None:
    if wanted and not context.resilient_parsing:
        _build_tools()
        context.exit()


@click.command("shorten-train", epilog=EXAMPLES)
@click.argument("corpus", nargs=-1, required=True, type=INPUT_FILE, metavar="CORPUS...")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The model folder: new, empty, or a model to replace.",
)
@input_options
@click.option(
    "--min-count",
    type=click.IntRange(min=1),
    metavar="N",
    help="List the substrings that occur at least N times.  [default: by corpus size]",
)
@click.option(
    "--prune",
    type=int,
    nargs=5,
    metavar="0 N N N N",
    help="For orders 1 to 5, drop the n-grams that occur at most this often."
    "  [default: by corpus size]",
)
@click.option(
    "--lm",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Copy this KenLM character model (plain ARPA or binary) in place of estimating one.",
)
@click.option("-q", "--quiet", is_flag=True, help="Print errors only.")
@click.option(
    "--build-tools",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_on_build_tools,
    help="Download and compile KenLM's build_binary, whose models start at once, and exit.",
)
@click.version_option(VERSION, prog_name="shorten-train")
@with_exit_codes
def main(
    corpus: tuple[str, ...],
    output: Path,
    format: Format | None,
    fields: tuple[str, ...],
    delimiter: str | None,
    article: Article | None,
    encoding: str,
    min_count: int | None,
    prune: tuple[int, ...] | None,
    lm: Path | None,
    quiet: bool,
) -> None:
    """Make a model for `shorten --model` from your own articles.

    Each CORPUS is text, JSON Lines, a table, subtitles or Parquet, plain or compressed; - is stdin.
    A failed or interrupted run leaves an existing model whole.
    """
    from shorten.training.options import check_options
    from shorten.training.trainer import train

    try:
        check_options(min_count, prune, lm)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    options = InputOptions(format, fields, article, encoding, delimiter)
    check_input_options(corpus, options)
    articles = read_articles(
        corpus, format=format, field=fields, article=article, encoding=encoding, delimiter=delimiter
    )
    manifest = train(
        articles, output, min_count=min_count, prune=prune, lm=lm, show_progress=not quiet
    )
    if not quiet and manifest.language_model.name.endswith(".arpa"):
        click.echo(ARPA_ADVICE, err=True)
