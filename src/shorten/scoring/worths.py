"""What each part of an article is worth when whole sentences may go."""

from functools import cached_property
from typing import NamedTuple

from shorten.cuts.cut import Cut
from shorten.model.table import SubstringTable
from shorten.scoring.constants import bundled_constants
from shorten.scoring.coverage import Coverage
from shorten.scoring.headline import HeadlineWorth
from shorten.scoring.importance import Option, harmless
from shorten.scoring.query import AnswerWorth
from shorten.scoring.worth import running_totals
from shorten.text.article import Article, Reading
from shorten.text.network import Network, load_weights


class Answer(NamedTuple):
    """Where the answer may lie: `Worth.shares`, on the scale of a cut's chance of harm.

    Context without its answer is of no use, however short. So the `best` sentence stays, and no
    cut inside a sentence takes more than `most`.
    """

    shares: list[list[float]]
    best: int | None
    most: float

    def permitted(self, sentence: Reading, options: list[Option], drop: Cut | None) -> list[Option]:
        """The cuts that may be taken, each with its worth."""
        worths = running_totals(sentence, self.shares[sentence.index])
        valued = [x for x in [each.valued(worths) for each in options] if x.worth <= self.most]
        if drop is not None and sentence.index != self.best:
            valued.append(harmless(drop, worths[-1]))
        return valued


class Worths:
    def __init__(self, table: SubstringTable) -> None:
        self._table = table

    def coverage(self, article: Article, unread: set[Reading]) -> Coverage:
        whole = bundled_constants()["worth"]["headline"]
        return Coverage(article, self._headlines.shares(article, whole), unread)

    def answer(self, article: Article, question: Reading) -> Answer:
        constants = bundled_constants()["worth"]
        self._answers.ask(question)
        shares = self._answers.shares(article, constants["answer"])
        best = max(range(len(shares)), key=lambda index: sum(shares[index]), default=None)
        return Answer(shares, best, constants["answer"] * constants["most_of_answer"])

    @cached_property
    def _headlines(self) -> HeadlineWorth:
        return HeadlineWorth(Network(load_weights("headlines")), self._table)

    @cached_property
    def _answers(self) -> AnswerWorth:
        return AnswerWorth(Network(load_weights("answers")), self._table)
