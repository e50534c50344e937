"""Parentheticals that only add to their host: a reading, an age, an abbreviation."""

import re

import cython

from shorten.cuts.cut import Cut
from shorten.cuts.proposal import Proposal
from shorten.text.cues import cue_set
from shorten.text.lexicon import Lexicon, Match
from shorten.text.patterns import deferred
from shorten.text.sentences import ends_in_closing_punctuation
from shorten.text.word import Word

_PART_OF_CLAIM = ("proviso", "condition", "exception", "negation")
_CLAIM_CUES: int = cython.declare(cython.longlong, cue_set(_PART_OF_CLAIM))
# A hedge in a longer parenthetical is about that parenthetical's own statement.
_MOST_WORDS_OF_HEDGE = 8
_LONGEST_LABEL = 4
_READING = deferred("[ぁ-ゖー・]+|[ァ-ー]+|[A-Za-z▁]+")
_ABBREVIATION = re.compile(r"[A-Z]{2,8}")


def propose_parentheticals(proposal: Proposal, is_digest: cython.bint) -> None:
    tree = proposal.tree
    words = tree.all_words
    if len(tree.words) == len(words):
        return
    closers = {opener: closer for opener, closer in tree.pairs if tree.text[opener] == "("}
    host: Word | None = None
    earlier: Cut | None = None
    index: cython.int = 0
    position: cython.int = 0
    while index < len(words):
        first, start = index, position
        is_aside: cython.bint = words[index].surface == "(" and position in closers
        end: cython.int = closers[position] + 1 if is_aside else position + 1
        while position < end:
            position += words[index].length
            index += 1
        if not is_aside:
            host = words[first] if words[first].surface != "▁" else host
        elif host is not None:
            # Elsewhere it leans on what follows: (1)申請, (株)山田, (妻の)証言.
            hosted: cython.bint = host.closes or not (host.is_symbol or host.is_function)
            hosted |= index == len(words) or words[index].kind in ("句点", "読点")
            inside = words[first + 1 : index - 1]
            closes: cython.bint = index == len(words) and ends_in_closing_punctuation(tree.text)
            if earlier is not None and inside and inside[0].initial == "同":
                # (年50ミリ超)…(同20ミリ超)
                earlier.holders = [*(earlier.holders or ()), (start, position)]
            if _qualifies(inside, tree.lexicon):
                proposal.mark_claim(start, position)
            elif is_digest and _is_reading(inside) and tree.is_sealed(start):
                proposal.add_inside_name(start, position)
            elif hosted and not closes:
                aside = proposal.add("aside", start, position)
                earlier = earlier if inside and inside[0].initial == "同" else aside
                if len(inside) == 1 and _ABBREVIATION.fullmatch(inside[0].surface):
                    _offer_full_name(proposal, start, position - 1)


@cython.cfunc
def _offer_full_name(proposal: Proposal, opener: cython.int, closer: cython.int) -> None:
    """[日本放送協会(]NHK[)]は. One that a later use depends on is pinned, and so not offered."""
    tree = proposal.tree
    for phrase in tree.phrases:
        noun = phrase.content
        if tree.starts[phrase.first_word + phrase.content_index] + noun.length == opener:
            is_name: cython.bint = noun.is_noun and not (noun.is_latin or phrase.has_number)
            if is_name and not (phrase.is_time or phrase.opens):
                proposal.add_unwrapping(phrase.start, opener, closer)


@cython.cfunc
def _is_reading(inside: list[Word]) -> cython.bint:
    """「Winny(ウィニー)」, 「ウサーマ(Osama)」"""
    return _READING.fullmatch("".join([word.surface for word in inside])) is not None


@cython.cfunc
def _converts_time(inside: list[Word], match: Match) -> cython.bint:
    """(日本時間8日) gives the time again. (日本時間) alone says which clock its host goes by."""
    if inside[match.last].surface != "時間" or match.last + 1 == len(inside):
        return False
    following = inside[match.last + 1]
    return following.is_number or following.has("time") or following.surface in ("の", "で", "翌")


@cython.cfunc
def _qualifies(inside: list[Word], lexicon: Lexicon) -> cython.bint:
    """(当時), (図書館を除く), (18歳以上). Any short label of common nouns is taken for one too."""
    for match in lexicon.find(inside):
        if match.cues & _CLAIM_CUES and not _converts_time(inside, match):
            return True
        if match.has("hedge") and len(inside) <= _MOST_WORDS_OF_HEDGE:
            return True
        # 以下 also opens a gloss: (以下、IJF), (日本時間、以下同じ).
        glosses: cython.bint = inside[match.first].surface == "以下" and (
            match.first == 0
            or inside[match.first - 1].is_symbol
            or (match.last + 1 < len(inside) and inside[match.last + 1].surface[0] == "同")
        )
        if match.has("scope") and not glosses:
            return True
    length: cython.int = 0
    for word in inside:
        if word.is_number or word.is_name or word.surface < "\u3400":
            return False
        length += word.length
    return length <= _LONGEST_LABEL
