"""Which sentences have a ceiling, and how those that share one meet it and account for it."""

from bisect import bisect_right
from itertools import groupby

import cython
from cython.cimports.libc.math import INFINITY

from shorten.result import Result, Sentence, new_sentence
from shorten.selection.choices import Choices
from shorten.selection.greedy import select
from shorten.selection.group import Group
from shorten.selection.leftovers import idle_gaps
from shorten.settings import Settings
from shorten.spans import Span
from shorten.text.article import Article, Reading
from shorten.text.draft import Draft, draft_of
from shorten.text.morphemes import ends_in_predicate
from shorten.text.normalize import PLACEHOLDER
from shorten.text.prose.language import is_left_alone
from shorten.text.sentences import ends_in_closing_punctuation, has_japanese

# Sentences. It bounds the scored cuts that are held, and a larger pool would choose no better.
LARGEST_POOL = 1000
# Under a smaller budget than this each character counts for more, and the price rises to match.
_SMALL_BUDGET = cython.declare(cython.const[cython.double], 30)


@cython.cclass
class Ceilings:
    """The default method's ceilings on one article. A ratio counts graphemes, the rest code points.

    `pools` has the sentences that may change, in runs that are cut together.
    Those in `spared` may only go whole. Of these, the `unread` are foreign or too long.
    """

    def __init__(
        self,
        settings: Settings,
        article: Article,
        sentences: list[Reading],
        drops: bool,
    ) -> None:
        self._settings, self._article, self._sentences = settings, article, sentences
        self.drops = drops
        self.spared: set[Reading] = set()
        self.unread: set[Reading] = set()
        self._shares: dict[Reading, int] = {}
        self._done: dict[Reading, Sentence] = {}
        self._size = 0
        changing = []
        total_chars, self._max_chars = settings.total_chars, settings.max_chars
        has_stops = bool(total_chars) and "。" in article.text
        for sentence in sentences:
            is_cut = bool(sentence.words) and is_shortened(article, sentence)
            if total_chars and is_cut:
                is_cut = not is_left_alone(article.text, sentence.start, sentence.end, has_stops)
            if not (is_cut or total_chars):
                continue
            length = len(sentence.text)
            if sentence.offsets is not None or not length:
                length = draft_for_ratio(sentence, None).length
            too_long = sentence.end - sentence.start > (self._max_chars or INFINITY)
            self._size += length
            share = settings.share(length, is_sentence(article, sentence))
            if not is_cut:
                self.unread.add(sentence)
                self.spared.add(sentence)
            elif share < length:
                self._shares[sentence] = share
            elif not (too_long or total_chars):
                self.spared.add(sentence)
            if drops or sentence not in self.spared:
                changing.append(sentence)
        self.pools = [changing] if changing else []
        if len(article.sentences) > LARGEST_POOL and not drops:
            self.pools = [list(pool) for _, pool in groupby(changing, _pool_of)]

    @property
    def room(self) -> int:
        """The most that may stay where sentences may go."""
        share = self._settings.whole_share(self._size)
        return min(share, self._settings.total_chars or share)

    def meet(self, offers: dict[Reading, Choices]) -> None:
        """Cut one pool to its ceilings, losing no sentence. Its drafts come counting graphemes."""
        self._meet_max_chars(offers)
        sharing: list[Reading] = []
        for each in offers:
            if each in self._shares:
                sharing.append(each)
            else:
                self._done[each] = self._report(each, offers[each], None)
        for pool in [sharing] if self._settings.pools else [[each] for each in sharing]:
            self._share_out(pool, [offers[each] for each in pool])

    def _share_out(self, pool: list[Reading], offers: list[Choices]) -> None:
        """Cut sentences that lend each other room."""
        shares: list[cython.int] = [self._shares.pop(each) for each in pool]
        budget: cython.int = 0
        for share in shares:
            budget += share
        for offer in offers:
            offer.leeway = max(_SMALL_BUDGET / max(budget, 1), 1)
        select(offers, budget)  # type: ignore[arg-type]
        spares = settle([shares[at] - offers[at].draft.length for at in range(len(pool))])
        for at in range(len(pool)):
            self._done[pool[at]] = self._report(pool[at], offers[at], spares[at])

    def fit(self, offers: dict[Reading, Choices], group: Group, markup: int) -> bool:
        """The same where sentences may go, as those not on offer have. Gives whether they fit.

        `markup` is how much of a digest's ceiling goes to what is not prose.
        """
        self._meet_max_chars(offers)
        group.is_open = True
        settings, pool = self._settings, list(offers.values())
        ceiling = settings.whole_share(self._size)
        select([*pool], ceiling)
        fits = sum([each.draft.length for each in pool]) <= ceiling
        if settings.total_chars is not None:
            for offer in pool:
                offer.draft.count_graphemes(False)
            # The gaps between sentences count too, and which of them stay is known only after.
            total = min(settings.total_chars - markup, len(self._article.text))
            room, tried = total, total + 1
            while room < tried:
                tried = room
                select([*pool], tried)
                room = total - self._outside(offers)
            fits &= sum([each.draft.length for each in pool]) <= room
            for offer in pool:
                offer.draft.count_graphemes(True)
        return fits

    def accept(self, offers: dict[Reading, Choices]) -> None:
        """Account for the ratio, after `fit`. A digest is measured with its markup, later."""
        lengths = [each.draft.length for each in offers.values()]
        cuttable = [x for x in offers if offers[x].draft.length and x not in self.spared]
        excess = sum(lengths) - self._settings.whole_share(self._size) if cuttable else 0
        for (sentence, offer), share in zip(offers.items(), spread(excess, lengths), strict=True):
            self._done[sentence] = self._report(sentence, offer, -share)

    def sentences(self) -> list[Sentence]:
        return [self._done.get(x) or self._report(x, None, None) for x in self._sentences]

    def _meet_max_chars(self, offers: dict[Reading, Choices]) -> None:
        """No cut is too dear here, since one character too many is already a miss."""
        if (ceiling := self._max_chars) is not None:
            for offer in offers.values():
                offer.draft.count_graphemes(False)
                leeway, offer.leeway = offer.leeway, INFINITY
                select([offer], min(ceiling, offer.draft.length))
                offer.leeway = leeway
                offer.draft.count_graphemes(True)

    def _outside(self, offers: dict[Reading, Choices]) -> int:
        """How many characters of the article stay besides those of the pool."""
        text, sentences, pool = self._article.text, self._sentences, set(self.pools[0])
        outside = len(text) - sum([each.end - each.start for each in pool])
        if not outside:
            return 0
        spans = [(each.start, each.end) for each in sentences]
        dropped = [x in pool and not (x in offers and offers[x].draft.length) for x in sentences]
        gaps = idle_gaps(text, spans, dropped).values()
        return outside - sum([end - start for each in gaps for start, end in each])

    def _report(self, sentence: Reading, offer: Choices | None, spare: int | None) -> Sentence:
        start, end = sentence.start, sentence.end
        length = budget = end - start
        if offer is None:
            if not sentence.words and is_shortened(self._article, sentence):
                budget = self._settings.budget(length, is_sentence=True)
            return new_sentence((start, end, budget, length, ()))
        offer.draft.count_graphemes(False)
        length = offer.draft.length
        if spare is not None:
            budget = length + spare
        budget = min(budget, self._max_chars or budget)
        return new_sentence((start, end, budget, length, offer.standing_steps()))


