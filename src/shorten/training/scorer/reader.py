"""The network, as PyTorch trains it. `scoring.reader` runs the same one without PyTorch."""

import itertools
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, pad, relu, softsign

from shorten.scoring.outputs import Output
from shorten.training.scorer.batches import Batch

BLOCKS = 2
_FEATURE_DROPOUT, _UNIT_DROPOUT = 0.08, 0.1
# Cuts are few, and a narrow network loses most where it reads them.
_LEAST_CUT_WIDTH = 64


class States(NamedTuple):
    """What the network makes of each word, phrase and cut, and its outputs for the last."""

    words: Tensor
    phrases: Tensor
    cuts: Tensor
    logits: Tensor


class Reader(nn.Module):
    """Reads the words, then the phrases along the sentence and the tree, then each cut."""

    def __init__(self, features: int, width: int, drops_out: bool = True) -> None:
        super().__init__()
        self._drops_out = drops_out
        cut_width = max(width, _LEAST_CUT_WIDTH)
        self.embeddings = nn.EmbeddingBag(features + 1, width, mode="sum")
        nn.init.normal_(self.embeddings.weight, std=0.03)
        self.window = nn.Linear(3 * width, width)
        self.word_scan = nn.Linear(width, 2 * width)
        self.pool = nn.Linear(4 * width, width)
        self.scans = nn.ModuleList(nn.Linear(width, 2 * width) for _ in range(BLOCKS))
        self.expands = nn.ModuleList(nn.Linear(4 * width, 2 * width) for _ in range(BLOCKS))
        self.contracts = nn.ModuleList(nn.Linear(2 * width, width) for _ in range(BLOCKS))
        self.cut = nn.Linear(8 * width, cut_width)
        self.hidden = nn.Linear(cut_width, cut_width)
        self.output = nn.Linear(cut_width, len(Output))

    def forward(self, batch: Batch) -> Tensor:
        """The log odds of each output for each cut."""
        return self.read(batch).logits

    def read(self, batch: Batch, context: Tensor | float = 0.0) -> States:
        """The teacher adds `context` to each word."""
        opens, closes = _edges(batch.word_counts)
        words = self._embed(batch.word_rows) + context
        before, after = _neighbours(words, opens, closes)
        words = words + relu(self.window(torch.cat([before, words, after], 1)))
        words = words + _scan(self.word_scan(words), batch.word_counts)

        phrase_of = batch.word_links[:, 0]
        first, content, last, head = batch.phrase_links.T
        mean = _mean_by(words, phrase_of, torch.ones(len(words)), len(head))
        pooled = torch.cat([*_pick(words, first, content, last), mean], 1)
        phrases = self._embed(batch.phrase_rows) + self.pool(pooled)
        depends = (head != torch.arange(len(head))).float()
        for scan, expand, contract in zip(self.scans, self.expands, self.contracts, strict=True):
            along = _scan(scan(phrases), batch.phrase_counts)
            below = _mean_by(phrases, head, depends, len(head))
            seen = torch.cat([phrases, along, *_pick(phrases, head), below], 1)
            phrases = phrases + contract(dropout(relu(expand(seen)), _UNIT_DROPOUT, self._is_noisy))

        first, last, top, governor = batch.cut_links.T
        before, after = _neighbours(words, opens, closes)
        ends, starts = _pick(pad(words.double().cumsum(0), (0, 0, 1, 0)), last + 1, first)
        parts = [
            *_pick(before, first),
            *_pick(words, first, last),
            *_pick(after, last),
            (ends - starts).float() / (last + 1 - first)[:, None],
            *_pick(phrases, top, governor, phrase_of[first - (~opens[first]).long()]),
        ]
        embedded = pad(self._embed(batch.cut_rows), (0, self.cut.out_features - words.shape[1]))
        cuts = relu(embedded + self.cut(torch.cat(parts, 1)))
        cuts = cuts + relu(self.hidden(cuts))
        return States(words, phrases, cuts, self.output(cuts))

    def calibrate(self, output: Output, slope: float, shift: float) -> None:
        self.output.weight.data[output] *= slope
        self.output.bias.data[output] = slope * self.output.bias.data[output] + shift

    @property
    def _is_noisy(self) -> bool:
        return self.training and self._drops_out

    def _embed(self, rows: Tensor) -> Tensor:
        if self._is_noisy:
            rows = rows * (torch.rand(rows.shape) > _FEATURE_DROPOUT)
        return self.embeddings(rows)  # type: ignore[no-any-return]


