"""What each part of an article is worth when whole sentences may go."""

from functools import cached_property
from math import inf
from typing import NamedTuple

from shorten.model.table import SubstringTable
from shorten.scoring.constants import bundled_constants
from shorten.scoring.importance import Option
from shorten.scoring.query import AnswerWorth
from shorten.scoring.worth import HeadlineWorth
from shorten.text.article import Article, Reading
from shorten.text.network import Network, load_weights


class Valuation(NamedTuple):
    """`Worth.shares`, on the scale of a cut's chance of harm.

    Context without its answer is of no use, however short. So under a question the `best`
    sentence stays, and no cut inside a sentence takes more than `most`.
    """

    shares: list[list[float]]
    best: int | None = None
    most: float = inf

    def permits(self, sentence: Reading, option: Option) -> bool:
        if option.cut.drops_sentence:
            return sentence.index != self.best
        return option.worth <= self.most


class Worths:
    def __init__(self, table: SubstringTable) -> None:
        self._table = table

    def of(self, article: Article, question: Reading | None) -> Valuation:
        constants = bundled_constants()["worth"]
        if question is None:
            return Valuation(self._headlines.shares(article, constants["headline"]))
        self._answers.ask(question)
        shares = self._answers.shares(article, constants["answer"])
        best = max(range(len(shares)), key=lambda index: shares[index][-1], default=None)
        return Valuation(shares, best, constants["answer"] * constants["most_of_answer"])

    @cached_property
    def _headlines(self) -> HeadlineWorth:
        return HeadlineWorth(Network(load_weights("headlines")), self._table)

    @cached_property
    def _answers(self) -> AnswerWorth:
        return AnswerWorth(Network(load_weights("answers")), self._table)
