"""Rebuild the scorer, a step at a time: python -m shorten.training.scorer DATA LABELS STEP."""

import random
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
import torch
from numpy.typing import NDArray

from shorten.cuts.padding import PADDING_TABLE
from shorten.cuts.propose import Proposer
from shorten.model.folder import Model
from shorten.scoring.constants import Factors, bundled_constants, save_constants
from shorten.scoring.outputs import Output
from shorten.settings import Settings
from shorten.text.network import WEIGHTS_FOLDER
from shorten.training.scorer import distilling, student, teacher
from shorten.training.scorer.ablation import ablation_table
from shorten.training.scorer.batches import Example, Vocabulary
from shorten.training.scorer.calibration import calibrate
from shorten.training.scorer.factors import LIMITS, Trial, fit_factors
from shorten.training.scorer.fitting import fit, loss_of
from shorten.training.scorer.labels import Passage, is_held_out, read_passages
from shorten.training.scorer.mining import coverage, mine_padding
from shorten.training.scorer.targets import examples_of
from shorten.training.weights.sources import Sources

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_adapter = click.option("--adapter", type=click.Path(path_type=Path), default=teacher.ADAPTER)
_base = click.option("--base", default=teacher.BASE, help="The encoder's hub name, or its folder.")
_work = click.option("--work", type=click.Path(path_type=Path), default=Path("build/student"))
_ASSISTANT, _STUDENT = "assistant.safetensors", "student.safetensors"
_EPOCHS_OF_LABELS = 2
_BATCH_CHARS = 1500


class Data(NamedTuple):
    sources: Sources
    training: list[Passage]
    held_out: list[Passage]


@click.group()
@click.argument("data", type=_FOLDER)
@click.argument("labels", type=_FOLDER)
@click.pass_context
def main(context: click.Context, data: Path, labels: Path) -> None:
    torch.manual_seed(0)
    sources = Sources(data)
    passages = read_passages(sources, labels)
    training = [each for each in passages if not is_held_out(each.id)]
    context.obj = Data(sources, training, [each for each in passages if is_held_out(each.id)])


@main.command()
@click.pass_obj
def padding(data: Data) -> None:
    """Mine the table of padding from the editors' cuts."""
    PADDING_TABLE.write_text(mine_padding(data.training), encoding="utf-8")
    unseen = [each for each in data.held_out if each.id in data.sources.articles]
    share = coverage(unseen, Proposer())
    click.echo(f"the cuts on offer cover {share:.1%} of what editors delete in unseen articles")


