"""The chance that a word is in the answer to a question: it stands near the question's words."""

import re
from zlib import crc32

import cython

from shorten.scoring.worth import Worth, is_weighed
from shorten.text.article import Article, Reading
from shorten.text.word import Word

_ASKING = re.compile(
    "何[年月日時人歳回個度名]|いつ|誰|だれ|どこ|何処|なぜ|何故|どの|どんな|どう|どちら|いく[つら]|なに|なん|何"
)
# What is left of a match's pull after each word between.
_DECAY: float = cython.declare(cython.double, 0.8)


@cython.cclass
class AnswerWorth(Worth):
    """Call `ask` before `shares`."""

    def ask(self, question: Reading) -> None:
        self._question = question.text
        self._asked = {each.lemma: self.rarity(each) for each in question.words if is_weighed(each)}
        asking = _ASKING.search(question.text)
        self._kind = crc32(asking[0].encode()) if asking else 0
        # The answer often stands between the same words as the word that asks for it.
        self._before = question.text[: asking.start()] if asking else question.text
        self._after = question.text[asking.end() :] if asking else ""
        nouns = [each for each in question.words if each.is_noun and each.pos != "代名詞"]
        self._topic = nouns[-1].last_char_id if nouns else 0

    def begin(self, article: Article) -> None:
        holders: dict[str, int] = {}
        matched = [{x.lemma for x in each.words} & self._asked.keys() for each in article.sentences]
        for lemmas in matched:
            for lemma in lemmas:
                holders[lemma] = holders.get(lemma, 0) + 1
        # A word that every sentence has does not tell them apart.
        self._weights = {x: (0.1 + self._asked[x]) / count**0.5 for x, count in holders.items()}
        self._matches = [sum([self._weights[x] for x in sorted(each)]) for each in matched]
        self._best = max(self._matches, default=0.0) or 1.0
        pairs = {self._question[at : at + 3] for at in range(len(self._question) - 2)}
        self._overlaps = [len([x for x in pairs if x in each.text]) for each in article.sentences]
        self._most_overlap = max(self._overlaps, default=0) or 1
        self._sentence: Reading | None = None

    def _enter(self, sentence: Reading) -> None:
        """The pull of the matches on each side of every word."""
        self._sentence = sentence
        words: list[Word] = sentence.words
        pulls: list[float] = [self._weights.get(each.lemma, 0.0) / self._best for each in words]
        self._lefts, self._rights, self._starts = [], [], [0]
        left: cython.double = 0.0
        right: cython.double = 0.0
        for index in range(len(words)):
            self._lefts.append(left)
            self._rights.append(right)
            self._starts.append(self._starts[-1] + words[index].length)
            left = left * _DECAY + pulls[index]
            right = right * _DECAY + pulls[len(words) - 1 - index]
        self._rights.reverse()

    def describe(self, sentence: Reading, index: cython.int) -> None:
        if sentence is not self._sentence:
            self._enter(sentence)
        network, words, number = self.network, sentence.words, sentence.index
        word = words[index]
        first, last = index, index
        while first and words[first - 1].is_noun and index - first < 6:
            first -= 1
        while last + 1 < len(words) and words[last + 1].is_noun and last - index < 6:
            last += 1
        asked: cython.int = word.lemma in self._asked
        match: cython.int = int(8 * self._matches[number] / self._best)
        overlap: cython.int = 6 * self._overlaps[number] // self._most_overlap
        left: cython.int = min(int(10 * self._lefts[index]), 6)
        right: cython.int = min(int(10 * self._rights[index]), 6)
        self.describe_word(sentence, index, self._kind)
        network.add(10, asked, word.length > 1)
        network.add(11, match)
        network.add(12, overlap)
        network.add(13, left, asked)
        network.add(14, right, asked)
        network.add(15, int(4 * self._matches[number - 1] / self._best) if number else 9)
        network.add(16, words[last].last_char_id == self._topic, asked)
        network.add(17, words[last].last_char_id, self._kind)
        network.add(18, word.tag_id + word.script_id, self._topic)
        network.add(19, _shared_end(self._before, sentence.text, self._starts[first]))
        network.add(20, _shared_start(self._after, sentence.text, self._starts[last + 1]))
        network.add(21, _shared_start(self._after, sentence.text, self._starts[index + 1]))
        network.add(22, _quoted(self._question, sentence.text, self._starts[last + 1]), asked)
        network.add(23, words[last + 1].role_id if last + 1 < len(words) else 0)
        network.add(24, min(len(words) // 12, 6), number == 0)


@cython.cfunc
def _shared_end(part: str, text: str, end: cython.int) -> cython.int:
    size: cython.int = 0
    while size < min(len(part), end, 5) and part[len(part) - 1 - size] == text[end - 1 - size]:
        size += 1
    return size


@cython.cfunc
def _shared_start(part: str, text: str, start: cython.int) -> cython.int:
    size: cython.int = 0
    while size < min(len(part), len(text) - start, 5) and part[size] == text[start + size]:
        size += 1
    return size


@cython.cfunc
def _quoted(question: str, text: str, start: cython.int) -> cython.int:
    """Whether the question has what follows the word, with its particle or without."""
    return (text[start : start + 3] in question) + 2 * (text[start + 1 : start + 4] in question)
