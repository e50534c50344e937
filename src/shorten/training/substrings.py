"""Corpus and document frequencies of all frequent substrings (Yamamoto and Church's method)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from pydivsufsort import divsufsort, kasai

from shorten.model.table import MAX_SUBSTRING_CHARS
from shorten.training.encoding import TERMINATOR_CODE, Integers


class Substrings(NamedTuple):
    """The frequent substrings of one length."""

    length: int
    starts: Integers  # one place where each occurs
    tf: Integers
    df: Integers


def count_substrings(codes: Integers, min_count: int) -> Iterator[Substrings]:
    """Yield, shortest first, the substrings that occur at least `min_count` times.

    The suffixes that begin with one substring form a run in the suffix array. The run's size
    is its tf, and its df is the number of suffixes that are their document's first in the run.
    """
    suffixes = divsufsort(codes)
    shared = np.zeros(len(codes), dtype=np.uint8)  # prefix length in common with the one before
    shared[1:] = np.minimum(kasai(codes, suffixes)[:-1], MAX_SUBSTRING_CHARS)
    room, previous = _place_in_documents(codes, suffixes)

    ranks = np.arange(len(codes), dtype=np.int32)
    for length in range(1, MAX_SUBSTRING_CHARS + 1):
        # Runs always drop out whole, so `shared` stays true of the ranks that remain.
        ranks = ranks[room[ranks] >= length]
        run_starts = np.flatnonzero(shared[ranks] < length)
        tf = np.diff(run_starts, append=len(ranks))
        first_ranks = ranks[run_starts]
        is_first_of_document = previous[ranks] < np.repeat(first_ranks, tf)
        df = np.add.reduceat(is_first_of_document, run_starts, dtype=np.int32)
        is_frequent = tf >= min_count
        starts = suffixes[first_ranks[is_frequent]]
        yield Substrings(length, starts, tf[is_frequent], df[is_frequent])
        ranks = ranks[np.repeat(is_frequent, tf)]


def _place_in_documents(codes: Integers, suffixes: Integers) -> tuple[Integers, Integers]:
    """By rank: the characters left in its document, and the document's rank before it, or -1."""
    ends = np.flatnonzero(codes == TERMINATOR_CODE).astype(np.int32)
    numbers = np.arange(len(ends), dtype=np.min_scalar_type(len(ends)))
    documents = np.repeat(numbers, np.diff(ends, prepend=-1))[suffixes]
    room = np.minimum(ends[documents] - suffixes, MAX_SUBSTRING_CHARS).astype(np.uint8)
    by_document = np.argsort(documents, kind="stable")
    previous = np.empty(len(codes), dtype=np.int32)
    previous[by_document[1:]] = by_document[:-1]
    previous[by_document[np.concatenate([[0], ends[:-1] + 1])]] = -1
    return room, previous
