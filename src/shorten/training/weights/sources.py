"""Reading the labelled data. The *-test treebanks are read only to report figures."""

import json
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from xopen import xopen

from shorten.evaluation.alignment import align
from shorten.result import Span
from shorten.text.morphemes import Tokenizer
from shorten.training.weights.syntax import GoldTree


class Compression(NamedTuple):
    """`kept` has an entry for each character of the sentence, which stands in `article`."""

    article_id: str
    article: str
    sentence: str
    kept: list[bool]


class GradedCuts(NamedTuple):
    """Single deletions from a sentence, each graded from 0, harmless, to 3, unacceptable."""

    article_id: str
    article: str
    sentence: str
    grades: dict[Span, int]


class Sources:
    """`folder` holds corpus/, bunsetsu/ and compressions/. `labels` points into the corpus."""

    def __init__(self, folder: Path, labels: Path) -> None:
        self._folder = folder
        self._labels = list(_records(labels))
        self._tokenizer = Tokenizer()
        self.articles = {
            record["id"]: record["text"]
            for path in sorted(folder.glob("corpus/*.jsonl.gz"))
            for record in _records(path)
        }

    def treebank(self, name: str) -> list[GoldTree]:
        records = _records(self._folder / "bunsetsu" / f"{name}.jsonl.gz")
        return [GoldTree.of(each["bunsetsu"], each["heads"], self._tokenizer) for each in records]

    def labelled_trees(self) -> list[GoldTree]:
        trees = []
        for label in self._labels:
            if "heads" in label:
                sentence, ends = self._sentence(label), label["ends"]
                parts = [sentence[a:b] for a, b in zip([0, *ends], ends, strict=False)]
                trees.append(GoldTree.of(parts, label["heads"], self._tokenizer))
        return trees

    @cached_property
    def training_compressions(self) -> list[Compression]:
        return [
            Compression(
                each["id"],
                each["text"],
                each["sentence"],
                align(each["sentence"], each["references"][0]),
            )
            for each in _records(self._folder / "compressions" / "train.jsonl.gz")
        ]

    @cached_property
    def references(self) -> list[Compression]:
        """The training compressions, then the project's own."""
        compressions = list(self.training_compressions)
        for label in self._labels:
            if "deleted" in label:
                sentence = self._sentence(label)
                kept = [True] * len(sentence)
                for start, end in label["deleted"]:
                    kept[start:end] = [False] * (end - start)
                article = self.articles[label["id"]]
                compressions.append(Compression(label["id"], article, sentence, kept))
        return compressions

    @cached_property
    def graded_cuts(self) -> list[GradedCuts]:
        return [
            GradedCuts(
                label["id"],
                self.articles[label["id"]],
                self._sentence(label),
                {(start, end): grade for start, end, grade in label["grades"]},
            )
            for label in self._labels
            if "grades" in label
        ]

    def _sentence(self, label: dict[str, Any]) -> str:
        start, end = label["span"]
        return str(self.articles[label["id"]][start:end])


def _records(path: Path) -> Iterator[dict[str, Any]]:
    with xopen(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)
