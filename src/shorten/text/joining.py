"""Where neighbouring bunsetsu make one phrase."""

import cython

from shorten.text.bunsetsu import Bunsetsu
from shorten.text.keys import zeros
from shorten.text.lexicon import Match
from shorten.text.word import Word

_AFTER_TE = ("いる", "おる", "ある", "いく", "くる", "しまう", "みる", "おく", "もらう", "ください")
_SIGNS = frozenset("+-−±▲△▼▽¥$€£#~〜")
_BESIDE_NUMBER = cython.declare(cython.const[cython.int], 255)


def find_joints(words: list[Word], matches: list[Match]) -> bytearray:
    """For each word, nonzero if no phrase may begin at it. `particle_start` reads the value."""
    joints = zeros(len(words) + 1)
    for match in matches:
        after: cython.int = match.last + 1
        if _is_particle(words, match):
            for position in range(match.first + 1, after):
                joints[position] = position - match.first
        # A number and its qualifier: 氷点下|3度, 3割|近く.
        if after < len(words) and words[after].is_number and match.has("before-number"):
            joints[after] = joints[after] or _BESIDE_NUMBER
        if match.first > 1:
            counter = words[match.first - 1]
            counts = counter.is_number or (counter.is_noun and words[match.first - 2].is_number)
            if counts and match.has("after-number"):
                joints[match.first] = joints[match.first] or _BESIDE_NUMBER
    return joints


def particle_start(joints: bytearray, position: cython.int) -> cython.int:
    """For a later word of a particle such as に|つい|て, the index of its first. Otherwise 0."""
    distance: cython.int = joints[position]
    return 0 if distance in (0, _BESIDE_NUMBER) else position - distance


@cython.cfunc
def _is_particle(words: list[Word], match: Match) -> cython.bint:
    if match.first == 0 or not words[match.first].is_function or not match.has("compound"):
        return False
    if match.last + 1 == len(words):
        return True
    # Before an auxiliary the verb is a real one: 席についている, 首位に次いだ.
    after = words[match.last + 1]
    if after.conjugates and after.lemma in _AFTER_TE and words[match.last].surface == "て":
        return False
    return after.pos != "助動詞" and after.surface != "て"


def is_one_expression(left: Bunsetsu, right: Bunsetsu) -> cython.bint:
    """Whether a boundary runs through a name or a number, or parts it from what qualifies it."""
    if left.first.is_symbol or right.first.is_symbol:
        return True  # symbols alone are no phrase
    if right.first.is_number and left.words[-1].surface in _SIGNS:
        return True
    if left.tail or left.comma or left.full_stop or not left.content.is_noun:
        return False
    if left.content.is_prefix or right.first.is_suffix:
        return True
    ending: Word = left.words[-1]
    if ending.closes or right.words[0] is not right.first:
        return False
    if left.content.is_number or (right.first.is_number and not left.content.is_adverbial):
        return right.first.is_noun
    if ending.surface == "・":
        return _is_foreign(left.content) and _is_foreign(right.first)
    return right.first.is_noun and not (left.has_number or left.content.is_adverbial)


@cython.cfunc
def _is_foreign(word: Word) -> cython.bint:
    return word.is_latin or "ァ" <= word.initial <= "ヺ"
