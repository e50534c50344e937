"""What the labels of a sentence say of each of its cuts."""

from collections.abc import Iterable, Iterator
from math import nan

import numpy as np
from numpy.typing import NDArray

from shorten.cuts.cut import Cut
from shorten.cuts.propose import Proposer
from shorten.scoring.features import Features
from shorten.scoring.outputs import Output
from shorten.spans import Span
from shorten.text.article import Article, Reading
from shorten.text.morphemes import Tokenizer
from shorten.text.sentences import split_sentences
from shorten.training.scorer.batches import Example
from shorten.training.scorer.labels import FIRST, SECOND, TRAP, Labels, Mark, Passage

# The chances of RISK, FALSE and EMPTY.
VERDICTS = {
    "ok": (0.0, 0.0, 0.0),
    "doubtful": (0.46, 0.1, 0.14),
    "empty": (0.0, 0.0, 1.0),
    "grammar": (1.0, 0.0, nan),
    "false": (1.0, 1.0, nan),
}
_JUDGED = [Output.RISK, Output.FALSE, Output.EMPTY]
_GRADED = [Output.LOSES_DETAIL, Output.DOUBTFUL, Output.UNACCEPTABLE]
_CONTEXT_CHARS = 1000


def analysed(passage: Passage, tokenizer: Tokenizer) -> tuple[Article, list[Reading]]:
    """The passage up to a little past its labels, and the sentences that have any."""
    text = passage.text[: max(end for _, end in passage.sentences) + _CONTEXT_CHARS]
    article = Article(text, split_sentences(text), tokenizer)
    labelled = [x for x in article.sentences if x.words and (x.start, x.end) in passage.sentences]
    return article, labelled


def span_of(sentence: Reading, cut: Cut) -> Span:
    """A cut's offsets in the sentence as it was written."""
    if sentence.offsets is None:
        return cut.start, cut.end
    return sentence.offsets[cut.start], sentence.offsets[cut.end]


def positions_of(sentence: Reading) -> dict[int, int]:
    """The other way: from an offset as written to a position in the normalised text."""
    offsets = sentence.offsets or range(len(sentence.text) + 1)
    return {offset: position for position, offset in enumerate(offsets)}


def examples_of(passages: Iterable[Passage]) -> Iterator[list[Example]]:
    """For each passage, its labelled sentences with the cuts that a label bears on."""
    tokenizer, proposer, features = Tokenizer(), Proposer(), Features()
    for passage in passages:
        examples = []
        for sentence, tree, offered in proposer.propose(*analysed(passage, tokenizer)):
            labels = passage.sentences[sentence.start, sentence.end]
            cuts = {span_of(sentence, cut): cut for cut in offered}
            places = positions_of(sentence)
            traps = [(start, end) for start, end, tier in labels.edits or () if tier == TRAP]
            for start, end in [*labels.grades, *labels.verdicts, *traps]:
                if start in places and end in places and (start, end) not in cuts:
                    cuts[start, end] = Cut("labelled", places[start], places[end])
            source = passage.text[sentence.start : sentence.end]
            rows = {cut: _targets(source, span, cut, labels) for span, cut in cuts.items()}
            known = [cut for cut, row in rows.items() if not np.isnan(row).all()]
            if known:
                targets = np.stack([rows[cut] for cut in known])
                examples.append(Example.of(features, sentence, tree, known, targets))
        yield examples


def _targets(source: str, span: Span, cut: Cut, labels: Labels) -> NDArray[np.float32]:
    row = np.full(len(Output), nan, np.float32)
    if labels.edits is not None:
        row[Output.KEPT] = _kept(source, span, labels.edits, FIRST)
        row[Output.KEPT_AT_HALF] = _kept(source, span, labels.edits, SECOND)
        if row[Output.KEPT_AT_HALF] == 0:
            row[_JUDGED] = VERDICTS["ok"]
        elif (*span, TRAP) in labels.edits:
            row[Output.RISK] = 0.85  # a writer is quicker to see harm than a judge
    if labels.reference is not None:
        row[Output.KEPT_ALONE] = _kept(source, span, labels.reference, FIRST)
    if span in labels.grades:
        row[_GRADED] = labels.grades[span] > np.arange(len(_GRADED))
    if span in labels.verdicts:
        row[_JUDGED] = VERDICTS[labels.verdicts[span]]
    return row


def _kept(source: str, span: Span, marks: list[Mark], most: int) -> float:
    """0 if the editor made this cut, 1 if not, and NaN if it lies in or nearly matches another."""
    taken = [(start, end) for start, end, tier in marks if tier <= most]
    starts, ends = {start for start, _ in taken}, {end for _, end in taken}
    for start, end in same_results(source, span):
        gone = sum(max(min(end, last) - max(start, first), 0) for first, last in taken)
        if gone == end - start and start in starts and end in ends:
            return 0.0
    start, end = span
    gone = sum(max(min(end, last) - max(start, first), 0) for first, last in taken)
    return nan if gone >= 0.85 * (end - start) else 1.0


def same_results(source: str, span: Span) -> Iterator[Span]:
    """The spans whose loss leaves the same text, as in は[、えー]、 and は、[えー、]."""
    start, end = span
    while start and source[start - 1] == source[end - 1]:
        start, end = start - 1, end - 1
    yield start, end
    while end < len(source) and source[start] == source[end]:
        start, end = start + 1, end + 1
        yield start, end
