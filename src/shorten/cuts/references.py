"""What an article's words point back to: 同日, 同社, この手法, a bare surname, an abbreviation."""

import re
from typing import NamedTuple

import cython

from shorten.text.article import Article, Reading
from shorten.text.word import Word

_UNITS = {"日": "日", "朝": "日", "夜": "日", "月": "月", "年": "年"}
_GLOSS = re.compile(
    r"\((?P<defines>(?:以下|略称|愛称|通称)(?!同)[、・:は]?)?[「『]?"
    r"(?P<term>(?(defines)[^()「」『』、]{1,20}?|[A-Za-zァ-ー一-龥]{2,12}))[」』]?"
    r"(?(defines)(?:と[いう言呼ぶび称す記表るま略]{1,6})?。?)\)"
)
# A pointer that finds nothing within so many sentences points at nothing that was written.
_REACH: int = cython.declare(cython.int, 8)
_REACH_OF_TERM: int = cython.declare(cython.int, 200)


class Mention(NamedTuple):
    """A range of the normalised text of sentence number `sentence`."""

    sentence: int
    start: int
    end: int


class Reference(NamedTuple):
    """`target` is needed while `pointer` stands: with `described`, its modifiers are too."""

    pointer: Mention
    target: Mention
    described: bool = False


def find_references(article: Article) -> list[Reference]:
    finder = _Finder(article)
    for sentence in article.sentences:
        finder.read(sentence)
    return finder.references


class _Finder:
    """Goes through the compound nouns in order, remembering the latest of each kind."""

    def __init__(self, article: Article) -> None:
        self._article = article
        self.references: list[Reference] = []
        self._latest: dict[str, Mention] = {}  # by last word, by last character, figures by unit
        self._names: list[Mention] = []
        self._people: dict[str, tuple[str, Mention]] = {}  # full names, by first and last word

    def read(self, sentence: Reading) -> None:
        self._sentence = sentence
        words: list[Word] = sentence.words
        self._starts = [0]
        position: cython.int = 0
        for word in words:
            position += word.length
            self._starts.append(position)
        first: cython.int = 0
        host: cython.int = 0
        index: cython.int = 0
        while index <= len(words):
            if index == len(words) or not (words[index].is_noun or words[index].surface == "・"):
                if first < index:
                    self._read_compound(first, index)
                    host = first
                if index < len(words) and words[index].surface == "(":
                    index = self._read_gloss(min(host, index), index)
                first = index + 1
            index += 1

    def _mention(self, first: cython.int, end: cython.int) -> Mention:
        return Mention(self._sentence.index, self._starts[first], self._starts[end])

    def _point(self, index: cython.int, target: Mention | None, described: cython.bint) -> None:
        if target is not None and self._sentence.index - target.sentence <= _REACH:
            self.references.append(Reference(self._mention(index, index + 1), target, described))

    def _read_compound(self, first: cython.int, end: cython.int) -> None:
        words: list[Word] = self._sentence.words
        self._resolve(first, end)
        whole = self._mention(first, end)
        has_name: cython.bint = False
        for index in range(first, end):
            word = words[index]
            if word.kind == "人名" and (index == first or not self._in_name(index - 1)):
                self._read_person(index, end)
            if index > first and words[index - 1].is_number and not word.is_number:
                self._latest["#" + word.surface] = self._mention(first, index + 1)
            elif has_name and not word.is_name:  # 青葉野|市|役所 is a 市 as well as a 役所
                self._latest["同" + word.surface[-1]] = self._mention(first, index + 1)
            has_name |= word.is_name or word.is_latin or word.script_id == 4
        last = words[end - 1]
        if words[first].surface[0] in "同両":
            return
        self._latest[last.surface] = whole
        has_name &= not last.has("time")
        if has_name:
            self._names = [*self._names[-1:], whole]
        elif end - first > 1:
            self._latest["同" + last.surface[-1]] = whole

    def _resolve(self, first: cython.int, end: cython.int) -> None:
        words: list[Word] = self._sentence.words
        word = words[first]
        initial: cython.Py_UCS4 = word.surface[0]
        if word.surface == "うち" and first + 2 < end and words[first + 1].is_number:
            self._point(first, self._latest.get("#" + words[end - 1].surface), False)
        determiner = words[first - 1].surface if first else ""
        if initial not in "同両翌" and determiner not in ("この", "その", "同じ"):
            return
        noun = word.surface
        if initial in "同両翌":
            if word.length > 2 or not (word.has("same") or word.has("same-time") or "両" in noun):
                return
            noun = noun[1:] or (words[first + 1].surface if first + 1 < end else "")
        if noun in _UNITS:
            self._point(first, self._latest.get("#" + _UNITS[noun]), False)
        elif initial == "両":
            if noun in ("社", "氏", "国", "者", "党", "校", "行", "市", "県", "チーム"):
                for name in self._names:
                    self._point(first, name, False)
        elif initial == "同" and noun:
            nearest = self._names[-1] if self._names else None
            self._point(first, self._latest.get("同" + noun[-1], nearest), False)
        elif not word.has("formal"):
            target = self._latest.get(words[end - 1].surface)
            size: cython.int = self._starts[end] - self._starts[first]
            # A longer compound says by itself which one is meant.
            self._point(first, target, target is not None and target.end - target.start <= size)

    def _in_name(self, index: cython.int) -> cython.bint:
        """MeCab parts a name that it does not know into single characters, or foreign words."""
        word: Word = self._sentence.words[index]
        if word.kind == "人名" or word.surface == "・":
            return word.kind == "人名" or self._sentence.words[index - 1].script_id == 4
        return (
            word.length == 1
            and word.script_id == 5
            and not (word.has("title") or word.has("identity"))
        )

    def _read_person(self, first: cython.int, limit: cython.int) -> None:
        words: list[Word] = self._sentence.words
        end: cython.int = first + 1
        while end < limit and self._in_name(end):
            end += 1
        name = self._sentence.text[self._starts[first] : self._starts[end]]
        known = self._people.get(words[first].surface)
        if known is None:
            for part in (words[first].surface, words[end - 1].surface):
                self._people.setdefault(part, (name, self._mention(first, end)))
        elif name != known[0] and name in known[0]:
            self.references.append(Reference(self._mention(first, end), known[1]))

    def _read_gloss(self, host: cython.int, opener: cython.int) -> cython.int:
        """Find the uses of a term that a parenthetical brings in. Gives where that ends."""
        sentence = self._sentence
        gloss = _GLOSS.match(sentence.text, self._starts[opener])
        if gloss is None or gloss.end() not in self._starts:
            return opener
        if opener and sentence.words[opener - 1].kind == "括弧閉":
            host = self._opener_before(opener - 1)
        definition = Mention(sentence.index, self._starts[host], gloss.end())
        term, defines = gloss["term"], gloss["defines"] is not None
        # By its spelling, since MeCab parts a new name differently each time.
        for later in self._article.sentences[sentence.index : sentence.index + _REACH_OF_TERM]:
            start = later.text.find(term, gloss.end() if later is sentence else 0)
            if start >= 0 and later.text[start - 1 : start] != "(":
                pointer = Mention(later.index, start, start + len(term))
                self.references.append(Reference(pointer, definition, defines))
        return self._starts.index(gloss.end()) - 1

    def _opener_before(self, closer: cython.int) -> cython.int:
        while closer and self._sentence.words[closer].kind != "括弧開":
            closer -= 1
        return closer
