"""The training loop that the teacher and the student share, and their measure."""

import random
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.stats import rankdata
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from shorten.scoring.outputs import Output

_Batch = TypeVar("_Batch")
_SECONDS_BETWEEN_CHECKPOINTS = 120
_WEIGHTS = torch.tensor([{Output.RISK: 3.0, Output.KEPT: 1.0}.get(each, 0.6) for each in Output])


def loss_of(logits: Tensor, targets: Tensor) -> Tensor:
    """The mean over the cuts, of the outputs that each has a target for."""
    losses = binary_cross_entropy_with_logits(logits, targets.nan_to_num(), reduction="none")
    return (losses * ~targets.isnan() * _WEIGHTS).sum() / len(targets)


def fit(
    groups: list[dict[str, Any]],
    batches: Sequence[_Batch],
    epochs: int,
    loss: Callable[[_Batch], Tensor],
    checkpoint: Callable[[], None],
) -> None:
    """AdamW on the parameter groups, with a rate that rises briefly and then falls to nothing."""
    order = random.Random(0)
    schedule = [each for _ in range(epochs) for each in order.sample(batches, len(batches))]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    rates = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 60, 1.0, 1.5 * (1 - step / len(schedule)))
    )
    parameters = [each for group in groups for each in group["params"]]
    saved, recent = time.monotonic(), []
    for step, batch in enumerate(schedule, 1):
        value = loss(batch)
        value.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(parameters, 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        rates.step()
        recent.append(value.item())
        if time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS or step == len(schedule):
            checkpoint()
            print(f"step {step} of {len(schedule)}: loss {np.mean(recent):.4f}", flush=True)
            saved, recent = time.monotonic(), []


def auc(scores: NDArray[Any], labels: NDArray[np.bool_]) -> float:
    """The chance that a true label has a higher score than a false one."""
    true = int(labels.sum())
    ranks = float(rankdata(scores)[labels].sum())
    return (ranks - true * (true + 1) / 2) / (true * (len(labels) - true))


def aucs(logits: NDArray[np.float32], targets: NDArray[np.float32]) -> str:
    known = {output: ~np.isnan(targets[:, output]) for output in Output}
    return ", ".join(
        f"{output.name.lower()} {auc(logits[rows, output], targets[rows, output] > 0.5):.3f}"
        for output, rows in known.items()
        if len(np.unique(targets[rows, output] > 0.5)) == 2
    )
