"""The paper's two baselines, which delete whole bunsetsu without scoring them."""

import random

from shorten.spans import Span


def from_the_left(bunsetsu: list[Span], length: int, budget: int) -> list[Span]:
    """The bunsetsu deleted, first to last, until `length` characters fit the budget."""
    return _until_it_fits(bunsetsu, length, budget)


def at_random(bunsetsu: list[Span], length: int, budget: int, seed: str) -> list[Span]:
    """The same in a shuffled order. A longer run with the same seed extends a shorter one."""
    order = list(bunsetsu)
    random.Random(seed.encode(errors="surrogatepass")).shuffle(order)
    return _until_it_fits(order, length, budget)


def _until_it_fits(order: list[Span], length: int, budget: int) -> list[Span]:
    deleted = []
    for start, end in order[:-1]:  # no sentence becomes empty
        if length <= budget:
            break
        deleted.append((start, end))
        length -= end - start
    return deleted
