"""The paper's method, sentence by sentence."""

from itertools import accumulate

from shorten.classic.fluency import Fluency
from shorten.classic.runs import LONGEST_RUN, Runs
from shorten.classic.search import Search
from shorten.model.folder import Model
from shorten.result import Sentence
from shorten.scoring.constants import bundled_constants
from shorten.scoring.weights import weigher_for
from shorten.selection.budgets import is_sentence, is_shortened
from shorten.selection.greedy import select
from shorten.settings import Settings
from shorten.text.article import Article, Reading
from shorten.text.draft import Draft, draft_of
from shorten.text.syntax import Parser


class ClassicMethod:
    def __init__(self, settings: Settings, model: Model) -> None:
        self._settings = settings
        self._parser = Parser()
        self._fluency = Fluency(model.language_model)
        self._weigher = weigher_for(settings.unit, model.table)
        fitted = bundled_constants()["classic"][settings.unit]
        self._alpha = (
            fitted if settings.alpha is None else settings.alpha
        ) * settings.scales.weight

    def shorten(
        self, article: Article, sentences: list[Reading], protected: bytearray | None
    ) -> list[Sentence]:
        return [self._shorten(article, sentence, protected) for sentence in sentences]

    def _shorten(
        self, article: Article, sentence: Reading, protected: bytearray | None
    ) -> Sentence:
        start, end = sentence.start, sentence.end
        budget = length = end - start
        if is_shortened(article, sentence):
            budget = self._settings.budget(length, is_sentence(article, sentence))
        if length <= budget or not sentence.words:
            return Sentence(start, end, budget, length, ())
        draft = draft_of(sentence, protected)
        runs = Runs(draft, self._unit_ends(sentence, draft), LONGEST_RUN[self._settings.unit])
        self._fluency.read(draft)
        self._weigher.read(draft, sentence.words, article.counts)
        factor = self._settings.scales.perplexity
        search = Search(draft, runs, self._fluency, self._weigher, factor, self._alpha)
        select([search], budget)
        return Sentence(start, end, budget, draft.length, tuple(search.steps))

    def _unit_ends(self, sentence: Reading, draft: Draft) -> list[int]:
        if self._settings.unit == "bunsetsu":
            return [each.end for each in self._parser.chunk(draft.text, sentence.words)]
        if self._settings.unit == "morpheme":
            return list(accumulate([word.length for word in sentence.words]))
        return [end for end in range(1, draft.size + 1) if draft.is_boundary(end)]