@main.command("teacher")
@_adapter
@_base
@click.option("--epochs", default=3)
@click.option("--rate", default=6e-4)
@click.option(
    "--resume", is_flag=True, help="Go on from the adapter, which is also the checkpoint."
)
@click.option("--share", default=1.0, help="Of the runs that have no verdict, use only so many.")
@click.pass_obj
def train_teacher(
    data: Data, adapter: Path, base: str, epochs: int, rate: float, resume: bool, share: float
) -> None:
    """Fine-tune the teacher on the labels."""
    chance = random.Random(f"{rate} {share}")
    runs = [
        run
        for run in _runs(data.training)
        if chance.random() < share
        or not all(np.isnan(x.targets[:, Output.RISK]).all() for x in run)
    ]
    if resume:
        model = teacher.Teacher.load(adapter, base)
    else:
        examples = (each for run in runs for each in run)
        model = teacher.Teacher(Vocabulary.commonest(examples, teacher.FEATURES), base)

    def loss(some: list[teacher.Run]) -> torch.Tensor:
        states, batch = model(some)
        return loss_of(states.logits, batch.targets)

    groups = [{"params": list(model.train().trained().values()), "lr": rate}]
    fit(groups, teacher.batches_of(runs, _BATCH_CHARS), epochs, loss, lambda: model.save(adapter))

    def predict(passages: list[Passage]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        with torch.no_grad():
            results = [model(each) for each in teacher.batches_of(_runs(passages), _BATCH_CHARS)]
        targets = torch.cat([batch.targets for _, batch in results])
        return torch.cat([states.logits for states, _ in results]).numpy(), targets.numpy()

    click.echo(calibrate(model.eval().reader, predict, data.held_out))
    model.save(adapter)


@main.command("assistant")
@_adapter
@_base
@click.option("--sentences", default=70_000)
@click.option("--epochs", default=9)
@_work
@click.pass_obj
def train_assistant(
    data: Data, adapter: Path, base: str, sentences: int, epochs: int, work: Path
) -> None:
    """Distil the teacher into a network that is fast enough to label the whole corpus."""
    model = teacher.Teacher.load(adapter, base).freeze()
    examples = _lessons(data, model, sentences, adapter, work) + _flat(data.training)
    pupil = student.Student(Vocabulary.commonest(examples, student.FEATURES), student.ASSISTANT)
    _train(pupil, data, examples, epochs, work / _ASSISTANT)


@main.command("student")
@click.option("--sentences", default=330_000)
@click.option("--epochs", default=9)
@_work
@click.pass_obj
def train_student(data: Data, sentences: int, epochs: int, work: Path) -> None:
    """Distil the assistant into the network that ships."""
    model = student.Student.load(work / _ASSISTANT, student.ASSISTANT)
    examples = _lessons(data, model.teach, sentences, work / _ASSISTANT, work)
    pupil = student.Student(Vocabulary.commonest(examples, student.FEATURES), student.SHIPPED)
    _train(pupil, data, examples, epochs, work / _STUDENT)
    # The labels come last and briefly, or it would learn them by heart.
    mixed = examples[: len(examples) // 3] + _flat(data.training)
    _train(pupil, data, mixed, _EPOCHS_OF_LABELS, work / _STUDENT)
    np.savez(WEIGHTS_FOLDER / "reader.npz", allow_pickle=False, **pupil.weights())


def _lessons(
    data: Data, teach: distilling.Teach, sentences: int, weights: Path, work: Path
) -> list[Example]:
    """They are kept in `work`, under the digest of the weights that gave them."""
    texts = distilling.unlabelled_texts(data.sources, data.training)
    folder = work / sha256(weights.read_bytes()).hexdigest()[:12]
    return distilling.lessons(teach, texts, sentences, folder)


def _train(
    pupil: student.Student, data: Data, examples: list[Example], epochs: int, path: Path
) -> None:
    """Train it, calibrate it and save it. `path` is also the checkpoint."""
    pupil.learn(examples, epochs, lambda: pupil.save(path))

    def predict(passages: list[Passage]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        held = _flat(passages)
        return pupil.predict(held), np.concatenate([each.targets for each in held])

    click.echo(calibrate(pupil.reader, predict, data.held_out))
    pupil.save(path)


@main.command()
@click.pass_obj
def factors(data: Data) -> None:
    """Fit the factors of the score, and show what each limit on risk and each guard does."""
    judged = [x for x in data.held_out if any(each.verdicts for each in x.sentences.values())]
    trial = Trial(judged, Model())
    fitted = fit_factors(trial, Factors(**bundled_constants()["default"]))
    save_constants("default", fitted._asdict())
    click.echo(fitted)
    news = Trial([each for each in judged if each.id.startswith("wikinews")], Model())
    for limit in LIMITS:
        usual, half = (news.outcome(Settings(ratio=x, max_risk=limit), fitted) for x in (0.65, 0.5))
        figures = ", ".join(f"{name} {value:.1f}" for name, value in usual._asdict().items())
        click.echo(f"--max-risk {limit}: {figures}; kept at ratio 0.5 {half.kept:.1f}")
    click.echo(ablation_table(judged))


def _runs(passages: Iterable[Passage]) -> list[teacher.Run]:
    return [run for examples in examples_of(passages) for run in teacher.runs_of(examples)]


def _flat(passages: Iterable[Passage]) -> list[Example]:
    return [each for examples in examples_of(passages) for each in examples]


if __name__ == "__main__":
    main()
