"""The options of `shorten`, and their help."""

import click

from shorten.batch.writing import STDOUT
from shorten.cli.options import Command, as_typed, distinct_names, parse_ratio, stacked
from shorten.settings import (
    DEFAULT_MAX_RISK,
    DEFAULT_MIN_CHARS,
    DEFAULT_RATIO,
    PERS,
    UNITS,
)


def _as_typed(context: click.Context, parameter: click.Parameter, text: str | None) -> str | None:
    return text and as_typed(text)


def method_options(command: Command) -> Command:
    return stacked(
        click.option(
            "--ratio",
            callback=parse_ratio,
            metavar="R",
            help="Ceiling on an article's length, as a share of its characters: above 0, at"
            f" most 1. Headlines and short sentences are exempt.  [default: {DEFAULT_RATIO}]",
        ),
        click.option(
            "--per",
            type=click.Choice(PERS),
            help="Whether an article's sentences share the ratio's ceiling, or each has its own. "
            " [default: article; sentence with --classic]",
        ),
        click.option(
            "--max-risk",
            type=float,
            metavar="P",
            help="Take no cut whose estimated chance of making its sentence false or ungrammatical"
            f" is above P, even if the text stays over budget.  [default: {DEFAULT_MAX_RISK};"
            " more for a lower ratio or a digest]",
        ),
        click.option(
            "--max-chars",
            type=int,
            metavar="N",
            help="Fixed ceiling on each sentence (not each line), headlines included. Alone it"
            " replaces the ratio; with --ratio the smaller wins.",
        ),
        click.option(
            "--total-chars",
            type=int,
            metavar="N",
            help="Fixed ceiling on a whole article, for a digest. Whole sentences may go. Alone it"
            " replaces the ratio.",
        ),
        click.option(
            "--drop-sentences", is_flag=True, help="Let whole sentences go to meet the ratio."
        ),
        click.option(
            "--query",
            metavar="TEXT",
            callback=_as_typed,
            help="Keep what bears on this question. Implies --drop-sentences.",
        ),
        click.option(
            "--query-field",
            "side_field",
            metavar="NAME",
            callback=_as_typed,
            help="The same, with each record's question in this field or column.",
        ),
        click.option(
            "--min-chars",
            type=int,
            metavar="N",
            help="The ratio leaves alone a sentence of at most N characters. "
            f" [default: {DEFAULT_MIN_CHARS}; 0 with --classic]",
        ),
        click.option(
            "--unit",
            type=click.Choice(UNITS),
            default="morpheme",
            show_default=True,
            help="The finest cut. Whole phrases can go in every unit, except with --classic.",
        ),
        click.option(
            "--cut-quotes",
            is_flag=True,
            help="Allow cuts inside a direct quotation. They are not marked.",
        ),
        click.option(
            "--classic",
            is_flag=True,
            help="Exactly the paper's method, with no guards. It can change the meaning and break"
            " the grammar.",
        ),
        click.option(
            "--alpha",
            type=float,
            metavar="A",
            help="The paper's a: how much the tf*idf or ridf weight counts against perplexity. "
            " [default: fitted for each unit]",
        ),
        click.option(
            "--keep", multiple=True, metavar="TEXT", help="Never cut TEXT. May be repeated."
        ),
        click.option(
            "--keep-file",
            multiple=True,
            type=click.Path(exists=True, dir_okay=False),
            help="Never cut the terms in this UTF-8 file, one a line. May be repeated.",
        ),
        click.option(
            "--keep-regex",
            multiple=True,
            metavar="PATTERN",
            help="Never cut what this Python regular expression matches. Start it with (?m) for"
            " ^ and $ to match at each line of an article. May be repeated.",
        ),
    )(command)


def output_options(command: Command) -> Command:
    return stacked(
        click.option(
            "--on-error",
            type=click.Choice(["stop", "keep"]),
            default="stop",
            show_default=True,
            help="With keep, a bad JSON record or table row is copied through and counted."
            " Other errors, and input with no good record, always stop the run.",
        ),
        click.option(
            "-o",
            "--output",
            type=click.Path(dir_okay=False, readable=False, allow_dash=True),
            default=STDOUT,
            help="Write to FILE, atomically; it may be the input. A name in .gz, .bz2, .xz or .zst"
            " is compressed.",
        ),
        click.option(
            "--output-field",
            "output_fields",
            multiple=True,
            metavar="NAME",
            callback=distinct_names,
            help="Write the result to this new field or column, and keep the source. Give one for"
            " each --field.",
        ),
        click.option(
            "--out-dir",
            type=click.Path(file_okay=False),
            metavar="DIR",
            help="Write one output for each input, under the same name, each atomically.",
        ),
        click.option(
            "--skip-existing",
            is_flag=True,
            help="With --out-dir, skip inputs whose output is up to date, to resume a run.",
        ),
        click.option(
            "--diff",
            is_flag=True,
            help="Print the source with its deletions marked: in colour on a terminal, as [-...-]"
            " elsewhere or with NO_COLOR.",
        ),
        click.option(
            "--explain",
            is_flag=True,
            help="Print each sentence step by step, with each step's span and score.",
        ),
        click.option(
            "--spans",
            is_flag=True,
            help='With jsonl or parquet, add "deleted" ([start, end) code-point offsets into the'
            ' original field) and "over_budget" (sentences that missed their ceiling).',
        ),
        click.option(
            "--pairs",
            is_flag=True,
            help="Write one JSON line for each sentence: its place, source, shortened text, deleted"
            " offsets and risk.",
        ),
    )(command)


def run_options(command: Command) -> Command:
    return stacked(
        click.option(
            "-j",
            "--jobs",
            type=click.IntRange(min=0),
            default=1,
            metavar="N",
            help="Worker processes; 0 for all cores. The output is the same.  [default: 1]",
        ),
        click.option(
            "--scheduler",
            metavar="ADDRESS",
            help="Run on the workers of this Dask scheduler. Needs the extra shorten[dask].",
        ),
        click.option(
            "--strict",
            is_flag=True,
            help="List each article or sentence that stays over budget, by file and line, and"
            " exit 3 if any does. The output is still written.",
        ),
        click.option("--stats", is_flag=True, help="End with counts and speed, on stderr."),
        click.option("-q", "--quiet", is_flag=True, help="No progress bar, warnings or notes."),
    )(command)