def _pick(rows: Tensor, *indices: Tensor) -> list[Tensor]:
    return [rows.index_select(0, index) for index in indices]


def _edges(counts: Tensor) -> tuple[Tensor, Tensor]:
    """Which rows open a sentence, and which close one."""
    closes = torch.zeros(int(counts.sum()), dtype=torch.bool)
    closes[counts.cumsum(0) - 1] = True
    return closes.roll(1), closes


def _neighbours(rows: Tensor, opens: Tensor, closes: Tensor) -> tuple[Tensor, Tensor]:
    return rows.roll(1, 0) * ~opens[:, None], rows.roll(-1, 0) * ~closes[:, None]


def _mean_by(rows: Tensor, groups: Tensor, counted: Tensor, size: int) -> Tensor:
    sums = rows.new_zeros(size, rows.shape[1]).index_add(0, groups, rows * counted[:, None])
    return sums / torch.zeros(size).index_add(0, groups, counted).clamp(min=1)[:, None]


def _scan(both: Tensor, counts: Tensor) -> Tensor:
    return _Scan.apply(both, counts)  # type: ignore[no-any-return, no-untyped-call]


class _Scan(torch.autograd.Function):
    """A gated running mean in each sentence: half of the units forward, and half backward.

    The input has the gates and then the values. Autograd would be many times slower on the loop.
    """

    @staticmethod
    def forward(
        context: torch.autograd.function.FunctionCtx, both: Tensor, counts: Tensor
    ) -> Tensor:
        raw, values = both.chunk(2, 1)
        gates = 0.5 + 0.5 * softsign(raw)
        states = _accumulate(1 - gates, gates * values, counts, forward_first=True)
        context.save_for_backward(raw, values, gates, states, counts)
        return states

    @staticmethod
    def backward(
        context: torch.autograd.function.FunctionCtx, *grads: Tensor
    ) -> tuple[Tensor, None]:
        raw, values, gates, states, counts = context.saved_tensors  # type: ignore[attr-defined]
        opens, closes = _edges(counts)
        half = gates.shape[1] // 2
        before, after = _neighbours(1 - gates, opens, closes)
        decays = torch.cat([after[:, :half], before[:, half:]], 1)
        total = _accumulate(decays, grads[0], counts, forward_first=False)
        before, after = _neighbours(states, opens, closes)
        previous = torch.cat([before[:, :half], after[:, half:]], 1)
        by_raw = total * (values - previous) * 0.5 / (1 + raw.abs()) ** 2
        return torch.cat([by_raw, total * gates], 1), None


def _accumulate(decays: Tensor, inputs: Tensor, counts: Tensor, forward_first: bool) -> Tensor:
    """state = decay * the neighbour's state + input, for all sentences a step at a time."""
    ends = counts.cumsum(0)
    rows = torch.arange(len(inputs))
    steps = rows - (ends - counts).repeat_interleave(counts)
    mirrored = ends.repeat_interleave(counts) - 1 - steps
    # Longest sentence first, so that those still running at each step are a slice.
    rank = counts.argsort(descending=True).argsort().repeat_interleave(counts)
    order = (steps * len(counts) + rank).argsort()
    directions = [order, mirrored[order]] if forward_first else [mirrored[order], order]
    index = (2 * torch.stack(directions, 1) + torch.arange(2)).ravel()
    shape = (2 * len(inputs), -1)
    factors = decays.reshape(shape).index_select(0, index).numpy()
    states = inputs.reshape(shape).index_select(0, index).numpy()
    sizes = (2 * steps.bincount()).tolist()
    start = 0
    for earlier, size in itertools.pairwise(sizes):
        now = slice(start + earlier, start + earlier + size)
        states[now] += factors[now] * states[start : start + size]
        start += earlier
    return torch.from_numpy(states).index_select(0, index.argsort()).reshape(inputs.shape)
