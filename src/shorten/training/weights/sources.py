"""Reading the labelled data. The *-test treebanks are read only to report figures."""

import json
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from xopen import xopen

from shorten.evaluation.alignment import align
from shorten.spans import Span, runs
from shorten.text.morphemes import Tokenizer
from shorten.training.weights.syntax import GoldTree


class Compression(NamedTuple):
    """`kept` has an entry for each character of the sentence, which stands in `article`."""

    article_id: str
    article: str
    sentence: str
    kept: list[bool]

    @property
    def deleted(self) -> list[Span]:
        return runs(at for at, kept in enumerate(self.kept) if not kept)


class Sources:
    """`folder` holds corpus/, registers/, bunsetsu/, compressions/ and questions/."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._tokenizer = Tokenizer()
        self.corpus, self.registers = self._texts("corpus"), self._texts("registers")
        self.articles = self.corpus | self.registers

    def _texts(self, name: str) -> dict[str, str]:
        paths = sorted(self._folder.glob(f"{name}/*.jsonl.gz"))
        return {record["id"]: record["text"] for path in paths for record in records(path)}

    def headlined(self) -> Iterator[dict[str, Any]]:
        return records(self._folder / "corpus" / "wikinews.jsonl.gz")

    def questions(self) -> list[dict[str, Any]]:
        return list(records(self._folder / "questions" / "jsquad-valid.jsonl.gz"))

    def treebank(self, name: str) -> list[GoldTree]:
        trees = records(self._folder / "bunsetsu" / f"{name}.jsonl.gz")
        return [GoldTree.of(each["bunsetsu"], each["heads"], self._tokenizer) for each in trees]

    def labelled_trees(self, labels: Path) -> list[GoldTree]:
        trees = []
        for label in records(labels):
            if "heads" in label:
                sentence, ends = self.articles[label["id"]][slice(*label["span"])], label["ends"]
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
            for each in records(self._folder / "compressions" / "train.jsonl.gz")
        ]


def records(path: Path) -> Iterator[dict[str, Any]]:
    with xopen(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)
