from bisect import bisect_left

from hypothesis import given
from hypothesis import strategies as st

from shorten.text.prose.origins import Origins
from tests.texts import offsets_of

RUNS = st.tuples(st.integers(0, 2), st.integers(1, 3), st.sampled_from([None, "", "a", "ab"]))


@given(st.lists(RUNS, max_size=5), st.integers(0, 25))
def test_runs_give_what_a_table_by_the_character_would(runs, marked):
    origins, table, last = Origins(), [], 0
    for gap, size, stand_in in runs:
        first, last = last + gap, last + gap + size
        origins.add(first, last, stand_in)
        copied = [(at, at + 1) for at in range(first, last)]
        table += copied if stand_in is None else [(first, last)] * len(stand_in)
    assert [origins.of(at) for at in range(origins.size)] == table
    assert origins.position(marked) == bisect_left(table, (marked, 0))
    mask = bytearray(at == marked for at in range(last))
    assert list(origins.mask(mask)) == [a <= marked < b for a, b in table]
    for start in range(len(table)):
        for end in range(start, len(table) + 1):
            shown = sorted(set(table[start:end]) - set(table[:start]))
            assert list(offsets_of(origins.spans(start, end))) == list(offsets_of(shown))
