"""Guards that leave no これ, 同社 or 翌日 pointing at what has gone."""

import cython

from shorten.search.guards.ties import Ties
from shorten.text.phrase import Phrase


def guard_references(ties: Ties) -> None:
    phrases: list[Phrase] = ties.phrases
    for phrase in phrases:
        if phrase.head >= 0 and "anaphor" in phrase.cues and phrases[phrase.head].tail == "も":
            ties.bind(phrase)  # いずれの|患者も
        if phrase.index == 0:
            continue
        previous = phrases[phrase.index - 1]
        if "same-time" in phrase.cues:
            _hold_nearest(ties, phrase, True)
        elif "same" in phrase.cues:
            _hold_nearest(ties, phrase, False)
        elif "anaphor" in phrase.cues or (phrase.role == "connective" and previous.full_stop):
            _hold_clause(ties, phrase)


@cython.cfunc
def _hold_nearest(ties: Ties, phrase: Phrase, date: cython.bint) -> None:
    """同社 and 同県 hold the last phrase with that character, and 同日 the last date."""
    noun = phrase.first.surface[1:]
    if not noun and len(phrase.words) > 1:
        noun = phrase.words[1].surface
    for index in range(phrase.index - 1, -1, -1):
        earlier: Phrase = ties.phrases[index]
        if (earlier.is_time and earlier.has_number) if date else _mentions(earlier, noun):
            ties.tie(phrase, earlier)
            return


@cython.cfunc
def _mentions(phrase: Phrase, noun: str) -> cython.bint:
    return noun != "" and noun in "".join([word.surface for word in phrase.words])


@cython.cfunc
def _hold_clause(ties: Ties, phrase: Phrase) -> None:
    """Hold the clause that ends last before the phrase."""
    for index in range(phrase.index - 1, -1, -1):
        earlier: Phrase = ties.phrases[index]
        if earlier.role in ("clause", "root") and earlier.head >= phrase.index:
            ties.tie(phrase, earlier)
            return
