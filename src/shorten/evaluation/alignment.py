"""Recover which characters of a sentence a deletion-only reference kept."""


def align(sentence: str, reference: str) -> list[bool]:
    """For each character of `sentence`, whether `reference` keeps it, with the fewest gaps.

    A gap is a run of deleted characters, at either end too. Ties keep the earlier character,
    because a particle belongs to the word before it: 東京の[大学の]学生, not 東京[の大学]の学生.
    Raises ValueError if `reference` is not a deletion of `sentence`.
    """
    remaining = iter(sentence)
    if not all(char in remaining for char in reference):
        raise ValueError("the reference is not a deletion of its sentence")
    places: dict[str, list[int]] = {}
    for index, char in enumerate(sentence):
        places.setdefault(char, []).append(index)

    # rows[j][i]: the fewest gaps after sentence[i], if reference[j] stands there.
    # The sentence's end is a last character that both share.
    rows = [{len(sentence): 0}]
    for char in reversed(reference):
        rows.append(_row_before(rows[-1], places[char]))

    kept = [False] * len(sentence)
    previous = -1
    for row in reversed(rows[1:]):
        _, previous = min((gaps + (i > previous + 1), i) for i, gaps in row.items() if i > previous)
        kept[previous] = True
    return kept


def _row_before(following: dict[int, int], places: list[int]) -> dict[int, int]:
    row: dict[int, int] = {}
    later = sorted(following)
    fewest = None
    for place in reversed(places):
        while later and later[-1] > place:
            gaps = following[later.pop()]
            fewest = gaps if fewest is None else min(fewest, gaps)
        if fewest is not None:
            row[place] = min(fewest + 1, following.get(place + 1, fewest + 1))
    return row
