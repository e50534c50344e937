"""Writing the file that `model.table` reads. It holds hashes and weights, and no text."""

import math
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from shorten.model.table import HASH_MULTIPLIER, HASH_SEED, HEADER, MAGIC
from shorten.training.encoding import TERMINATOR_CODE, Encoded
from shorten.training.substrings import Substrings

# A look-up then passes three slots on average, mostly within one cache line.
_LOAD_FACTOR = 0.85
_HALF = np.uint64(32)


def write_table(path: Path, corpus: Encoded, counted: Iterable[Substrings]) -> int:
    """Return the number of substrings written."""
    documents = int(np.count_nonzero(corpus.codes == TERMINATOR_CODE))
    hashes, counts = [], []
    for substrings in counted:
        hashes.append(_hash(corpus, substrings))
        counts.append((substrings.tf.astype(np.int64) << 32) | substrings.df)
    # Few pairs of counts are distinct, so a slot holds only the number of a row of values.
    pairs, pair_of_substring = np.unique(np.concatenate(counts), return_inverse=True)
    values = [(math.log2(documents), 0.0)]
    values += [_idf_and_ridf(pair >> 32, pair & 0xFFFFFFFF, documents) for pair in pairs.tolist()]
    row_bits = np.uint64(len(values).bit_length())
    keys = np.concatenate(hashes) >> row_bits << row_bits
    homes = int(len(keys) / _LOAD_FACTOR) + 1
    slots = _spread(np.sort(keys | (pair_of_substring + 1).astype(np.uint64)), homes, row_bits)
    with path.open("wb") as file:
        file.write(HEADER.pack(MAGIC, documents, len(values), homes, len(slots)))
        file.write(np.array(values, dtype="<f8").data)
        file.write(slots.astype("<u8").data)
    return len(keys)


def _idf_and_ridf(tf: int, df: int, documents: int) -> tuple[float, float]:
    idf = math.log2(documents / df)
    return idf, idf + math.log2(-math.expm1(-tf / documents))


def _hash(corpus: Encoded, substrings: Substrings) -> NDArray[np.uint64]:
    code_points = corpus.code_points.astype(np.uint64)
    state = np.full(len(substrings.starts), HASH_SEED, dtype=np.uint64)
    for offset in range(substrings.length):
        state ^= state >> _HALF
        state += code_points[corpus.codes[substrings.starts + offset]]
        state *= np.uint64(HASH_MULTIPLIER)
    return state


def _spread(entries: NDArray[np.uint64], homes: int, row_bits: np.uint64) -> NDArray[np.uint64]:
    """Put each sorted entry at its home slot or the first free one after.

    A free slot repeats the next entry, so the slots stay sorted and need no mark for "free".
    """
    keys = entries >> row_bits << row_bits
    home = (((keys >> _HALF) * np.uint64(homes)) >> _HALF).astype(np.int64)
    order = np.arange(len(entries))
    places = np.maximum.accumulate(home - order) + order
    used = np.repeat(entries, np.diff(places, prepend=-1))
    highest_key = ~np.uint64(0) >> row_bits << row_bits
    return np.concatenate([used, np.full(max(homes - len(used), 1), highest_key, dtype=np.uint64)])
