"""Learning the keep term from reference compressions."""

from collections.abc import Iterable, Iterator

from shorten.search.keep import describe_phrase, describe_trim
from shorten.search.trims import parentheticals, word_trims
from shorten.text.lexicon import bundled_lexicon
from shorten.text.morphemes import Tokenizer
from shorten.text.network import Network, Weights
from shorten.text.normalize import normalize
from shorten.text.phrase import Phrase
from shorten.text.syntax import Parser
from shorten.text.tree import Tree
from shorten.training.weights.learning import Choice, Recipe, learn
from shorten.training.weights.sources import Compression

KEEP = Recipe(width=16, epochs=8, min_count=5, dropout=0.35, rate=0.05, members=2)


def keep_choices(compressions: Iterable[Compression], parser: Parser) -> Iterator[Choice]:
    """One example for each phrase whose head the reference keeps, and each trim in a kept one."""
    tokenizer, recorder = Tokenizer(), Network()
    for compression in compressions:
        text, offsets = normalize(compression.sentence)
        tree = parser.parse(text, tokenizer.tokenize(text, offsets))
        kept = _by_position(compression.kept, offsets)
        stands = [_stands(tree, phrase, kept) for phrase in tree.phrases]
        # A phrase whose own words go while its dependents stay is no subtree to cut.
        for phrase in tree.phrases[:-1]:
            if stands[phrase.head]:
                span = kept[tree.phrases[phrase.leftmost].start : phrase.end]
                share = 1.0 if stands[phrase.index] else min(1.0, 1.25 * sum(span) / len(span))
                describe_phrase(tree, phrase, recorder)
                yield Choice.yes_or_no(recorder.keys(), share)
        for trim in parentheticals(tree, bundled_lexicon()) + word_trims(tree):
            if stands[trim.phrase.index]:
                describe_trim(tree, trim, recorder)
                share = sum(kept[trim.start : trim.end]) / (trim.end - trim.start)
                yield Choice.yes_or_no(recorder.keys(), share)


def learn_keep(compressions: Iterable[Compression], parser: Parser) -> Weights:
    return learn(list(keep_choices(compressions, parser)), KEEP)


def _by_position(kept: list[bool], offsets: list[int] | None) -> list[bool]:
    """From the sentence as written to its normalised text."""
    if offsets is None:
        return kept
    moved: list[bool] = []
    for offset in offsets[:-1]:
        moved.append(kept[offset] if offset >= 0 else moved[-1])
    return moved


def _stands(tree: Tree, phrase: Phrase, kept: list[bool]) -> bool:
    starts = tree.starts[phrase.first_word :]
    return (
        any(
            kept[start]
            for start, word in zip(starts, phrase.words, strict=False)
            if word.is_content
        )
        or phrase.head < 0
    )
