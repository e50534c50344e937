"""The default method: an analysed article goes through propose, score and select."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice

from shorten.cuts.boxes import is_only_box
from shorten.cuts.propose import Context, Proposer
from shorten.cuts.sentences import lead_of, whole_sentences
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
from shorten.text.article import Article, Reading


@dataclass(slots=True)
class Request:
    """The `sentences` of an article that are to be shortened. It may be put again, with changes.

    `markup` is how much of a digest's ceiling goes to what is not prose. A cut takes nothing that
    is `protected`, and all of each of the `wholes` or none.
    """

    article: Article
    sentences: list[Reading]
    protected: bytearray | None = None
    question: Reading | None = None
    wholes: Sequence[Span] = ()
    markup: int = 0
    context: Context | None = None  # found the first time


class DefaultMethod:
    """Training tries other `factors`, and other stages."""

    def __init__(
        self,
        settings: Settings,
        model: Model,
        factors: Factors | None = None,
        proposer: Proposer | None = None,
        scorer: Scorer | None = None,
    ) -> None:
        self._settings, self._risk_limit = settings, settings.risk_limit
        self._proposer = proposer or Proposer(settings.unit != "bunsetsu", settings.cut_quotes)
        self._scorer = scorer or FastScorer()
        self._weigher = weigher_for(settings.unit, model.table)
        self._worths = Worths(model.table)
        factors = factors or Factors(**bundled_constants()["default"])
        self._importance = Importance(factors, settings, model)

    def shorten(self, requests: Sequence[Request]) -> list[list[Sentence]]:
        """The articles that lose no sentence are scored as one stream, which is faster."""
        plans = list(map(self._plan, requests))
        scored = self._scorer.score(self._proposed(plans))
        results = []
        for each, ceilings in plans:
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

    def _plan(self, request: Request) -> tuple[Request, Ceilings]:
        request.article.recall(request.sentences)
        drops = self._settings.drops or request.question is not None
        return request, Ceilings(self._settings, request.article, request.sentences, drops)

    def _proposed(self, plans: list[tuple[Request, Ceilings]]) -> Iterator[Proposed]:
        for request, ceilings in plans:
            for pool in () if ceilings.drops else ceilings.pools:
                context = request.context = request.context or Context(request.article)
                for sentence in pool:
                    yield self._proposer.cuts_of(context, sentence)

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
            proposed = [self._proposer.cuts_of(context, sentence)]
            return dict(stock.options(self._scorer.score(proposed), limit))[sentence]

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
        proposed = (self._proposer.cuts_of(context, x) for x in pool if x not in ceilings.spared)
        options = dict(stock.options(self._scorer.score(proposed), self._risk_limit))
        offers = {}
        for each in pool:
            drop = drops[each] if each in drops and stock.permits(each, drops[each]) else None
            offers[each] = stock.offer(
                each, answer.permitted(each, options.get(each, []), drop), group
            )
        return offers
