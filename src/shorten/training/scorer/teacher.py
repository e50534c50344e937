"""The teacher: a wider reader, on the states of a pretrained encoder with a small adapter."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from safetensors.torch import load_file, save
from torch import nn
from transformers import AutoModel, AutoTokenizer

from shorten.text.normalize import PLACEHOLDER
from shorten.training.scorer.batches import Batch, Example, Integers, Vocabulary
from shorten.training.scorer.reader import Reader, States

BASE = "FacebookAI/xlm-roberta-base"
ADAPTER = Path("data/teacher.safetensors")
FEATURES = 7000
_LAYERS, _ADAPTED_LAYERS, _RANK, _WIDTH = 9, 7, 20, 160
_RUN_CHARS = 190

# Neighbouring sentences, which the encoder reads together.
Run = list[Example]


def runs_of(article: Iterable[Example]) -> Iterator[Run]:
    run: Run = []
    for example in article:
        if run and _size(run) + len(example.text) > _RUN_CHARS:
            yield run
            run = []
        run.append(example)
    if run:
        yield run


def batches_of(runs: Iterable[Run], chars: int) -> list[list[Run]]:
    """Runs of like length go together, so that little is padding."""
    batches: list[list[Run]] = [[]]
    for run in sorted(runs, key=_size):
        if batches[-1] and (len(batches[-1]) + 1) * _size(run) > chars:
            batches.append([])
        batches[-1].append(run)
    return batches


def _size(run: Run) -> int:
    return sum(len(example.text) for example in run)


class Teacher(nn.Module):
    def __init__(self, vocabulary: Vocabulary, base: str = BASE) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.tokenizer = AutoTokenizer.from_pretrained(base)
        encoder = AutoModel.from_pretrained(
            base,
            num_hidden_layers=_LAYERS,
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
            dtype=torch.bfloat16,
            attn_implementation="eager",  # the faster on a CPU, for runs this short
        )
        adapter = LoraConfig(
            r=_RANK,
            lora_alpha=2 * _RANK,
            target_modules=["query", "key", "value", "dense"],
            layers_to_transform=list(range(_LAYERS - _ADAPTED_LAYERS, _LAYERS)),
        )
        self.encoder = inject_adapter_in_model(adapter, encoder)
        for parameter in self.trained().values():
            parameter.data = parameter.data.float()
        self._adapted = [each for each in self.encoder.modules() if isinstance(each, LoraLayer)]
        for layer in self._adapted:
            layer.cast_input_dtype_enabled = False  # autocast would only cast it back
        self.projection = nn.Linear(encoder.config.hidden_size, 2 * _WIDTH)
        self.reader = Reader(len(vocabulary.keys), _WIDTH)

    def trained(self) -> dict[str, nn.Parameter]:
        return {name: each for name, each in self.named_parameters() if each.requires_grad}

    def save(self, path: Path) -> None:
        tensors = {name: each.detach().half() for name, each in self.trained().items()}
        # A run may be stopped at any time, and this is its checkpoint.
        partial = path.with_suffix(".tmp")
        partial.write_bytes(save(tensors | {"keys": torch.from_numpy(self.vocabulary.keys)}))
        partial.replace(path)

    @classmethod
    def load(cls, path: Path, base: str = BASE) -> "Teacher":
        tensors = load_file(path)
        teacher = cls(Vocabulary(tensors["keys"].numpy()), base)
        for name, parameter in teacher.trained().items():
            parameter.data = tensors[name].float()
        return teacher

    def freeze(self) -> "Teacher":
        """Fold the adapter into the encoder, which is faster and ends training."""
        for layer in self._adapted:
            layer.merge()
        return self.eval().requires_grad_(False)

    def forward(self, runs: Sequence[Run]) -> tuple[States, Batch]:
        texts = ["".join(each.text for each in run).replace(PLACEHOLDER, " ") for run in runs]
        tokens = self.tokenizer(
            texts, padding=True, truncation=True, return_offsets_mapping=True, return_tensors="np"
        )
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(
                torch.from_numpy(tokens["input_ids"]), torch.from_numpy(tokens["attention_mask"])
            ).last_hidden_state
            projected = self.projection(states).float().flatten(0, 1)
        firsts: list[Integers] = []
        lasts: list[Integers] = []
        for number, (run, offsets) in enumerate(zip(runs, tokens["offset_mapping"], strict=True)):
            lengths = np.concatenate([np.diff(each.word_ends, prepend=0) for each in run])
            ends, token_ends = np.cumsum(lengths), np.maximum.accumulate(offsets[:, 1])
            for found, chars in ((firsts, ends - lengths), (lasts, ends - 1)):
                places = np.searchsorted(token_ends, chars, side="right")
                found.append(number * len(offsets) + np.minimum(places, len(offsets) - 1))
        words = projected[torch.from_numpy(np.concatenate(firsts)), :_WIDTH]
        words = words + projected[torch.from_numpy(np.concatenate(lasts)), _WIDTH:]
        batch = Batch([each for run in runs for each in run], self.vocabulary)
        return self.reader.read(batch, words), batch
