"""The labels that the scorer learns from, put together with the texts that they point into."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from shorten.spans import Span
from shorten.training.weights.sources import Sources, records

# A mark is (start, end, tier). An editor takes the first tier to lose a third of an article, and
# the second too to lose half. The third is a trap: what would make the sentence false.
Mark = tuple[int, int, int]
FIRST, SECOND, TRAP = 1, 2, 3


@dataclass
class Labels:
    """All that is known of one sentence. Offsets count from its start."""

    edits: list[Mark] | None = None
    reference: list[Mark] | None = None
    grades: dict[Span, int] = field(default_factory=dict)
    verdicts: dict[Span, str] = field(default_factory=dict)


class Passage(NamedTuple):
    """An article, or some lines of one, and the labels of its sentences."""

    id: str
    text: str
    sentences: dict[Span, Labels]


def is_held_out(article_id: str) -> bool:
    """No network learns from these. They measure it, and fit its calibration and factors."""
    return crc32(article_id.encode()) % 16 == 0


def passage_text(record: dict[str, Any], sources: Sources) -> str:
    if "text" in record:
        return str(record["text"])
    article = sources.articles[record["id"]]
    return "\n".join(article[start:end] for start, end in record.get("lines", [(0, len(article))]))


def read_passages(sources: Sources, folder: Path) -> list[Passage]:
    found: defaultdict[tuple[str, str], defaultdict[Span, Labels]] = defaultdict(
        lambda: defaultdict(Labels)
    )
    for path in sorted(folder.glob("*.jsonl.gz")):
        for record in records(path):
            sentences = found[record["id"], passage_text(record, sources)]
            for each in record.get("sentences", [record]):
                _note(each, sentences[tuple(each["span"])])
    for compression in sources.training_compressions:
        article = sources.articles.get(compression.article_id, compression.article)
        if (start := article.find(compression.sentence)) >= 0:
            span = start, start + len(compression.sentence)
            marks = [(first, last, FIRST) for first, last in compression.deleted]
            found[compression.article_id, article][span].reference = marks
    passages = [
        Passage(*name, {span: each for span, each in sentences.items() if each != Labels()})
        for name, sentences in found.items()
    ]
    return [passage for passage in passages if passage.sentences]


def _note(record: dict[str, Any], labels: Labels) -> None:
    if "edits" in record:
        labels.edits = [(start, end, tier) for start, end, tier in record["edits"]]
    if "deleted" in record:
        labels.reference = [(start, end, FIRST) for start, end in record["deleted"]]
    labels.grades.update({(start, end): grade for start, end, grade in record.get("grades", ())})
    labels.verdicts.update({(start, end): word for start, end, word in record.get("verdicts", ())})
