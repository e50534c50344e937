from hypothesis import given, settings
from hypothesis import strategies as st

from shorten.text.prose import inline

PARTS = [*map(chr, range(0x20, 0x7F)), *"｜《》［］＃漢か", "http://", "www.", "a.jp", "漢字"]


@settings(max_examples=3000)
@given(st.lists(st.sampled_from(PARTS), min_size=1, max_size=6).map("".join))
def test_the_shortcut_for_plain_prose_hides_no_token(text):
    assert inline._may_have_markup(text) or not inline._TOKEN.search(text)
