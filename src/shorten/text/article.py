"""An analysed article: its sentences, their words, and which words it repeats."""

import cython

from shorten.text.keys import KeyMap, zeros
from shorten.text.morphemes import Tokenizer
from shorten.text.normalize import normalize
from shorten.text.sentences import MAX_SENTENCE_CHARS, ends_in_closing_punctuation
from shorten.text.typography import level
from shorten.text.word import Word

# The bits of `Reading.echoes`.
SAID_BEFORE = 1
JUST_SAID = 2  # in this sentence or the one before
SAID_LATER = 4
PAIR_SAID_BEFORE = 8  # together with the word before it
# Room for the spellings of an ordinary article is made at once. A longer one grows its tables.
_MOST_EXPECTED: int = cython.declare(cython.int, 2000)
_UNREAD: list[Word] = []
_NO_ECHOES = bytearray()


@cython.no_gc
@cython.cclass
class Reading:
    """The sentence from `start` to `end` of its article, where it is number `index`.

    `text` and `offsets` are from `normalize`. One too long for MeCab has no text and no words.
    """

    def __init__(self, index: cython.int, start: cython.int, end: cython.int) -> None:
        """Its article reads it."""
        self.index = index
        self.start = start
        self.end = end
        self.text = ""
        self.offsets: list[int] | None = None
        self.words = _UNREAD
        self.echoes = _NO_ECHOES


@cython.no_gc
@cython.cclass
class Counts:
    """An article's term frequencies, by surface."""

    def __init__(self, expected: cython.int) -> None:
        self._counts = KeyMap(expected)

    def add(self, words: list[Word]) -> None:
        for word in words:
            self._counts.put(word.key, self.of(word) + 1)

    def of(self, word: Word) -> cython.int:
        return self._counts.get(word.key, 0)


@cython.no_gc
@cython.cclass
class Article:
    """The paper's method reads its text without `levelled`."""

    def __init__(
        self, text: str, spans: list[tuple[int, int]], tokenizer: Tokenizer, levelled: bool = True
    ) -> None:
        self.text = text
        self.sentences: list[Reading] = []
        expected: cython.int = expected_spellings(text)
        self.counts = Counts(expected)
        tokenizer.make_room()
        self._tokenizer, self._is_levelled = tokenizer, levelled
        for start, end in spans:
            sentence = Reading(len(self.sentences), start, end)
            self._read(sentence)
            sentence.echoes = zeros(len(sentence.words))
            self.sentences.append(sentence)
            self.counts.add(sentence.words)
        _mark_echoes(self.sentences, expected)

    def forget(self, sentences: list[Reading]) -> None:
        """Let go of their text and words, which are most of a long article's memory."""
        for sentence in sentences:
            sentence.text, sentence.offsets, sentence.words = "", None, _UNREAD

    def recall(self, sentences: list[Reading]) -> None:
        for sentence in sentences:
            if sentence.words is _UNREAD:
                self._read(sentence)

    def _read(self, sentence: Reading) -> None:
        fits: cython.bint = sentence.end - sentence.start <= MAX_SENTENCE_CHARS
        form, offsets = normalize(self.text[sentence.start : sentence.end] if fits else "")
        if self._is_levelled and ("," in form or "." in form or "▁" in form):  # all that it changes
            form, offsets = level(form, offsets)
        sentence.text, sentence.offsets = form, offsets
        sentence.words = self._tokenizer.tokenize(form, offsets)


def expected_spellings(text: str) -> cython.int:
    return min(8 + len(text) // 3, _MOST_EXPECTED)


@cython.cfunc
def _mark_echoes(sentences: list[Reading], expected: cython.int) -> None:
    said_before: cython.int = SAID_BEFORE
    just_said: cython.int = JUST_SAID
    said_later: cython.int = SAID_LATER
    pair_said_before: cython.int = PAIR_SAID_BEFORE
    latest = KeyMap(expected)  # a sentence's number, and below it 20 bits for the word's
    pairs = KeyMap(expected)
    for sentence in sentences:
        number: cython.longlong = sentence.index
        previous: cython.longlong = 0
        for index in range(len(sentence.words)):
            word = sentence.words[index]
            if not (word.is_function or word.is_symbol):
                mention = latest.put(word.key, number << 20 | index)
                pair: cython.longlong = (previous * 0x3779B1 ^ word.surface_id) & 0x3FFFFFFF
                is_old_pair: cython.bint = pairs.put(pair, 0) >= 0
                if mention >= 0:
                    earlier = sentences[mention >> 20]
                    place: cython.int = mention & 0xFFFFF
                    echo: cython.int = earlier.echoes[place]
                    earlier.echoes[place] = echo | said_later
                    sentence.echoes[index] = (
                        said_before
                        + just_said * (earlier.index + 1 >= number)
                        + pair_said_before * is_old_pair
                    )
            previous = word.surface_id


def lead_of(sentences: list[Reading]) -> Reading | None:
    """A headline or a table's first cells may stand before it."""
    for each in sentences:
        if ends_in_closing_punctuation(each.text):
            return each
    return sentences[0] if sentences else None


def read_alone(text: str, tokenizer: Tokenizer) -> Reading:
    """A question or a headline, taken as one sentence."""
    return Article(text, [(0, len(text))], tokenizer).sentences[0]
