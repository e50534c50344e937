"""The default method: an analysed article goes through propose, score and select."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import islice
from typing import Protocol

import cython

from shorten.cuts.boxes import is_only_box
from shorten.cuts.propose import Context, Proposer
from shorten.cuts.sentences import whole_sentences
from shorten.model.folder import Model
from shorten.result import Sentence
from shorten.scoring.constants import Factors, bundled_constants
from shorten.scoring.importance import Importance, Option
from shorten.scoring.scorer import FastScorer, Proposed, Scorer
from shorten.scoring.weights import weigher_for
from shorten.scoring.worths import Worths
from shorten.selection.attempts import Attempts, Offers
from shorten.selection.budgets import Ceilings
from shorten.selection.digest import Digest
from shorten.selection.group import Group
from shorten.selection.stock import Stock
from shorten.settings import Settings
from shorten.spans import Span
from shorten.text.article import Article, Reading, lead_of


class Proposes(Protocol):
    def cuts_of(self, context: Context, sentence: Reading) -> Proposed: ...


@cython.cclass
class Request:
    """The `sentences` of an article that are to be shortened. It may be put again, with changes.

    `markup` is how much of a digest's ceiling goes to what is not prose. A cut takes nothing that
    is `protected`, and all of each of the `wholes` or none.
    """

    def __init__(
        self,
        article: Article,
        sentences: list[Reading],
        protected: bytearray | None = None,
        question: Reading | None = None,
        wholes: Sequence[Span] = (),
    ) -> None:
        self.article, self.sentences = article, sentences
        self.protected, self.question, self.wholes = protected, question, wholes
        self.markup = 0
        self.context: Context | None = None  # found the first time


@cython.cclass
class DefaultMethod:
    """Training tries other `factors`, and other stages."""

    def __init__(
        self,
        settings: Settings,
        model: Model,
        factors: Factors | None = None,
        proposer: Proposes | None = None,
        scorer: Scorer | None = None,
    ) -> None:
        self._settings, self._risk_limit = settings, settings.risk_limit
        self._drops = settings.drops
        proposer = proposer or Proposer(settings.unit != "bunsetsu", settings.cut_quotes)
        self._cuts_of, self._score = proposer.cuts_of, (scorer or FastScorer()).score
        self._weigher = weigher_for(settings.unit, model.table)
        self._worths = Worths(model.table)
        factors = factors or Factors(**bundled_constants()["default"])
        self._importance = Importance(factors, settings, model)

    def shorten(self, requests: list[Request]) -> list[list[Sentence]]:
        """The articles that lose no sentence are scored as one stream, which is faster."""
        plans: list[Ceilings] = []
        for each in requests:
            each.article.recall(each.sentences)
            drops = self._drops or each.question is not None
            plans.append(Ceilings(self._settings, each.article, each.sentences, drops))
        scored = self._score(self._proposed(requests, plans))
        results = []
        for index in range(len(requests)):
            each, ceilings = requests[index], plans[index]
            stock = Stock(
                each.article, each.protected, each.wholes, self._importance, self._weigher
            )
            if not ceilings.drops:
                for pool in ceilings.pools:
                    ceilings.meet(stock.offers(islice(scored, len(pool)), self._risk_limit))
                    if len(ceilings.pools) > 1:
                        each.article.forget(pool)
            elif ceilings.pools:
                ceilings.accept(self._thinned(each, ceilings, stock))
            results.append(ceilings.sentences())
        return results

    def _proposed(self, requests: list[Request], plans: list[Ceilings]) -> Iterator[Proposed]:
        for index in range(len(requests)):
            request, ceilings = requests[index], plans[index]
            for pool in () if ceilings.drops else ceilings.pools:
                if request.context is None:
                    request.context = Context(request.article)
                for sentence in pool:
                    yield self._cuts_of(request.context, sentence)

    def _thinned(self, request: Request, ceilings: Ceilings, stock: Stock) -> Offers:
        if request.question is None:
            return self._digest(request.article, ceilings, stock, request.markup)
        group = Group([each.index for each in request.sentences], refills=False)
        offers = self._offers_for_question(
            request.article, ceilings, stock, request.question, group
        )
        ceilings.fit(offers, group, request.markup)
        return offers

    def _digest(self, article: Article, ceilings: Ceilings, stock: Stock, markup: int) -> Offers:
        @cache
        def options_of(sentence: Reading) -> list[Option]:
            if sentence in ceilings.spared:
                return []
            proposed = [self._cuts_of(context, sentence)]
            return dict(stock.options(self._score(proposed), limit))[sentence]

        (pool,), limit = ceilings.pools, self._risk_limit
        context = Context(article, drops=True, is_digest=True)
        cuts = whole_sentences(article, context.references, is_digest=True)
        drops = {each: cuts[each] for each in pool if stock.permits(each, cuts[each])}
        coverage = self._worths.coverage(article, ceilings.unread)
        outside = {each.index for each in article.sentences} - {each.index for each in pool}
        fit = partial(ceilings.fit, markup=markup)
        attempts = Attempts(stock, coverage, options_of, fit, outside)
        readable = [x for x in pool if x not in ceilings.unread and not is_only_box(x)]
        lead = lead_of(readable) or pool[0]
        return Digest(pool, lead, drops, coverage, attempts, ceilings.room, self._settings).choose()

    def _offers_for_question(
        self, article: Article, ceilings: Ceilings, stock: Stock, question: Reading, group: Group
    ) -> Offers:
        (pool,), context = ceilings.pools, Context(article, drops=True)
        drops = whole_sentences(article, context.references, is_digest=False)
        answer = self._worths.answer(article, question)
        proposed = (self._cuts_of(context, x) for x in pool if x not in ceilings.spared)
        options = dict(stock.options(self._score(proposed), self._risk_limit))
        offers = {}
        for each in pool:
            drop = drops[each] if each in drops and stock.permits(each, drops[each]) else None
            offers[each] = stock.offer(
                each, answer.permitted(each, options.get(each, []), drop), group
            )
        return offers
