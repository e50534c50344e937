"""Counting the habits of words in a parsed corpus."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from shorten.search.habits import BARE, LEVELS_PER_DOUBLING, PAIR, SLOT, WORD, habit_key
from shorten.text.morphemes import Tokenizer
from shorten.text.network import Weights
from shorten.text.normalize import normalize
from shorten.text.sentences import split_sentences
from shorten.text.syntax import Parser

MIN_COUNT = 5
_LONGEST_SENTENCE = 200


def count_habits(articles: Iterable[str], parser: Parser) -> Weights:
    tokenizer = Tokenizer()
    counts: Counter[int] = Counter()
    for article in articles:
        keys = set()  # once an article, so that no single text makes a habit
        for start, end in split_sentences(article):
            if end - start > _LONGEST_SENTENCE or article[end - 1] != "。":
                continue
            text, offsets = normalize(article[start:end])
            for head in parser.parse(text, tokenizer.tokenize(text, offsets)).phrases:
                keys.add(habit_key(WORD, head, head))
                if not head.children:
                    keys.add(habit_key(BARE, head, head))
                for child in head.children:
                    keys.update((habit_key(SLOT, child, head), habit_key(PAIR, child, head)))
        counts.update(keys)
    common = sorted(key for key, count in counts.items() if count >= MIN_COUNT)
    levels = LEVELS_PER_DOUBLING * np.log2([counts[key] for key in common])
    return {"keys": np.array(common, np.uint32), "levels": np.round(levels).astype(np.uint8)}
