"""The readers that learn from another network, and the weights as the package stores them."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.functional import mse_loss

from shorten.text.network import Weights
from shorten.training.scorer.batches import Batch, Example, Vocabulary
from shorten.training.scorer.fitting import fit, loss_of
from shorten.training.scorer.reader import Reader, States

FEATURES = 40_000
_BATCH_SENTENCES = 96


class Recipe(NamedTuple):
    width: int
    drops_out: bool
    weight_of_hints: float


# The teacher is slow, and labels too little text for a narrow network. The assistant is fast
# enough to label all of it, so the network that ships needs no dropout, and few hints.
ASSISTANT = Recipe(width=64, drops_out=True, weight_of_hints=3.0)
SHIPPED = Recipe(width=32, drops_out=False, weight_of_hints=0.3)  # `scoring.reader`'s width


class Student:
    def __init__(self, vocabulary: Vocabulary, recipe: Recipe) -> None:
        self.vocabulary, self._recipe = vocabulary, recipe
        self.reader = Reader(len(vocabulary.keys), recipe.width, recipe.drops_out)

    def save(self, path: Path) -> None:
        save_file(self.reader.state_dict() | {"keys": torch.from_numpy(self.vocabulary.keys)}, path)

    @classmethod
    def load(cls, path: Path, recipe: Recipe) -> "Student":
        tensors = load_file(path)
        student = cls(Vocabulary(tensors.pop("keys").numpy()), recipe)
        student.reader.load_state_dict(tensors)
        return student

    def teach(self, runs: Sequence[Sequence[Example]]) -> tuple[States, Batch]:
        """What it makes of some runs of sentences, in the form that the teacher gives."""
        batch = Batch([each for run in runs for each in run], self.vocabulary)
        with torch.no_grad():
            return self.reader.eval().read(batch), batch

    def learn(
        self, examples: Sequence[Example], epochs: int, checkpoint: Callable[[], None]
    ) -> None:
        """From every example's targets, and from the hints of those that have them."""
        shuffled = random.Random(0).sample(examples, len(examples))
        hinted = _in_batches([each for each in shuffled if each.hints])
        groups = hinted + _in_batches([each for each in shuffled if not each.hints])
        widths = self._recipe.width, self._recipe.width, self.reader.output.in_features
        imitation = _Imitation(widths, hinted[0] if hinted else [])

        def loss(step: tuple[Batch, Sequence[Example]]) -> Tensor:
            batch, some = step
            states = self.reader.read(batch)
            imitating = self._recipe.weight_of_hints * imitation.loss(states, some)
            return loss_of(states.logits, batch.targets) + imitating

        layers = [x for name, x in self.reader.named_parameters() if "embeddings" not in name]
        rates = [
            {"params": [*layers, *imitation.parameters()], "lr": 4e-3, "weight_decay": 0.05},
            {"params": [self.reader.embeddings.weight], "lr": 7e-3, "weight_decay": 0.05},
        ]
        self.reader.train()
        fit(rates, [(Batch(x, self.vocabulary), x) for x in groups], epochs, loss, checkpoint)

    def predict(self, examples: Sequence[Example]) -> NDArray[np.float32]:
        self.reader.eval()
        batches = (Batch(each, self.vocabulary) for each in _in_batches(examples))
        with torch.no_grad():
            return torch.cat([self.reader(batch) for batch in batches]).numpy()

    def weights(self) -> Weights:
        """Embeddings in 8 bits, and the layers in 16."""
        arrays = {name: each.numpy() for name, each in self.reader.state_dict().items()}
        embeddings = arrays.pop("embeddings.weight")
        step = np.abs(embeddings).max() / 127
        return {name: each.astype(np.float16) for name, each in arrays.items()} | {
            "keys": self.vocabulary.keys,
            "embeddings": np.round(embeddings / step).astype(np.int8),
            "step": np.array(step, np.float32),
        }


class _Imitation(nn.Module):
    """Maps the student's states to the teacher's, which say far more than its outputs do."""

    def __init__(self, widths: Sequence[int], sample: Sequence[Example]) -> None:
        super().__init__()
        hints = _hints(sample)
        self._spreads = [(each.mean(0), each.var(0).mean().sqrt()) for each in hints]
        self.maps = nn.ModuleList(
            nn.Linear(width, each.shape[1]) for width, each in zip(widths, hints, strict=False)
        )

    def loss(self, states: States, examples: Sequence[Example]) -> Tensor | float:
        levels = zip(_hints(examples), states, self.maps, self._spreads, strict=False)
        return sum(
            mse_loss(mapping(state), (hint - mean) / spread)
            for hint, state, mapping, (mean, spread) in levels
        )


def _hints(examples: Sequence[Example]) -> list[Tensor]:
    levels = zip(*(each.hints for each in examples), strict=True)
    return [torch.from_numpy(np.concatenate(level)).float() for level in levels]


def _in_batches(examples: Sequence[Example]) -> list[Sequence[Example]]:
    starts = range(0, len(examples), _BATCH_SENTENCES)
    return [examples[at : at + _BATCH_SENTENCES] for at in starts]
