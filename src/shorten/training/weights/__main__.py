"""Rebuild the package's learned weights: python -m shorten.training.weights DATA LABELS."""

import json
import tempfile
from pathlib import Path
from typing import Any
from zlib import crc32

import click
import numpy as np

from shorten.model.folder import Model
from shorten.search.habits import Habits
from shorten.text.morphemes import Tokenizer
from shorten.text.network import WEIGHTS_FOLDER, Weights, load_weights
from shorten.text.syntax import Parser
from shorten.training.trainer import train
from shorten.training.weights.constants import Trial, fit_constants
from shorten.training.weights.habits import count_habits
from shorten.training.weights.keep import Examples, learn_keep
from shorten.training.weights.sources import Sources
from shorten.training.weights.syntax import (
    boundary_f,
    head_accuracy,
    learn_boundaries,
    learn_heads,
)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("labels", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(data: Path, labels: Path) -> None:
    """Fit the syntax weights, the keep term and the constants, and replace the package's."""
    sources = Sources(data, labels)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        fitted = _fit_syntax(sources)
        _save(fitted, scratch)
        parser = Parser(scratch)

        fitted["habits"] = count_habits(sources.articles.values(), parser)
        _save({"habits": fitted["habits"]}, scratch)
        examples = Examples(parser, Habits(fitted["habits"]))
        constants = _fit_constants(sources, examples, scratch)
        fitted["keep"] = learn_keep(examples, sources.references, sources.graded_cuts)
    _save(fitted, WEIGHTS_FOLDER)
    (WEIGHTS_FOLDER / "constants.json").write_text(json.dumps(constants, indent=2) + "\n")


def _fit_syntax(sources: Sources) -> dict[str, Weights]:
    tokenizer = Tokenizer()
    treebank = sources.treebank("wac-train") + sources.treebank("gsd-dev")
    boundaries = learn_boundaries(treebank)
    heads = learn_heads(treebank + sources.labelled_trees(), tokenizer)
    for name in ("wac-test", "gsd-test"):
        trees = sources.treebank(name)
        click.echo(
            f"{name}: boundary F {boundary_f(trees, boundaries):.2f},"
            f" heads {head_accuracy(trees, heads, tokenizer):.2f}%"
        )
    return {"boundaries": boundaries, "heads": heads}


def _fit_constants(sources: Sources, examples: Examples, scratch: Path) -> dict[str, Any]:
    """Fit on articles that neither the model nor the keep term has seen.

    A sentence of the corpus looks too fluent, and one that the keep term knows too certain.
    """
    training, graded = sources.training_compressions, sources.graded_cuts
    unseen = {each.article_id for each in training if crc32(each.article_id.encode()) % 3 == 0}
    keep = learn_keep(
        examples,
        [each for each in sources.references if each.article_id not in unseen],
        [each for each in graded if each.article_id not in unseen],
    )
    _save({"keep": keep}, scratch)
    train((text for key, text in sources.articles.items() if key not in unseen), scratch / "model")
    trial = Trial(
        [each for each in training if each.article_id in unseen],
        [each for each in graded if each.article_id in unseen],
    )
    return fit_constants(trial, Model(scratch / "model"), scratch, click.echo)


def _save(fitted: dict[str, Weights], folder: Path) -> None:
    for name, weights in fitted.items():
        np.savez_compressed(folder / f"{name}.npz", allow_pickle=False, **weights)
    load_weights.cache_clear()


if __name__ == "__main__":
    main()