def draft_for_ratio(sentence: Reading, protected: bytearray | None) -> Draft:
    """It counts graphemes. Blanks stand for a sentence that was too long to read."""
    if not sentence.text:
        sentence = Reading(sentence.index, sentence.start, sentence.end)
        sentence.text = PLACEHOLDER * (sentence.end - sentence.start)
    draft = draft_of(sentence, protected)
    draft.count_graphemes(True)
    return draft


def sharing_a_budget(
    settings: Settings, sentences: list[Reading], spans: list[Span]
) -> list[Reading]:
    """The sentences whose cuts may change once these spans are protected, where none is dropped."""
    starts = [each.start for each in sentences]
    touched = {sentences[bisect_right(starts, at) - 1] for span in spans for at in range(*span)}
    if not settings.pools:
        return [each for each in sentences if each in touched]
    pools = {_pool_of(each) for each in touched}
    return [each for each in sentences if _pool_of(each) in pools]


def _pool_of(sentence: Reading) -> int:
    return sentence.index // LARGEST_POOL


@cython.ccall
def is_shortened(article: Article, sentence: Reading) -> bool:
    """Whether any ceiling applies."""
    return has_japanese(article.text[sentence.start : sentence.end])


@cython.ccall
def is_sentence(article: Article, sentence: Reading) -> bool:
    """Whether the ratio applies, as it does not to a headline."""
    closed = ends_in_closing_punctuation(article.text[sentence.start : sentence.end])
    return closed or not sentence.words or ends_in_predicate(sentence.words)


@cython.ccall
def settle(spares: list[int]) -> list[int]:
    """Pass what sentences have to spare to those that are short of room, as far as it goes.

    Each number is a ceiling less a length. The total stays, and no two results differ in sign.
    """
    spare: cython.int
    change: cython.int
    lent: cython.int = 0
    borrowed: cython.int = 0
    for spare in spares:
        lent, borrowed = lent + max(spare, 0), borrowed + max(-spare, 0)
    lent = borrowed = min(lent, borrowed)
    settled = []
    for spare in spares:
        change = -min(spare, lent) if spare > 0 else min(-spare, borrowed)
        lent, borrowed = lent + min(change, 0), borrowed - max(change, 0)
        settled.append(spare + change)
    return settled


def spread(excess: int, limits: list[int]) -> list[int]:
    """Lay an article's excess on its first sentences, each up to its limit."""
    shares = []
    for limit in limits:
        shares.append(max(min(excess, limit), 0))
        excess -= shares[-1]
    return shares


def charged(result: Result, ceiling: int) -> Result:
    """The result, over budget by at least as much as its whole text is above the ceiling."""
    known = sum(each.length - each.budget for each in result.over_budget)
    limits = [min(each.length, each.budget) for each in result.sentences]
    shares = spread(len(result.text) - ceiling - known, limits)
    sentences = [
        each._replace(budget=limit - share) if share else each
        for each, limit, share in zip(result.sentences, limits, shares, strict=True)
    ]
    return Result.of(result.source, tuple(sentences))
