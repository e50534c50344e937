"""Recover which characters of a sentence a deletion-only reference kept."""

# Fewer gaps always cost less, because at most two are at the ends.
_END_GAP = 2
_INNER_GAP = 3


def align(sentence: str, reference: str) -> list[bool]:
    """For each character of `sentence`, whether `reference` keeps it, with the fewest gaps.

    A gap is a run of deleted characters. Ties go to a gap at an end, which joins nothing:
    [市によると、]市は, not 市[によると、市]は. Then they keep the earlier character, because a
    particle belongs to the word before it: 東京の[大学の]学生, not 東京[の大学]の学生.
    Raises ValueError if `reference` is not a deletion of `sentence`.
    """
    remaining = iter(sentence)
    for index, char in enumerate(reference):
        if char not in remaining:
            raise ValueError(
                f"not a deletion of its sentence: character {index + 1}, {char!r},"
                " is added, changed or out of order"
            )
    places: dict[str, list[int]] = {}
    for index, char in enumerate(sentence):
        places.setdefault(char, []).append(index)

    # A row for each character of the reference, last first: the cost of the gaps after each
    # place where it could stand. The first row stands for the sentence's end.
    rows = [{len(sentence): 0}]
    for char in reversed(reference):
        rows.append(_row_before(rows[-1], places[char], _INNER_GAP if rows[1:] else _END_GAP))

    kept = [False] * len(sentence)
    previous = -1
    for row in reversed(rows[1:]):
        gap = _END_GAP if previous < 0 else _INNER_GAP
        _, previous = min(
            (cost + gap * (place > previous + 1), place)
            for place, cost in row.items()
            if place > previous
        )
        kept[previous] = True
    return kept


def _row_before(following: dict[int, int], places: list[int], gap: int) -> dict[int, int]:
    row: dict[int, int] = {}
    later = sorted(following)
    after_gap = None
    for place in reversed(places):
        while later and later[-1] > place:
            cost = following[later.pop()] + gap
            after_gap = cost if after_gap is None else min(after_gap, cost)
        if after_gap is not None:
            row[place] = min(after_gap, following.get(place + 1, after_gap))
    return row
