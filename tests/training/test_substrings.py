from collections import Counter

from hypothesis import example, given
from hypothesis import strategies as st

from shorten.training.encoding import encode
from shorten.training.substrings import count_substrings


def brute_force(documents, min_count):
    tf, df = Counter(), Counter()
    for text in documents:
        found = [text[i : i + n] for n in range(1, 16) for i in range(len(text) - n + 1)]
        tf.update(found)
        df.update(set(found))
    return {text: (tf[text], df[text]) for text in tf if tf[text] >= min_count}


def from_suffix_array(documents, min_count):
    joined = "\n".join(documents)
    return [
        (joined[start : start + found.length], (tf, df))
        for found in count_substrings(encode(documents).codes, min_count)
        for start, tf, df in zip(found.starts, found.tf, found.df, strict=True)
    ]


@given(st.lists(st.text("あの𠮷", max_size=40), min_size=1, max_size=8), st.integers(1, 4))
@example(["あ" * 40, "あ" * 17, "あ"], 1)
@example(["同じ記事", "同じ記事", "同じ記事"], 2)
@example([chr(0x4E00 + i) + "の記事" for i in range(300)], 1)
def test_counts_match_brute_force(documents, min_count):
    expected = brute_force(documents, min_count)
    assert sorted(from_suffix_array(documents, min_count)) == sorted(expected.items())


def test_more_distinct_characters_than_sixteen_bits_hold():
    documents = ["".join(map(chr, range(0x20000, 0x20000 + 66_000))), "\U00030001\U00030002"]
    assert dict(from_suffix_array(documents, 2)) == dict.fromkeys(
        ["\U00030001", "\U00030002", "\U00030001\U00030002"], (2, 2)
    )
