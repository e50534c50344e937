from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from shorten.spans import runs, union, without

SPANS = st.lists(
    st.tuples(st.integers(0, 40), st.integers(1, 6)).map(lambda x: (x[0], x[0] + x[1])), max_size=8
)


def places(spans):
    return {at for span in spans for at in range(*span)}


@given(SPANS)
def test_a_union_covers_the_same_places_with_spans_that_do_not_touch(spans):
    joined = union(spans)
    assert places(joined) == places(spans)
    assert all(end < start for (_, end), (start, _) in pairwise(joined))
    assert runs(sorted(places(spans))) == list(joined)


@given(st.text(min_size=46, max_size=60), SPANS)
def test_what_is_left_is_every_character_outside_the_spans(text, spans):
    gone = places(spans)
    assert without(text, union(spans)) == "".join(x for at, x in enumerate(text) if at not in gone)


def test_thousands_of_pieces_stay_in_order():
    text = "".join(map(chr, range(0x4E00, 0x4E00 + 5001)))
    assert without(text, tuple((at, at + 1) for at in range(1, len(text), 2))) == text[::2]
