from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from shorten.text.keys import KeyMap, by_spelling, with_text

KEYS = st.integers(0, 40) | st.integers(0, 2**64 - 1)


@given(st.lists(st.tuples(KEYS, st.integers(0, 2**62)), max_size=200), st.integers(0, 50))
def test_a_map_behaves_as_a_dict_however_often_it_grows(items, expected):
    found, model = KeyMap(expected), {}
    for key, value in items:
        assert found.get(key) == model.get(key, -1)
        assert found.put(key, value) == model.get(key, -1)
        model[key] = value
    assert {key: found.get(key) for key in model} == model


@given(st.dictionaries(st.text(max_size=3), st.integers(0, 9)), st.text(max_size=3))
def test_a_map_of_spellings_finds_each_by_its_key(values, other):
    table = by_spelling(values)
    for spelling in [*values, other]:
        assert table.get(with_text(0, spelling), 77) == values.get(spelling, 77)


@given(st.text(), st.text())
def test_a_key_can_be_built_piece_by_piece(first, second):
    assert with_text(with_text(0, first), second) == with_text(0, first + second)


def test_short_spellings_have_keys_of_their_own():
    spellings = ["".join(x) for size in range(6) for x in product("\0\1ab\tのは市😀", repeat=size)]
    assert len({with_text(0, each) for each in spellings}) == len(spellings)
