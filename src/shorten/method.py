"""The default method: an analysed article goes through propose, score and select."""

from collections.abc import Iterable, Sequence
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
        joints = {at for start, end in wholes for at in range(start + 1, end)}
        drops = self._settings.drops or question is not None
        ceilings = Ceilings(self._settings, article, sentences, drops)
        group = Group([each.index for each in sentences], question is None) if drops else None
        valuation = self._worths.of(article, question) if drops else None
        changing = list(chain.from_iterable(ceilings.pools))
        scored = self._scorer.score(
            self._proposer.propose(article, changing, drops, question is None)
        )
        for pool in ceilings.pools:
            offers: dict[Reading, Choices] = {}
            for sentence, cuts, logits in islice(scored, len(pool)):
                draft = draft_of(sentence, protected)
                draft.count_graphemes(True)
                self._weigher.read(draft, sentence.words, article.counts)
                worth = valuation.shares[sentence.index] if valuation else None
                options = self._importance.options(cuts, logits, self._weigher, worth)
                if joints:
                    options = [x for x in options if joints.isdisjoint(_edges(x.cut, draft))]
                if valuation:
                    options = [each for each in options if valuation.permits(sentence, each)]
                if sentence in ceilings.spared:
                    options = [each for each in options if each.cut.drops_sentence]
                offers[sentence] = Choices(draft, options, self._importance, group, sentence.index)
            ceilings.meet(offers, group, markup)
        return ceilings.sentences()


def _edges(cut: Cut, draft: Draft) -> Iterable[int]:
    return chain.from_iterable(spans_of(cut, draft))
