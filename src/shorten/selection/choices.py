"""One sentence's scored cuts, as the greedy loop takes them."""

from typing import Any

import cython
from cython.cimports.libc.math import INFINITY

from shorten.cuts.cut import Cut
from shorten.result import Step, new_step
from shorten.scoring.importance import Importance, Option
from shorten.selection.greedy import Offer
from shorten.selection.group import Group
from shorten.spans import Span, union
from shorten.text.draft import Draft
from shorten.text.word import NUMERALS

_NUMERALS: str = cython.declare(str, NUMERALS)
_NO_TERMS: dict[str, float] = {}
# Below this share of a sentence, each further share that goes does this much harm.
_HOLLOW_SHARE: float = cython.declare(cython.double, 0.4)
_HARM_OF_HOLLOWING: float = cython.declare(cython.double, 2.0)


@cython.cclass
class Choices(Offer):
    def __init__(
        self,
        draft: Draft,
        options: list[Option],
        importance: Importance,
        group: Group | None = None,
        number: cython.int = 0,
    ) -> None:
        """With a group, this is its sentence of that number, and may go whole."""
        self._open(draft)
        self._options = [x for x in options if not is_protected(draft, x.cut)]
        self._importance, self._whole = importance, draft.length
        self._group, self._number = group, number
        # Where sentences may go, a dear cut competes with losing one.
        self.leeway = 1.0 if group is None else INFINITY
        self.taken: list[Option] = self.steps  # `standing_steps` makes real steps of them
        self._chosen: Option | None = None
        if group is not None:
            for holder in {x for each in self._options for x in each.cut.needed_by or ()}:
                group.waiting[holder].append(self)

    def choose(self, excess: cython.int) -> float:
        """KenLM is asked only about a cut that has a close rival."""
        lowest: cython.double = INFINITY
        second: cython.double = INFINITY
        favourite: Option | None = None
        for option in self._options:
            option.bound = INFINITY
            cut = option.cut
            if self._allows(cut) and (not cut.drops_sentence or self._may_drop()):
                option.length = self.draft.length_of(cut.start, cut.end)
                if cut.closer >= 0:
                    option.length += self.draft.length_of(cut.closer, cut.closer + 1)
                if self._group is None:
                    option.hollowing = self._hollowness(option.length) - self._hollowness(0)
                if self._importance.is_affordable(option, self.leeway):
                    option.bound = self._importance.at_least(option, excess)
            second = min(second, max(option.bound, lowest))
            if option.bound < lowest:
                favourite, lowest = option, option.bound
        self._chosen, self.slack = favourite, self._importance.slack
        if favourite is None or lowest + self.slack < second:
            return lowest
        return self.settle(excess)

    def settle(self, excess: cython.int) -> float:
        assert self._chosen is not None
        self.slack = 0.0
        lowest: cython.double = self._importance.of(self._chosen, self.draft.text, excess)
        for option in self._options:
            if option.bound < lowest:
                importance = self._importance.of(option, self.draft.text, excess)
                if importance < lowest:
                    self._chosen, lowest = option, importance
        return lowest

    def take(self, excess: cython.int) -> None:
        chosen = self._chosen
        assert chosen is not None
        cut = chosen.cut
        self._delete(cut)
        chosen.excess = excess
        self.taken.append(chosen)
        left: list[Option] = []
        for option in self._options:
            if option.cut.is_clear_of(cut):
                left.append(option)
            elif option.cut.contains(cut) and self.draft.size_of(option.cut.start, option.cut.end):
                option.discount(chosen)
                left.append(option)
        self._options = left
        if cut.drops_sentence and self._group is not None:
            self._group.standing.remove(self._number)
            self.freed = self._group.waiting[self._number]

    def force(self, option: Option) -> None:
        """Take this cut, whatever its importance."""
        self._chosen = option
        option.length = self.draft.length_of(option.cut.start, option.cut.end)
        self.take(option.length)

    def standing_steps(self) -> tuple[Step, ...]:
        """The steps, where one that has swallowed earlier ones stands for them all.

        With nothing to explain, one step stands for the whole sentence's.
        """
        standing: list[Option] = [
            self.taken[at] for at in range(len(self.taken)) if not self._is_swallowed(at)
        ]
        explains = self._importance.explains
        if len(standing) > 1 and not explains:
            spans: list[Span] = []
            sound: cython.double = 1.0
            for option in standing:
                spans += spans_of(option.cut, self.draft)
                sound *= 1 - option.risk
            return (new_step((union(spans), _NO_TERMS, 1 - sound)),)
        steps = []
        for option in standing:
            terms = self._importance.terms(option, self.draft.text) if explains else _NO_TERMS
            steps.append(new_step((spans_of(option.cut, self.draft), terms, option.risk)))
        return tuple(steps)

    def _is_swallowed(self, index: cython.int) -> cython.bint:
        for later in range(index + 1, len(self.taken)):
            if self.taken[later].cut.contains(self.taken[index].cut):
                return True
        return False

    def restore(self, step: Any, room: cython.int) -> None:
        option: Option = step
        index: cython.int = self.taken.index(option)
        group = self._group if option.cut.drops_sentence else None
        if option.length > room or (group is not None and not group.refills):
            return
        for later in self.taken[index + 1 :]:
            if not later.cut.is_clear_of(option.cut):
                return
        del self.taken[index]
        self._put_back(option.cut)
        held: list[Offer] = []
        if group is not None:
            group.standing.add(self._number)
            held = group.waiting[self._number]
        if self.is_sound() and not [each for each in held if not each.is_sound()]:
            return
        self.taken.insert(index, option)
        self._delete(option.cut)
        if group is not None:
            group.standing.remove(self._number)

    def is_sound(self) -> cython.bint:
        for option in self.taken:
            if not self._allows(option.cut):
                return False
        return True

    def _hollowness(self, going: cython.int) -> float:
        left: cython.double = self.draft.length - going
        return _HARM_OF_HOLLOWING * max(_HOLLOW_SHARE - left / self._whole, 0.0)

    def _delete(self, cut: Cut) -> None:
        self.draft.delete(cut.start, cut.end)
        if cut.closer >= 0:
            self.draft.delete(cut.closer, cut.closer + 1)

    def _put_back(self, cut: Cut) -> None:
        """What earlier cuts inside it took stays gone."""
        self.draft.restore(cut.start, cut.end)
        if cut.closer >= 0:
            self.draft.restore(cut.closer, cut.closer + 1)
        for option in self.taken:
            if cut.contains(option.cut):
                self._delete(option.cut)

    def _may_drop(self) -> cython.bint:
        return self._group is not None and self._group.is_open and len(self._group.standing) > 1

    def _allows(self, cut: Cut) -> cython.bint:
        start: cython.int
        end: cython.int
        if cut.holders is not None:
            for start, end in cut.holders:
                if self.draft.following(start) < end:
                    return False
        if (
            cut.needed_by is not None
            and self._group is not None
            and not cut.needed_by.isdisjoint(self._group.standing)
        ):
            return False
        if cut.closer >= 0 and _fuses(self.draft, cut.closer, cut.closer + 1):
            return False
        return not _fuses(self.draft, cut.start, cut.end)


def spans_of(cut: Cut, draft: Draft) -> tuple[Span, ...]:
    """All that it covers, in the article's offsets."""
    span = draft.original(cut.start), draft.original(cut.end)
    if cut.closer < 0:
        return (span,)
    return span, (draft.original(cut.closer), draft.original(cut.closer + 1))


def is_protected(draft: Draft, cut: Cut) -> cython.bint:
    if cut.closer >= 0 and draft.is_protected(cut.closer, cut.closer + 1):
        return True
    return draft.is_protected(cut.start, cut.end)


@cython.cfunc
def _fuses(draft: Draft, start: cython.int, end: cython.int) -> cython.bint:
    """Whether a deletion would make one number, or one Latin word, out of two."""
    before = draft.preceding(start)
    after = draft.following(end)
    if before < 0 or after == len(draft.text):
        return False
    left: cython.Py_UCS4 = draft.text[before]
    right: cython.Py_UCS4 = draft.text[after]
    if left < "\u0530" and right < "\u0530":
        return left.isalnum() and right.isalnum()
    # Most junctions have a kana, which is quicker to rule out than to look for.
    return not "ぁ" <= left <= "ヿ" and left in _NUMERALS and right in _NUMERALS
