"""The default method: an analysed article goes through propose, score and select."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, islice

from shorten.cuts.cut import Cut
from shorten.cuts.propose import Proposer
from shorten.model.folder import Model
from shorten.result import Sentence, Span
from shorten.scoring.constants import Factors, bundled_constants
from shorten.scoring.importance import Importance
from shorten.scoring.scorer import FastScorer, Scorer
from shorten.scoring.weights import weigher_for
from shorten.scoring.worths import Worths
from shorten.selection.budgets import Ceilings
from shorten.selection.choices import Choices, spans_of
from shorten.selection.digest import Digest
from shorten.cuts.sentences import lead_of
from shorten.selection.group import Group
from shorten.settings import Settings
from shorten.text.article import Article, Reading
from shorten.text.draft import Draft, draft_of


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
        self._settings = settings
        self._proposer = proposer or Proposer(settings.unit != "bunsetsu", settings.cut_quotes)
        self._scorer = scorer or FastScorer()
        self._weigher = weigher_for(settings.unit, model.table)
        self._worths = Worths(model.table)
        factors = factors or Factors(**bundled_constants()["default"])
        self._importance = Importance(factors, settings, model)

    def shorten(
        self,
        article: Article,
        sentences: list[Reading],
        protected: bytearray | None,
        question: Reading | None = None,
        markup: int = 0,
        wholes: Sequence[Span] = (),
    ) -> list[Sentence]:
        """`markup` is how much of a digest's ceiling goes to what is not prose.

        A cut takes all of each of the `wholes`, or none.
        """
        drops = self._settings.drops or question is not None
        ceilings = Ceilings(self._settings, article, sentences, drops)
        scored = self._options(article, ceilings, protected, wholes, question)
        for pool in ceilings.pools:
            options = dict(islice(scored, len(pool)))
            if not drops:
                ceilings.meet({x: self._offer(protected, x, options[x], None) for x in pool})
            elif question is None:
                ceilings.accept(
                    Digest(
                        options,
                        lead_of(pool),
                        self._worths.coverage(article),
                        partial(self._offer, protected),
                        partial(ceilings.fit, markup=markup),
                        self._settings.last_risk_limit,
                    ).choose()
                )
            else:
                answer = self._worths.answer(article, question)
                group = Group([each.index for each in sentences], refills=False)
                offers = {x: self._offer(protected, x, answer.permitted(x, options[x]), group) for x in pool}
                ceilings.fit(offers, group, markup)
                ceilings.accept(offers)
        return ceilings.sentences()

    def _options(self, article, ceilings, protected, wholes, question):
        settings = self._settings
        joints = {at for start, end in wholes for at in range(start + 1, end)}
        drops = self._settings.drops or question is not None
        limit = settings.last_risk_limit if question is None else settings.risk_limit
        changing = list(chain.from_iterable(ceilings.pools))
        proposed = self._proposer.propose(article, changing, drops, question is None)
        for sentence, cuts, logits in self._scorer.score(proposed):
            draft = draft_of(sentence, protected)
            self._weigher.read(draft, sentence.words, article.counts)
            options = self._importance.options(cuts, logits, self._weigher, limit)
            if protected:
                options = [x for x in options if not draft.is_protected(x.cut.start,x.cut.end)]
            if joints:
                options = [x for x in options if joints.isdisjoint(_edges(x.cut, draft))]
            if sentence in ceilings.spared:
                options = [each for each in options if each.cut.drops_sentence]
            yield sentence, options

    def _offer(self, protected, sentence, options, group):
        draft = draft_of(sentence, protected)
        draft.count_graphemes(True)
        return Choices(draft, options, self._importance, group, sentence.index)


def _edges(cut: Cut, draft: Draft) -> Iterable[int]:
    return chain.from_iterable(spans_of(cut, draft))
