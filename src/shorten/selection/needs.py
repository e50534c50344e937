"""Which sentences a digest must keep together."""

from collections import defaultdict
from collections.abc import Iterable

from shorten.cuts.cut import Cut
from shorten.cuts.gaps import follows_gap
from shorten.scoring.coverage import Coverage
from shorten.text.article import Reading


class Needs:
    """`drops` has the cut of each sentence that may go. The rest, and their needs, are `fixed`."""

    def __init__(self, pool: list[Reading], drops: dict[Reading, Cut], coverage: Coverage) -> None:
        self._coverage = coverage
        self._numbered = {each.index: each for each in pool}
        self._needs: defaultdict[Reading, list[Reading]] = defaultdict(list)
        fixed = [each for each in pool if each not in drops]
        for sentence, cut in drops.items():
            for number in cut.needed_by or ():
                if number in self._numbered:
                    self._needs[self._numbered[number]].append(sentence)
                else:
                    fixed.append(sentence)
        self.fixed = self.closed(fixed)

    def closed(self, sentences: Iterable[Reading]) -> set[Reading]:
        """These, with all that they point at."""
        found, waiting = set(), list(sentences)
        while waiting:
            if (sentence := waiting.pop()) not in found:
                found.add(sentence)
                waiting += self._needs[sentence]
        return found

    def coherent(self, kept: set[Reading], core: set[Reading]) -> set[Reading]:
        """Those that read rightly without the rest of the article. The `core` stays in any case."""
        while True:
            left = set(kept)
            said: set[str] = set()
            for sentence in in_order(kept):
                if sentence in core or self._stands(sentence, left, said):
                    said |= self._coverage.words(sentence)
                else:
                    left.remove(sentence)
            if left == kept:
                return kept
            kept = left

    def gaps(self, kept: set[Reading]) -> int:
        return sum(self._is_after_gap(each, kept) for each in in_order(kept)[1:])

    def _stands(self, sentence: Reading, kept: set[Reading], said: set[str]) -> bool:
        if not kept.issuperset(self._needs[sentence]):
            return False
        return not self._is_after_gap(sentence, kept) or follows_gap(sentence, said)

    def _is_after_gap(self, sentence: Reading, kept: set[Reading]) -> bool:
        return self._numbered.get(sentence.index - 1, sentence) not in kept


def in_order(sentences: Iterable[Reading]) -> list[Reading]:
    return sorted(sentences, key=lambda each: each.index)
