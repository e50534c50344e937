"""The small reader that ships: its training, and its weights as the package stores them."""

import random
from collections.abc import Callable, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import mse_loss

from shorten.text.network import Weights
from shorten.training.scorer.batches import Batch, Example, Vocabulary
from shorten.training.scorer.fitting import fit, loss_of
from shorten.training.scorer.reader import Reader, States

FEATURES, WIDTH = 40_000, 64  # the compiled reader is built for this width
_BATCH_SENTENCES = 96
_WEIGHT_OF_HINTS = 3.0


class Student:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.reader = Reader(len(vocabulary.keys), WIDTH)

    def learn(
        self, examples: Sequence[Example], epochs: int, checkpoint: Callable[[], None]
    ) -> None:
        """From every example's targets, and from the hints of those that have them."""
        shuffled = random.Random(0).sample(examples, len(examples))
        hinted = _in_batches([each for each in shuffled if each.hints])
        groups = hinted + _in_batches([each for each in shuffled if not each.hints])
        imitation = _Imitation(self.reader.output.in_features, hinted[0] if hinted else [])

        def loss(step: tuple[Batch, Sequence[Example]]) -> Tensor:
            batch, some = step
            states = self.reader.read(batch)
            return loss_of(states.logits, batch.targets) + imitation.loss(states, some)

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
        """Embeddings in 8 bits with a scale for each, and the layers in 16."""
        arrays = {name: each.numpy() for name, each in self.reader.state_dict().items()}
        embeddings = arrays.pop("embeddings.weight")
        scales = np.abs(embeddings).max(axis=1) / 127
        return {name: each.astype(np.float16) for name, each in arrays.items()} | {
            "keys": self.vocabulary.keys,
            "embeddings": np.round(embeddings / scales[:, None]).astype(np.int8),
            "scales": scales,
        }


class _Imitation(nn.Module):
    """Maps the student's states to the teacher's, which say far more than its outputs do."""

    def __init__(self, width: int, sample: Sequence[Example]) -> None:
        super().__init__()
        hints = _hints(sample)
        self._spreads = [(each.mean(0), each.var(0).mean().sqrt()) for each in hints]
        self.maps = nn.ModuleList(nn.Linear(width, each.shape[1]) for each in hints)

    def loss(self, states: States, examples: Sequence[Example]) -> Tensor | float:
        levels = zip(_hints(examples), states, self.maps, self._spreads, strict=False)
        return _WEIGHT_OF_HINTS * sum(
            mse_loss(mapping(state), (hint - mean) / spread)
            for hint, state, mapping, (mean, spread) in levels
        )


def _hints(examples: Sequence[Example]) -> list[Tensor]:
    levels = zip(*(each.hints for each in examples), strict=True)
    return [torch.from_numpy(np.concatenate(level)).float() for level in levels]


def _in_batches(examples: Sequence[Example]) -> list[Sequence[Example]]:
    starts = range(0, len(examples), _BATCH_SENTENCES)
    return [examples[at : at + _BATCH_SENTENCES] for at in starts]
