"""Interpolated modified Kneser-Ney smoothing (Chen and Goodman), as KenLM's lmplz does it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from shorten.training.encoding import Floats, Integers
from shorten.training.ngrams import BEGIN_TOKEN, NGrams

# For counts of 0, 1, 2 and 3 or more, where a corpus is too small to estimate them.
FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)


class Estimates(NamedTuple):
    """The n-grams of one order that survive pruning."""

    token: Integers
    context: Integers  # an index into the order below
    probability: Floats
    backoff: Floats


def estimate(orders: Sequence[NGrams], prune: Sequence[int]) -> list[Estimates]:
    """Drop the n-grams of order n that occur at most prune[n - 1] times, and smooth the rest.

    `prune` must not decrease, so that an n-gram's context and suffix survive with it.
    """
    estimates: list[Estimates] = []
    # Below the unigrams lies a uniform choice among all tokens but <s>.
    lower_probability = np.array([1 / (len(orders[0].token) - 1)])
    lower_is_kept = np.array([True])
    for index, ngrams in enumerate(orders):
        counts = _adjusted_counts(orders, index)
        is_kept = ngrams.occurrences > (prune[index] if index else -1)
        own_mass = counts - discounts(counts)[np.minimum(counts, 3)]
        own_mass[~is_kept] = 0
        totals = np.bincount(ngrams.context, counts, len(lower_is_kept))[lower_is_kept]
        claimed = np.bincount(ngrams.context, own_mass, len(lower_is_kept))[lower_is_kept]
        # What discounting and pruning take from a context goes to the order below.
        backoff = 1 - claimed / np.maximum(totals, 1)

        lower_index = np.cumsum(lower_is_kept, dtype=np.int32) - 1
        context = lower_index[ngrams.context[is_kept]]
        probability = own_mass[is_kept] / totals[context]
        probability += backoff[context] * lower_probability[lower_index[ngrams.suffix[is_kept]]]
        if estimates:
            estimates[-1].backoff[:] = backoff
        else:
            probability[BEGIN_TOKEN] = 1  # It is given, never predicted.
        estimates.append(
            Estimates(ngrams.token[is_kept], context, probability, np.ones(len(context)))
        )
        lower_probability, lower_is_kept = probability, is_kept
    return estimates


def discounts(counts: Integers) -> Floats:
    """What to take from counts of 0, 1, 2 and 3 or more: Chen and Goodman's equation 26."""
    seen = np.bincount(np.minimum(counts, 5), minlength=5).tolist()
    if all(seen[1:4]):
        y = seen[1] / (seen[1] + 2 * seen[2])
        found = [k - (k + 1) * y * seen[k + 1] / seen[k] for k in (1, 2, 3)]
        # A discount of 0 would leave some contexts nothing for unseen characters.
        if min(found) > 0:
            return np.array([0.0, *found])
    return np.array(FALLBACK_DISCOUNTS)


def _adjusted_counts(orders: Sequence[NGrams], index: int) -> Integers:
    """Below the top order, an n-gram counts once for each distinct token before it."""
    ngrams = orders[index]
    if index == len(orders) - 1:
        return ngrams.occurrences
    counts = np.bincount(orders[index + 1].suffix, minlength=len(ngrams.token))
    if index:
        # Only an n-gram that begins with <s> has nothing before it. It keeps its own count.
        counts = np.where(counts == 0, ngrams.occurrences, counts)
    return counts
