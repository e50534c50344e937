"""Learning the keep term from reference compressions and from graded single cuts."""

from collections.abc import Iterable, Iterator

import numpy as np

from shorten.search.habits import Habits
from shorten.search.keep import describe_phrase, describe_trim
from shorten.search.trims import find_trims
from shorten.search.trims.trim import Trim
from shorten.text.morphemes import Tokenizer
from shorten.text.network import Network, Weights
from shorten.text.normalize import normalize
from shorten.text.phrase import Phrase
from shorten.text.syntax import Parser
from shorten.text.tree import Tree
from shorten.training.weights.learning import Choice, Recipe, blend, learn
from shorten.training.weights.sources import Compression, GradedCuts

RECIPE = Recipe(width=16, epochs=6, min_count=14, dropout=0.35, rate=0.03)
# References show what editors cut first, and grades what breaks a sentence. The score blends both.
SHARE_OF_GRADES = 0.6
# The chance that a cut of each grade makes a reader reject the sentence.
HARM_OF_GRADE = (0.0, 0.1, 0.7, 1.0)


class Examples:
    """Turns labelled sentences into the features of their cuts, each with its target."""

    def __init__(self, parser: Parser, habits: Habits) -> None:
        self._parser = parser
        self._habits = habits
        self._tokenizer = Tokenizer()
        self._recorder = Network()

    def of_references(self, compressions: Iterable[Compression]) -> Iterator[Choice]:
        """One for each phrase whose head the reference keeps, and each trim in a kept phrase."""
        for compression in compressions:
            tree, original = self._parse(compression.sentence)
            kept = [compression.kept[offset] for offset in original[:-1]]
            stands = [_stands(tree, phrase, kept) for phrase in tree.phrases]
            for phrase in tree.phrases[:-1]:
                if stands[phrase.head]:
                    # Where its dependents outlive it, the reference did not cut the subtree.
                    subtree = kept[tree.phrases[phrase.leftmost].start : phrase.end]
                    share = 1.0 if stands[phrase.index] else sum(subtree) / len(subtree)
                    yield self._phrase(tree, phrase, share)
            for trim in _trims(tree):
                if stands[trim.phrase.index]:
                    yield self._trim(tree, trim, float(np.mean(kept[trim.start : trim.end])))

    def of_grades(self, sentences: Iterable[GradedCuts]) -> Iterator[Choice]:
        """One for each graded cut that is still a cut of today's tree."""
        for _, _, sentence, grades in sentences:
            tree, original = self._parse(sentence)
            for phrase in tree.phrases[:-1]:
                start, end = original[tree.phrases[phrase.leftmost].start], original[phrase.end]
                grade = grades.get((start, end), grades.get((start + 1, end)))
                if grade is not None:
                    yield self._phrase(tree, phrase, HARM_OF_GRADE[grade])
            for trim in _trims(tree):
                grade = grades.get((original[trim.start], original[trim.end]))
                if grade is not None:
                    yield self._trim(tree, trim, HARM_OF_GRADE[grade])

    def _parse(self, sentence: str) -> tuple[Tree, list[int]]:
        """The tree, and for each position of its text the offset in the sentence."""
        text, offsets = normalize(sentence)
        tree = self._parser.parse(text, self._tokenizer.tokenize(text, offsets))
        return tree, np.maximum.accumulate(offsets or range(len(text) + 1)).tolist()

    def _phrase(self, tree: Tree, phrase: Phrase, target: float) -> Choice:
        describe_phrase(tree, phrase, self._habits, self._recorder)
        # Cues come from a set, whose order differs between runs and would steer the dropout.
        return Choice.yes_or_no(sorted(self._recorder.keys()), target)

    def _trim(self, tree: Tree, trim: Trim, target: float) -> Choice:
        describe_trim(tree, trim, self._recorder)
        return Choice.yes_or_no(self._recorder.keys(), target)


def learn_keep(
    examples: Examples, references: Iterable[Compression], grades: Iterable[GradedCuts]
) -> Weights:
    by_reference = learn(list(examples.of_references(references)), RECIPE)
    by_grade = learn(list(examples.of_grades(grades)), RECIPE)
    return blend([(by_reference, 1 - SHARE_OF_GRADES), (by_grade, SHARE_OF_GRADES)])


def _trims(tree: Tree) -> list[Trim]:
    return [trim for trim in find_trims(tree) if trim.kind != "padding"]


def _stands(tree: Tree, phrase: Phrase, kept: list[bool]) -> bool:
    places = zip(tree.starts[phrase.first_word :], phrase.words, strict=False)
    return phrase.head < 0 or any(kept[start] for start, word in places if word.is_content)
