"""The `shorten` command."""

import gc
import os
import sys
from contextlib import closing
from pathlib import Path
from typing import Any, cast

import click

from shorten.batch import pipeline
from shorten.batch.archives import compression_by_name
from shorten.batch.formats import format_of
from shorten.batch.job import Job, View
from shorten.batch.lines import STDIN, read_lines
from shorten.batch.pieces import SPAN_FIELDS, InputOptions
from shorten.batch.plan import BadPlan, Target, plan_folder, plan_one_output, stored_bytes
from shorten.batch.views import BRACKETS, COLOUR
from shorten.batch.writing import STDOUT
from shorten.cli.options import (
    INPUT_FILE,
    as_typed,
    check_input_options,
    input_options,
    model_option,
)
from shorten.cli.report import Report
from shorten.cli.running import with_exit_codes
from shorten.cli.shorten_options import method_options, output_options, run_options
from shorten.model.checking import BUNDLED_MODEL, start_checking
from shorten.settings import Settings
from shorten.version import VERSION

OVER_BUDGET_STATUS = 3

_EPILOG = """\b
Examples:
  shorten --ratio 0.5 articles.txt
  shorten --total-chars 120 articles.txt
  shorten --query-field question --ratio 0.3 passages.jsonl
  shorten --diff --keep-file names.txt articles.txt
  shorten --max-chars 26 --strict talk.srt -o short.srt
  shorten --field 本文 articles.csv -o short.csv
  shorten -j 0 --field body dump.jsonl.gz -o short.jsonl.zst
  shorten --encoding cp932 --out-dir short --skip-existing news/*.txt

\b
Shell completion (for zsh, write zsh_source):
  eval "$(_SHORTEN_COMPLETE=bash_source shorten)"

Exit status: 0 done, 1 bad input or a failure, 2 bad usage, 3 over budget with --strict.
"""


