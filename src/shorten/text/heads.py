"""Which later bunsetsu each bunsetsu depends on.

Japanese heads lie to the right and arcs do not cross. So, going from right to left, a bunsetsu
can only choose among its right neighbour and that neighbour's ancestors.
"""

import cython
from cython.cimports.libc.math import exp

from shorten.text.network import Network
from shorten.text.phrase import Phrase

# Only the two ends of a long chain are tried, which keeps a very long sentence cheap.
_NEAREST = cython.declare(cython.const[cython.int], 7)
_FURTHEST = cython.declare(cython.const[cython.int], 4)  # `Options.heads` has room for both


@cython.cclass
class Options:
    """The heads that one bunsetsu may have, nearest first: the first `count` of `heads`."""

    def __init__(self) -> None:
        self.heads, self.count = [0] * 11, 0

    def find(self, chunks: list[Phrase], index: cython.int) -> None:
        """No arc leaves a quotation or an inner sentence, or enters a quotation."""
        dependent = chunks[index]
        self.count = 0
        option: cython.int = index + 1
        while option >= 0:
            head = chunks[option]
            if head.quote < dependent.end:
                if dependent.full_stop:
                    self.count = 0
                self._add(option)
                if head.quote < dependent.quote or (head.full_stop and not dependent.full_stop):
                    break
            option = head.head
        if not self.count:
            self._add(len(chunks) - 1)

    def _add(self, option: cython.int) -> None:
        if self.count == _NEAREST + _FURTHEST:
            self.count -= 1
            for rank in range(_NEAREST, self.count):
                self.heads[rank] = self.heads[rank + 1]
        self.heads[self.count] = option
        self.count += 1


def mark_quotes(chunks: list[Phrase], pairs: list[tuple[int, int]]) -> None:
    """Note on each bunsetsu the innermost bracket that is still open after it."""
    opener: cython.int
    closer: cython.int
    for opener, closer in pairs:
        for each in chunks:
            if opener < each.end <= closer:
                each.quote = opener


def attach(chunks: list[Phrase], network: Network) -> None:
    """Set each bunsetsu's `head`, the runner-up `rival`, and the `confidence` in the head."""
    network.forget_parts()
    options = Options()
    index: cython.int
    for index in range(len(chunks) - 2, -1, -1):
        dependent = chunks[index]
        _describe_head(chunks, index + 1, network)
        chunks[index + 1].part = network.end_part()
        options.find(chunks, index)
        dependent.head = options.heads[0]
        if options.count == 1:
            continue
        _describe_dependent(chunks, index, network)
        own = network.end_part()
        for rank in range(options.count):
            _describe_pair(chunks, index, options, rank, network)
            network.end_part()
        best: cython.double = -1e9
        second: cython.double = -1e9
        for rank in range(options.count):
            option = options.heads[rank]
            score = network.score_of(own, own + 1 + rank, chunks[option].part)
            if score > best:
                second, dependent.rival = best, dependent.head
                best, dependent.head = score, option
            elif score > second:
                second, dependent.rival = score, option
        dependent.confidence = 1 / (1 + exp(second - best))


def describe_arc(
    chunks: list[Phrase], index: int, options: Options, rank: int, network: Network
) -> None:
    """The features of the option of this rank as the head of `chunks[index]`."""
    network.clear()
    _describe_dependent(chunks, index, network)
    _describe_head(chunks, options.heads[rank], network)
    _describe_pair(chunks, index, options, rank, network)


@cython.cfunc
def _describe_dependent(chunks: list[Phrase], index: cython.int, network: Network) -> None:
    _describe(chunks[index], 100, network)
    network.add(11, chunks[index - 1].ending_id if index else 0)


@cython.cfunc
def _describe_head(chunks: list[Phrase], index: cython.int, network: Network) -> None:
    head = chunks[index]
    _describe(head, 200, network)
    if head.head >= 0:
        above = chunks[head.head]
        network.add(12, above.ending_id)
        network.add(13, above.content.lemma_id)
        network.add(14, above.content.tag_id + above.is_predicate, head.head == index + 1)


@cython.cfunc
def _describe_pair(
    chunks: list[Phrase],
    index: cython.int,
    options: Options,
    rank: cython.int,
    network: Network,
) -> None:
    option: cython.int = options.heads[rank]
    dependent = chunks[index]
    head = chunks[option]
    ending = dependent.ending_id
    further: cython.int = options.count - 1 - rank
    network.add(1, ending, head.ending_id)
    network.add(2, ending, head.content.lemma_id)
    network.add(3, ending, head.content.tag_id + head.is_predicate)
    network.add(4, ending, min(option - index, 6))
    network.add(5, min(rank, 4), min(further, 3))
    network.add(6, ending, min(further, 2))
    network.add(7, dependent.content.lemma_id, head.ending_id)
    network.add(8, dependent.content.lemma_id, head.content.lemma_id)
    likeness = _likeness(dependent, head)
    network.add(9, likeness, ending)
    network.add(10, likeness)
    if head.head >= 0:
        network.add(15, _likeness(dependent, chunks[head.head]))
    for other in range(max(rank - 3, 0), rank):
        passed = chunks[options.heads[other]]
        network.add(16, passed.ending_id + passed.is_predicate * 2, ending)
        network.add(17, passed.content.tag_id + passed.is_predicate, passed.comma)
        network.add(18, _likeness(dependent, passed))
    for other in range(rank + 1, min(rank + 4, options.count)):
        network.add(19, chunks[options.heads[other]].ending_id)
    commas: cython.int = 0
    between: cython.int
    for between in range(max(index + 1, option - 30), option):
        sibling = chunks[between]
        commas += sibling.comma
        if sibling.head == option:
            network.add(20, sibling.ending_id)
            network.add(21, sibling.last.role_id, dependent.last.role_id)
    network.add(22, min(commas, 3), dependent.comma)


@cython.cfunc
def _describe(each: Phrase, template: cython.uint, network: Network) -> None:
    network.add(template, each.content.lemma_id)
    network.add(template + 1, each.content.tag_id, each.is_predicate)
    network.add(template + 2, each.content.last_char_id)
    network.add(template + 3, each.tail_id)
    network.add(template + 4, each.ending_id)
    network.add(template + 5, each.first.tag_id, min(len(each.words), 5))
    network.add(template + 6, each.comma + 2 * each.opens + 4 * each.closes + 8 * each.has_number)


@cython.cfunc
def _likeness(left: Phrase, right: Phrase) -> cython.uint:
    """Conjuncts resemble each other."""
    return (
        (left.content.last_char_id == right.content.last_char_id)
        + 2 * (left.content.tag_id == right.content.tag_id)
        + 4 * (left.first.lemma_id == right.first.lemma_id)
        + 8 * (left.first.tag_id == right.first.tag_id)
        + 16 * (left.content.script_id == right.content.script_id)
        + 32 * ((left.has_number and right.has_number) or (left.closes and right.closes))
    )
