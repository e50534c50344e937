"""What shortening returns. Offsets count code points of the original text."""

from typing import NamedTuple

Span = tuple[int, int]


class Step(NamedTuple):
    """One deletion. It has several spans when it bridges earlier deletions."""

    spans: tuple[Span, ...]
    terms: dict[str, float]

    @property
    def importance(self) -> float:
        """The sum of the terms: the lowest of all candidates at this step."""
        return sum(self.terms.values())


class Sentence(NamedTuple):
    """One sentence's place, its ceiling, and the steps taken to meet it."""

    start: int
    end: int
    budget: int
    length: int
    steps: tuple[Step, ...]

    @property
    def over_budget(self) -> bool:
        return self.length > self.budget


class Result(NamedTuple):
    """A shortened article. `deleted` is sorted, and its spans neither touch nor overlap."""

    source: str
    text: str
    deleted: tuple[Span, ...]
    sentences: tuple[Sentence, ...]

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for sentence in self.sentences for step in sentence.steps)

    @property
    def over_budget(self) -> tuple[Sentence, ...]:
        return tuple(sentence for sentence in self.sentences if sentence.over_budget)

    @classmethod
    def of(cls, source: str, sentences: tuple[Sentence, ...]) -> "Result":
        """Apply the sentences' steps to the source."""
        deleted: list[Span] = []
        for start, end in sorted([s for each in sentences for x in each.steps for s in x.spans]):
            if deleted and deleted[-1][1] == start:
                start = deleted.pop()[0]
            deleted.append((start, end))
        kept = []
        position = 0
        for start, end in deleted:
            kept.append(source[position:start])
            position = end
        kept.append(source[position:])
        return cls(source, "".join(kept), tuple(deleted), sentences)
