"""One article's scored cuts, from which the loop's offers are made."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import cython

from shorten.cuts.cut import Cut
from shorten.scoring.importance import Importance, Option
from shorten.scoring.scorer import Scored
from shorten.scoring.weights import Weigher
from shorten.selection.budgets import draft_for_ratio
from shorten.selection.choices import Choices, is_protected, spans_of
from shorten.selection.group import Group
from shorten.spans import Span
from shorten.text.article import Article, Reading
from shorten.text.draft import Draft


@cython.cclass
class Stock:
    """A cut takes nothing that is `protected`, and all of each of the `wholes` or none."""

    def __init__(
        self,
        article: Article,
        protected: bytearray | None,
        wholes: Sequence[Span],
        importance: Importance,
        weigher: Weigher,
    ) -> None:
        self._article, self._protected = article, protected
        self._importance, self._weigher = importance, weigher
        self._joints = {at for start, end in wholes for at in range(start + 1, end)}

    def options(
        self, scored: Iterable[Scored], limit: float
    ) -> Iterator[tuple[Reading, list[Option]]]:
        for sentence, cuts, logits in scored:
            draft = draft_for_ratio(sentence, None)
            yield sentence, self._options(sentence, draft, cuts, logits, limit)

    def offers(self, scored: Iterable[Scored], limit: float) -> dict[Reading, Choices]:
        """Each sentence with all its options, where none may go whole."""
        offers = {}
        for sentence, cuts, logits in scored:
            draft = draft_for_ratio(sentence, self._protected)
            options = self._options(sentence, draft, cuts, logits, limit)
            offers[sentence] = Choices(draft, options, self._importance)
        return offers

    def permits(self, sentence: Reading, cut: Cut) -> bool:
        if not (self._protected or self._joints):
            return True
        draft = draft_for_ratio(sentence, self._protected)
        return not (is_protected(draft, cut) or self._splits(cut, draft))

    def offer(self, sentence: Reading, options: list[Option], group: Group | None) -> Choices:
        draft = draft_for_ratio(sentence, self._protected)
        return Choices(draft, options, self._importance, group, sentence.index)

    def _options(
        self, sentence: Reading, draft: Draft, cuts: list[Cut], logits: bytes, limit: float
    ) -> list[Option]:
        self._weigher.read(draft, sentence.words, self._article.counts)
        options = self._importance.options(cuts, logits, self._weigher, limit)
        return [x for x in options if not self._splits(x.cut, draft)] if self._joints else options

    def _splits(self, cut: Cut, draft: Draft) -> cython.bint:
        return not self._joints.isdisjoint(chain.from_iterable(spans_of(cut, draft)))
