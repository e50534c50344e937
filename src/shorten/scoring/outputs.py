"""What the network says of a cut. Each output is the log odds of one kind of label."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

# A float32 for each output of each cut of a sentence. An array would take far longer to make.
Logits = bytes


class Output(IntEnum):
    RISK = 0  # the sentence becomes false or ungrammatical
    FALSE = 1
    EMPTY = 2  # it loses its main point
    KEPT = 3  # an editor keeps this while taking a third off the article
    KEPT_AT_HALF = 4
    KEPT_ALONE = 5  # the same, while taking a third off the sentence
    LOSES_DETAIL = 6  # read without its article, the cut is graded at least this bad
    DOUBTFUL = 7
    UNACCEPTABLE = 8


def as_table(logits: Logits) -> NDArray[np.float32]:
    """A row for each cut."""
    return np.frombuffer(logits, np.float32).reshape(-1, len(Output))
