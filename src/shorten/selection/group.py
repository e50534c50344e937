"""The sentences of an article that may lose whole ones."""

from collections import defaultdict
from collections.abc import Iterable

from shorten.selection.greedy import Offer


class Group:
    """`standing` has the numbers of the sentences that are left. None goes until `is_open`.

    With `refills`, one comes back if room is left over. Context for a question needs no filling.
    """

    def __init__(self, numbers: Iterable[int], refills: bool) -> None:
        self.standing = set(numbers)
        self.refills = refills
        self.is_open = False
        # For each sentence, the others that have a cut which it holds back.
        self.waiting: defaultdict[int, list[Offer]] = defaultdict(list)
