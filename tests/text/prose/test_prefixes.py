from hypothesis import example, given, settings
from hypothesis import strategies as st

from shorten.text.prose import prefixes

PARTS = [*"山田あアー一十第章問答12-ａ、。 \u3000:：＞>)）(（.．「」", "さん", "9:30", "（記者）"]


@settings(max_examples=2000)
@given(st.lists(st.sampled_from(PARTS), min_size=1, max_size=7).map("".join))
@example("山" * 20 + " " + "田" * 12 + "（" + "記" * 30 + "）：本文")
@example("山" * 20 + "（" + "記" * 30 + "）：本文")
@example("山" * 12 + "ちゃん（" + "記" * 30 + "）「本文」")
def test_the_shortcut_for_plain_prose_hides_no_prefix(line):
    match = prefixes._PREFIX.match(line)
    assert prefixes.prefix_end(line, 0, len(line)) == (match.end() if match else 0)
