"""An analysed article: its sentences, their words, and which words it repeats."""

import cython

from shorten.text.morphemes import Tokenizer
from shorten.text.normalize import normalize
from shorten.text.sentences import MAX_SENTENCE_CHARS
from shorten.text.typography import level
from shorten.text.word import Word

# The bits of `Reading.echoes`.
SAID_BEFORE = 1
JUST_SAID = 2  # in this sentence or the one before
SAID_LATER = 4
PAIR_SAID_BEFORE = 8  # together with the word before it


class Reading:
    """The sentence from `start` to `end` of its article, where it is number `index`.

    `text` and `offsets` are from `normalize`. One too long for MeCab has no text and no words.
    """

    def __init__(
        self,
        index: cython.int,
        start: cython.int,
        end: cython.int,
        text: str,
        offsets: list[int] | None,
        words: list[Word],
    ) -> None:
        self.index = index
        self.start = start
        self.end = end
        self.text = text
        self.offsets = offsets
        self.words = words
        self.echoes = bytearray(len(words))


class Article:
    """`counts` has the term frequencies. The paper's method reads its text without `levelled`."""

    def __init__(
        self, text: str, spans: list[tuple[int, int]], tokenizer: Tokenizer, levelled: bool = True
    ) -> None:
        self.text = text
        self.sentences: list[Reading] = []
        self.counts: dict[str, int] = {}
        word: Word
        for start, end in spans:
            form, offsets = normalize(text[start:end] if end - start <= MAX_SENTENCE_CHARS else "")
            if levelled:
                form, offsets = level(form, offsets)
            words = tokenizer.tokenize(form, offsets)
            self.sentences.append(Reading(len(self.sentences), start, end, form, offsets, words))
            for word in words:
                self.counts[word.surface] = self.counts.get(word.surface, 0) + 1
        _mark_echoes(self.sentences)


@cython.cfunc
def _mark_echoes(sentences: list[Reading]) -> None:
    said_before: cython.int = SAID_BEFORE
    just_said: cython.int = JUST_SAID
    said_later: cython.int = SAID_LATER
    pair_said_before: cython.int = PAIR_SAID_BEFORE
    latest: dict[str, tuple[Reading, int]] = {}
    pairs: set[int] = set()
    earlier: Reading
    place: cython.int
    for sentence in sentences:
        previous: cython.longlong = 0
        for index in range(len(sentence.words)):
            word = sentence.words[index]
            if not (word.is_function or word.is_symbol):
                mention = latest.get(word.surface)
                pair: cython.longlong = (previous * 0x3779B1 ^ word.surface_id) & 0x3FFFFFFF
                if mention is not None:
                    earlier, place = mention
                    earlier.echoes[place] |= said_later
                    sentence.echoes[index] = (
                        said_before
                        + just_said * (earlier.index + 1 >= sentence.index)
                        + pair_said_before * (pair in pairs)
                    )
                latest[word.surface] = (sentence, index)
                pairs.add(pair)
            previous = word.surface_id


def read_alone(text: str, tokenizer: Tokenizer) -> Reading:
    """A question or a headline, taken as one sentence."""
    return Article(text, [(0, len(text))], tokenizer).sentences[0]
