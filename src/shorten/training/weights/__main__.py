"""Rebuild the small networks and the paper's `a`, as `make model` does."""

import tempfile
from pathlib import Path
from zlib import crc32

import click
import numpy as np

from shorten.model.folder import Model
from shorten.scoring.constants import save_constants
from shorten.text.morphemes import Tokenizer
from shorten.text.network import WEIGHTS_FOLDER, Weights
from shorten.training.trainer import train
from shorten.training.weights.classic import fit_alphas
from shorten.training.weights.sources import Sources
from shorten.training.weights.syntax import (
    boundary_f,
    head_accuracy,
    learn_boundaries,
    learn_heads,
)
from shorten.training.weights.worth import is_for_measuring, learn_answers, learn_headlines


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("labels", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(data: Path, labels: Path) -> None:
    """Fit them, and replace the package's."""
    sources = Sources(data)
    _fit_syntax(sources, labels)
    table = Model().table
    _save("headlines", learn_headlines(sources.headlined(), table))
    taught = [each for each in sources.questions() if not is_for_measuring(each)]
    _save("answers", learn_answers(taught, table))
    references = [
        each for each in sources.training_compressions if crc32(each.article_id.encode()) % 3 == 0
    ]
    unseen = {each.article_id for each in references}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name) / "model"
        train((text for key, text in sources.corpus.items() if key not in unseen), folder)
        save_constants("classic", fit_alphas(references, Model(folder), click.echo))


def _fit_syntax(sources: Sources, labels: Path) -> None:
    tokenizer = Tokenizer()
    treebank = sources.treebank("wac-train") + sources.treebank("gsd-dev")
    boundaries = learn_boundaries(treebank)
    heads = learn_heads(treebank + sources.labelled_trees(labels), tokenizer)
    for name in ("wac-test", "gsd-test"):
        trees = sources.treebank(name)
        click.echo(
            f"{name}: boundary F {boundary_f(trees, boundaries):.2f},"
            f" heads {head_accuracy(trees, heads, tokenizer):.2f}%"
        )
    _save("boundaries", boundaries)
    _save("heads", heads)


def _save(name: str, weights: Weights) -> None:
    np.savez_compressed(WEIGHTS_FOLDER / f"{name}.npz", allow_pickle=False, **weights)


if __name__ == "__main__":
    main()
