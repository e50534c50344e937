"""Whether a sentence still reads rightly when the one before it is gone."""

from collections.abc import Iterator

from shorten.cuts.sentences import ONLY_ADDING, points_back
from shorten.text.article import SAID_BEFORE, Reading
from shorten.text.word import Word

# A word of one character, or a number, is shared by chance.
_SHORTEST_LINK = 2
_FEWEST_LINKS = 2


def follows_gap(sentence: Reading, said: set[str]) -> bool:
    """Whether it stands by itself after sentences that have `said` these words.

    It needs a subject of its own, which with what precedes it takes up something that was said.
    Its other words must not rest on what was said only in the sentences that went.
    """
    words, subject = sentence.words, _subject_of(sentence)
    opens_with_link = bool(words) and words[0].pos in ("接続詞", "副詞")
    if subject is None or (opens_with_link and words[0].lemma not in ONLY_ADDING):
        return False
    links = [at for at, word in enumerate(words) if _links(word) and word.surface in said]
    if len({words[at].surface for at in links}) < _FEWEST_LINKS or links[0] > subject:
        return False
    if any(points_back(words[at]) for at in _unbracketed(sentence)):
        return False
    last = words[subject]
    return not (sentence.echoes[subject] & SAID_BEFORE and last.surface not in said)


def said_only_elsewhere(sentence: Reading, said: set[str]) -> list[int]:
    """Where it repeats a word that the reader has not had."""
    places, position = [], 0
    for word, echo in zip(sentence.words, sentence.echoes, strict=True):
        if echo & SAID_BEFORE and word.surface not in said:
            places.append(position)
        position += word.length
    return places


def _subject_of(sentence: Reading) -> int | None:
    """The last word of the first noun with は or が. One with も adds to what went before."""
    words = sentence.words
    for at in _unbracketed(sentence):
        particle = words[at].surface if at and words[at].is_function else ""
        if particle == "も":
            return None
        if particle in ("は", "が") and (words[at - 1].is_noun or words[at - 1].closes):
            return at - 1
    return None


def _unbracketed(sentence: Reading) -> Iterator[int]:
    depth = 0
    for at, word in enumerate(sentence.words):
        depth = max(depth + word.opens - word.closes, 0)
        if not depth:
            yield at


def _links(word: Word) -> bool:
    is_figure = word.is_number or word.has("time")
    return word.is_noun and word.length >= _SHORTEST_LINK and not is_figure
