"""The small reader that ships: its training, and its weights as the package stores them."""

import random
from collections.abc import Callable, Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from shorten.text.network import Weights
from shorten.training.scorer.batches import Batch, Example, Vocabulary
from shorten.training.scorer.fitting import fit, loss_of
from shorten.training.scorer.reader import Reader

FEATURES, WIDTH = 40_000, 64
_BATCH_SENTENCES = 96


class Student:
    def __init__(self, vocabulary: Vocabulary, width: int = WIDTH) -> None:
        self.vocabulary = vocabulary
        self.reader = Reader(len(vocabulary.keys), width)

    def start_from(self, vectors: dict[int, NDArray[np.float32]]) -> None:
        """Begin the embeddings of these feature keys at the main components of their vectors."""
        table = self.reader.embeddings.weight.data
        rows = self.vocabulary.rows(np.array(list(vectors), np.int32))
        known = torch.from_numpy(np.stack(list(vectors.values())))[rows > 0]
        left, sizes, _ = torch.pca_lowrank(known, q=table.shape[1])
        components = left * sizes.sqrt()
        table[rows[rows > 0]] = 0.25 * components / components.std()

    def learn(
        self, examples: Sequence[Example], epochs: int, checkpoint: Callable[[], None]
    ) -> None:
        batches = self._batches(random.Random(0).sample(examples, len(examples)))
        layers = [x for name, x in self.reader.named_parameters() if "embeddings" not in name]
        groups = [
            {"params": layers, "lr": 3e-3, "weight_decay": 0.05},
            {"params": [self.reader.embeddings.weight], "lr": 4e-3, "weight_decay": 0.05},
        ]
        self.reader.train()
        fit(groups, batches, epochs, lambda x: loss_of(self.reader(x), x.targets), checkpoint)

    def predict(self, examples: Sequence[Example]) -> NDArray[np.float32]:
        self.reader.eval()
        with torch.no_grad():
            return torch.cat([self.reader(batch) for batch in self._batches(examples)]).numpy()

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

    def _batches(self, examples: Sequence[Example]) -> list[Batch]:
        starts = range(0, len(examples), _BATCH_SENTENCES)
        return [Batch(examples[at : at + _BATCH_SENTENCES], self.vocabulary) for at in starts]
