"""The `shorten-eval` command."""

import sys
from pathlib import Path

import click

from shorten.cli.options import INPUT_FILE, model_option, parse_ratio
from shorten.cli.running import with_exit_codes
from shorten.settings import DEFAULT_RATIO, UNITS, Settings, Unit
from shorten.version import VERSION

BELOW_FLOOR = 3

EXAMPLES = """\b
Examples:
  shorten-eval data/eval.jsonl
  shorten-eval gold.jsonl --model my-model --plot curves.png
  shorten-eval gold.jsonl --default-only --ablation
  shorten-eval gold.jsonl --default-only --min-f 80
"""


@click.command(epilog=EXAMPLES, context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("gold", type=INPUT_FILE)
@model_option
@click.option(
    "--ratio",
    callback=parse_ratio,
    metavar="R",
    default=str(DEFAULT_RATIO),
    show_default=True,
    help="Ceiling on each sentence's length, above 0 and at most 1.",
)
@click.option(
    "--unit",
    type=click.Choice(UNITS),
    default=Settings.unit,
    show_default=True,
    help="The default method's unit for --default-only, --ablation and --min-f.",
)
@click.option("--default-only", is_flag=True, help="Leave out the paper's methods and baselines.")
@click.option("--ablation", is_flag=True, help="Switch off each term of the default score in turn.")
@click.option(
    "--min-f",
    type=float,
    metavar="F",
    help=f"Exit with status {BELOW_FLOOR} if the default method's F, in percent, is below this.",
)
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Draw precision against recall for the bunsetsu unit (.png, .svg, .pdf)."
    " Needs matplotlib.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of the table.")
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    show_default=True,
    help="Seed of the random baseline and the bootstrap.",
)
@click.version_option(VERSION, prog_name="shorten-eval")
@with_exit_codes
def main(
    gold: str,
    model: str | None,
    ratio: float,
    unit: Unit,
    default_only: bool,
    ablation: bool,
    min_f: float | None,
    plot: Path | None,
    as_json: bool,
    seed: int,
) -> None:
    """Compare the methods with reference compressions, by character precision and recall.

    GOLD is JSON Lines, plain or compressed, or - for stdin. Each record has "sentence" and
    "references", a list of deletions of it. "text", the article around it, is optional.
    """
    _check_numbers(ratio, min_f)

    from tqdm import tqdm

    from shorten.evaluation import curves, methods
    from shorten.evaluation.experiment import Experiment
    from shorten.evaluation.gold import read_gold
    from shorten.evaluation.report import Report
    from shorten.model.folder import Model

    if plot:
        curves.check_can_draw(plot)
    experiment = Experiment(read_gold(gold), Model(model), seed)
    default = methods.default_method(unit, ratio)
    compared = [default] if default_only else methods.table_methods(ratio)
    bar = tqdm(compared, unit="method", leave=False, delay=1, disable=None)
    rows = [experiment.row(method) for method in bar]
    base = rows[compared.index(default)]
    plotted = [methods.default_method("bunsetsu", ratio)] if default_only else compared
    report = Report(
        experiment.signature(default),
        len(experiment.examples),
        experiment.gold_length,
        rows,
        [experiment.row(each, base) for each in methods.ablations(default) if ablation],
        {m.name: experiment.curve(m) for m in plotted if plot and m.settings.unit == "bunsetsu"},
    )
    click.echo(report.as_json() if as_json else report.as_text())
    if plot:
        curves.draw(report.curves, report.sentences, plot)
    if min_f is not None and base.scores.f.value < min_f:
        click.echo(f"F is {base.scores.f.value:.3f}, below --min-f {min_f:g}", err=True)
        sys.exit(BELOW_FLOOR)


def _check_numbers(ratio: float, min_f: float | None) -> None:
    try:
        Settings(ratio=ratio)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    # F is a percentage, so a floor of 0.82 is a slip that could never fail.
    if min_f is not None and not 1 < min_f <= 100:
        raise click.UsageError(f"min-f is a percentage, above 1 and at most 100, not {min_f:g}")
