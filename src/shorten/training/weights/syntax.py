"""Learning bunsetsu boundaries and heads from a treebank, and measuring both."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from shorten.text.brackets import bracket_pairs
from shorten.text.chunking import chunk, describe_boundary, group, may_begin, outside_parentheses
from shorten.text.heads import Options, attach, describe_arc, mark_quotes
from shorten.text.morphemes import Tokenizer
from shorten.text.network import Network, Weights
from shorten.text.normalize import normalize
from shorten.text.phrase import Phrase, new_phrase
from shorten.text.word import Word
from shorten.training.weights.learning import Choice, Recipe, learn

BOUNDARIES = Recipe(width=16, epochs=8, min_count=2, dropout=0.15, rate=0.1)
HEADS = Recipe(width=32, epochs=12, min_count=25, dropout=0.25, rate=0.07)


class GoldTree(NamedTuple):
    """A labelled sentence. `ends` and `heads` have one entry for each gold bunsetsu."""

    text: str
    words: list[Word]
    starts: list[int]
    ends: list[int]
    heads: list[int]

    @classmethod
    def of(cls, bunsetsu: list[str], heads: list[int], tokenizer: Tokenizer) -> "GoldTree":
        parts = [normalize(each)[0] for each in bunsetsu]
        text = "".join(parts)
        words, starts = outside_parentheses(text, tokenizer.tokenize(text), bracket_pairs(text))
        return cls(text, words, starts, list(accumulate(map(len, parts))), heads)

    def gold_chunks(self, tokenizer: Tokenizer) -> list[Phrase]:
        """One for each gold bunsetsu, also where MeCab's words straddle a boundary."""
        inner = self.ends[:-1]
        if set(inner) <= set(self.starts):
            beginnings = [self.starts.index(end) for end in inner]
            chunks = group(self.words, self.starts, beginnings, len(self.text))
        else:
            spans = zip([0, *inner], self.ends, strict=True)
            chunks = [new_phrase(tokenizer.tokenize(self.text[s:e]), s, e, 0) for s, e in spans]
        mark_quotes(chunks, bracket_pairs(self.text))
        return chunks


def learn_boundaries(trees: Iterable[GoldTree]) -> Weights:
    recorder = Network()
    choices = []
    for tree in trees:
        for index in range(1, len(tree.words)):
            if may_begin(tree.words, index):
                describe_boundary(tree.words, index, recorder)
                choices.append(Choice.yes_or_no(recorder.keys(), tree.starts[index] in tree.ends))
    return learn(choices, BOUNDARIES)


def learn_heads(trees: Iterable[GoldTree], tokenizer: Tokenizer) -> Weights:
    recorder, options = Network(), Options()
    choices = []
    for tree in trees:
        chunks = tree.gold_chunks(tokenizer)
        for index in reversed(range(len(chunks) - 1)):
            options.find(chunks, index)
            heads, gold = options.heads[: options.count], tree.heads[index]
            if gold in heads and len(heads) > 1:
                described = []
                for rank in range(len(heads)):
                    describe_arc(chunks, index, options, rank, recorder)
                    described.append(recorder.keys())
                choices.append(Choice(described, [head == gold for head in heads]))
            chunks[index].head = gold if gold > index else heads[0]
    return learn(choices, HEADS)


def boundary_f(trees: Sequence[GoldTree], weights: Weights) -> float:
    """F over the boundaries inside sentences, in percent."""
    network = Network(weights)
    agreed = total = 0
    for tree in trees:
        found = {each.end for each in chunk(tree.text, tree.words, tree.starts, network)[:-1]}
        agreed += len(found.intersection(tree.ends))
        total += len(found) + len(tree.ends) - 1
    return 200 * agreed / total


def head_accuracy(trees: Sequence[GoldTree], weights: Weights, tokenizer: Tokenizer) -> float:
    """The percentage of right heads on gold boundaries, each sentence's last bunsetsu aside."""
    network = Network(weights)
    right = []
    for tree in trees:
        chunks = tree.gold_chunks(tokenizer)
        attach(chunks, network)
        right += [each.head == gold for each, gold in zip(chunks[:-1], tree.heads, strict=False)]
    return 100 * sum(right) / len(right)