@click.command(
    "shorten",
    epilog=_EPILOG,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.argument("files", nargs=-1, type=INPUT_FILE, metavar="[FILE]...")
@method_options
@model_option
@input_options
@output_options
@run_options
@click.version_option(VERSION, message="shorten %(version)s")
@with_exit_codes
def main(files: tuple[str, ...], **given: Any) -> None:
    """Shorten Japanese sentences by deleting spans, never by rewriting.

    Reads each FILE, or stdin, as text, JSON Lines, CSV, TSV, SRT, WebVTT or Parquet, plain or
    compressed (gz, bz2, xz, zst), and writes the same format in UTF-8. An article that cannot be
    cut safely stays over its budget, and a line on stderr says how many did.
    """
    inputs = files or (STDIN,)
    options = InputOptions(**{name: given[name] for name in InputOptions._fields if name in given})
    check_input_options(inputs, options)
    if given["scheduler"] is not None and given["jobs"] != 1:
        raise click.UsageError("-j and --scheduler cannot be used together")
    view = _view(given, inputs, options)
    targets = _targets(given, inputs)
    settings = _settings(given)

    to_terminal = given["out_dir"] is None and given["output"] == STDOUT and os.isatty(1)
    in_colour = to_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    marks = COLOUR if in_colour else BRACKETS
    job = Job(view, marks, given["on_error"] == "keep", lists_misses=given["strict"])
    _check_parquet(targets, options, job, to_terminal)
    placement = pipeline.Placement(given["jobs"], given["scheduler"], given["model"])

    start_checking(Path(given["model"] or BUNDLED_MODEL))
    # Nothing here multiplies matrices, and numpy's threads would only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The work makes many small objects but no cycles, so collecting often would be wasted.
    gc.set_threshold(100_000)
    from shorten.shortener import Shortener

    shortener = Shortener.from_settings(settings, given["model"])
    gc.freeze()  # spares the exit a collection of everything imported, a tenth of a short run
    if given["out_dir"] is not None:
        os.makedirs(given["out_dir"], exist_ok=True)
    report = Report(
        total_bytes=stored_bytes(targets),
        quiet=given["quiet"],
        strict=given["strict"],
        writes_to_terminal=to_terminal,
    )
    if given["skip_existing"] and (skipped := len(inputs) - len(targets)):
        report.warn(f"skipping {skipped:,} of {len(inputs):,} inputs, whose outputs are up to date")
    with closing(report):
        pipeline.run(targets, options, job, shortener, placement, report)
    report.conclude(given["stats"], settings.has_only_article_ceiling, job.keeps_format)
    if given["strict"] and report.counts["over_budget"]:
        sys.exit(OVER_BUDGET_STATUS)


def _view(given: dict[str, Any], inputs: tuple[str, ...], options: InputOptions) -> View:
    views = [name for name in ("diff", "explain", "spans", "pairs") if given[name]]
    if len(views) > 1:
        raise click.UsageError(f"--{views[0]} and --{views[1]} cannot be used together")
    if given["spans"] and any(format_of(x, options) not in ("jsonl", "parquet") for x in inputs):
        raise click.UsageError(
            "--spans needs JSON Lines or Parquet: --format jsonl, or a .jsonl name."
            " --pairs gives offsets for any format"
        )
    view = cast(View, views[0]) if views else "text"
    if options.output_fields:
        _check_output_fields(options, view)
    return view


def _check_output_fields(options: InputOptions, view: View) -> None:
    if len(options.output_fields) != len(options.field_names):
        raise click.UsageError("give one --output-field for each --field, in the same order")
    if view in ("explain", "pairs"):
        raise click.UsageError(f"--{view} and --output-field cannot be used together")
    for name in options.output_fields:
        if view == "spans" and name in SPAN_FIELDS:
            raise click.UsageError(f"--spans writes {name!r}; give --output-field another name")


def _check_parquet(
    targets: list[Target], options: InputOptions, job: Job, to_terminal: bool
) -> None:
    """No format is converted, and a name must not say that one was."""
    for output, inputs in targets:
        kinds = {pipeline.writes_parquet(path, options, job) for path in inputs}
        named = format_of(output, InputOptions())
        if len(kinds) > 1:
            raise click.UsageError(
                "Parquet and other formats cannot share an output; use --out-dir"
            )
        if kinds == {False}:
            if named == "parquet":
                raise click.UsageError(f"the output is not Parquet, so it cannot be named {output}")
        elif to_terminal:
            raise click.UsageError("Parquet is binary: write it with -o, or look with --diff")
        elif named not in ("parquet", "text") or compression_by_name(output):
            raise click.UsageError(f"the output is Parquet, so it cannot be named {output}")


def _targets(given: dict[str, Any], inputs: tuple[str, ...]) -> list[Target]:
    try:
        if given["out_dir"] is None:
            if given["skip_existing"]:
                raise BadPlan("--skip-existing needs --out-dir")
            return plan_one_output(inputs, given["output"])
        if given["output"] != STDOUT:
            raise BadPlan("-o and --out-dir cannot be used together")
        suffix = ".jsonl" if given["pairs"] else ""
        return plan_folder(inputs, given["out_dir"], given["skip_existing"], suffix)
    except BadPlan as error:
        raise click.UsageError(str(error)) from None


def _settings(given: dict[str, Any]) -> Settings:
    if given["query"] is not None and given["side_field"] is not None:
        raise click.UsageError("--query and --query-field cannot be used together")
    listed = [line.strip() for path in given["keep_file"] for _, line in read_lines(path)]
    try:
        return Settings(
            unit=given["unit"],
            ratio=given["ratio"],
            max_chars=given["max_chars"],
            min_chars=given["min_chars"],
            classic=given["classic"],
            per=given["per"],
            max_risk=given["max_risk"],
            cut_quotes=given["cut_quotes"],
            total_chars=given["total_chars"],
            drop_sentences=given["drop_sentences"] or given["side_field"] is not None,
            query=given["query"],
            explain=given["explain"],
            alpha=given["alpha"],
            keep=tuple(filter(None, [*map(as_typed, given["keep"]), *listed])),
            keep_regex=tuple(map(as_typed, given["keep_regex"])),
        )
    except ValueError as error:
        raise click.UsageError(str(error)) from None
