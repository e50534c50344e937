"""What stays so that the article reads as one text: the lead's date, and what is pointed at."""

import re

import cython
from cython.cimports.shorten.text.roles import Role

from shorten.cuts.proposal import Proposal
from shorten.cuts.references import Reference
from shorten.text.phrase import Phrase
from shorten.text.word import NUMERALS

# Among the sentences that need a cut's words, this stands for the reader, who needs the date.
LEAD_DATE = -1
_NUMBER = f"[{NUMERALS}]+"
_DATE = re.compile(
    rf"(?:{_NUMBER}年)?(?:(?:{_NUMBER}|[今先来])月)?{_NUMBER}日(?![間目後前])|きょう|きのう|今日|昨日"
)


def pin_date(proposal: Proposal, drops: cython.bint) -> None:
    """The date of the main predicate, or failing that the first. A digest may yet lose it."""
    tree = proposal.tree
    dates = [
        (phrase.head != phrase.root, match.span())
        for phrase in tree.phrases
        if (phrase.has_number or phrase.is_time) and _may_name_day(tree.text, phrase)
        if (match := _DATE.search(tree.text, phrase.start, phrase.end))
    ]
    if not dates:
        return
    _, (start, end) = min(dates)
    if drops:
        proposal.link(start, end, LEAD_DATE, 0)
    else:
        proposal.pin(start, end)


@cython.cfunc
def _may_name_day(text: str, phrase: Phrase) -> cython.bint:
    """Each form of `_DATE` ends in one of these."""
    for position in range(phrase.start, phrase.end):
        if text[position] in "日う":
            return True
    return False


def pin_target(proposal: Proposal, reference: Reference, drops: cython.bint) -> None:
    """With `drops`, the sentence that points at it may yet go."""
    pointer, (sentence, start, end), described = reference
    if described:
        phrases = proposal.tree.phrases
        noun: Phrase = next(phrase for phrase in phrases if phrase.end > start)
        previous = phrases[noun.index - 1]
        if previous.head == noun.index and previous.role in (Role.RELATIVE, Role.GENITIVE):
            start = phrases[previous.leftmost].start
    if drops or pointer.sentence == sentence:
        proposal.link(start, end, pointer.sentence, pointer.start)
    else:
        proposal.pin(start, end)
