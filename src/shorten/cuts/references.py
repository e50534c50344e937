"""What an article's words point back to: 同日, 同社, この手法, a bare surname, an abbreviation."""

from typing import NamedTuple

import cython

from shorten.text.article import Article, Reading, expected_spellings
from shorten.text.keys import KeyMap, by_spelling, with_char, with_text, zeros
from shorten.text.patterns import deferred
from shorten.text.word import Word

_UNITS = {"日": "日", "朝": "日", "夜": "日", "月": "月", "年": "年"}
# A name that ends in one of these is later called 同紙 or 同局.
_MEDIA = cython.declare(
    KeyMap,
    by_spelling(
        dict.fromkeys(["新聞", "日報", "新報", "タイムズ"], ord("紙"))
        | dict.fromkeys(["テレビ", "放送"], ord("局"))
    ),
)
# After 両, these stand for the last two names.
_PAIRED = ("社", "氏", "国", "者", "党", "校", "行", "市", "県", "紙", "新聞", "チーム")
_POINTERS = cython.declare(KeyMap, by_spelling(dict.fromkeys(["この", "その", "うち"], 0)))
_GLOSS = deferred(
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
    if not _may_point(article):
        return []
    finder = _Finder(article)
    for sentence in article.sentences:
        finder.read(sentence)
    return finder.references


@cython.cfunc
def _may_point(article: Article) -> cython.bint:
    """Whether any word could be a pointer. In a text of one sentence, mostly none could."""
    people: cython.int = 0
    for sentence in article.sentences:
        for word in sentence.words:
            people += word.is_person
            if people > 1 or word.initial in "同両翌(" or _POINTERS.get(word.key) >= 0:
                return True
    return False


@cython.cclass
class _Finder:
    """Goes through the compound nouns in order, remembering the latest of each kind.

    Few are ever pointed at, so each is kept as a *place*: a `Mention` in one integer, or -1.
    """

    def __init__(self, article: Article) -> None:
        self._article = article
        self.references: list[Reference] = []
        self._latest = KeyMap(expected_spellings(article.text))  # by last word, and as 同社
        self._figures = KeyMap()  # by unit
        self._last_name = self._name_before = -1
        self._people: dict[str, tuple[str, int]] = {}  # full names, by first and last word

    def read(self, sentence: Reading) -> None:
        self._sentence = sentence
        words: list[Word] = sentence.words
        # Where each word starts, and the sentence ends. A typed view takes long to make.
        self._memory = zeros((len(words) + 1) * cython.sizeof(cython.int))
        self._starts = cython.cast(cython.p_int, cython.cast(cython.p_char, self._memory))
        index: cython.int
        for index in range(len(words)):
            self._starts[index + 1] = self._starts[index] + words[index].length
        first: cython.int = 0
        host: cython.int = 0
        index = 0
        while index <= len(words):
            if index == len(words) or not (words[index].is_noun or words[index].initial == "・"):
                if first < index:
                    self._read_compound(first, index)
                    host = first
                if index < len(words) and words[index].initial == "(":
                    index = self._read_gloss(min(host, index), index)
                first = index + 1
            index += 1

    def _place(self, first: cython.int, end: cython.int) -> cython.longlong:
        sentence: cython.longlong = self._sentence.index
        start: cython.longlong = self._starts[first]
        stop: cython.longlong = self._starts[end]
        return sentence << 32 | start << 16 | stop

    def _point(self, index: cython.int, place: cython.longlong, described: cython.bint) -> None:
        if place < 0:
            return
        target = _mention(place)
        if self._sentence.index - target.sentence <= _REACH:
            pointer = _mention(self._place(index, index + 1))
            self.references.append(Reference(pointer, target, described))

    def _read_compound(self, first: cython.int, end: cython.int) -> None:
        words: list[Word] = self._sentence.words
        self._resolve(first, end)
        whole = self._place(first, end)
        has_name: cython.bint = False
        for index in range(first, end):
            word = words[index]
            if word.is_person and (index == first or not self._in_name(index - 1)):
                self._read_person(index, end)
            if index > first and words[index - 1].is_number and not word.is_number:
                self._figures.put(word.key, self._place(first, index + 1))
            elif has_name or word.is_name:  # 青葉野|市|役所 is a 市 as well as a 役所
                self._latest.put(_same(word.final), self._place(first, index + 1))
            has_name |= word.is_name or word.is_latin or word.script_id == 4
        last = words[end - 1]
        if words[first].initial in "同両":
            return
        self._latest.put(last.key, whole)
        if end - first > 1 and (medium := _MEDIA.get(last.key)) >= 0:
            self._latest.put(_same(chr(medium)), whole)
        if has_name and not last.has("time"):
            self._name_before, self._last_name = self._last_name, whole
        elif end - first > 1:
            self._latest.put(_same(last.final), whole)

    def _resolve(self, first: cython.int, end: cython.int) -> None:
        words: list[Word] = self._sentence.words
        word = words[first]
        initial = word.initial
        if first + 2 < end and words[first + 1].is_number and word.surface == "うち":
            self._point(first, self._figures.get(words[end - 1].key), False)
        is_determined: cython.bint = first > 0 and words[first - 1].length == 2
        is_determined = is_determined and words[first - 1].surface in ("この", "その", "同じ")
        if initial not in "同両翌" and not is_determined:
            return
        noun = word.surface
        if initial in "同両翌":
            if word.length > 2:
                return
            if not (word.has("same") or word.has("same-time") or "両" in noun):
                # 同寺 and 同課 are in no list, but neither are 同意 and 同様, which point nowhere.
                if initial == "同" and word.kind in ("一般", "固有名詞", "人名", "地名"):
                    self._point(first, self._latest.get(_same(word.final)), False)
                return
            noun = noun[1:] or (words[first + 1].surface if first + 1 < end else "")
        if noun in _UNITS:
            self._point(first, self._figures.get(with_text(0, _UNITS[noun])), False)
        elif initial == "両":
            if noun in _PAIRED:
                self._point(first, self._name_before, False)
                self._point(first, self._last_name, False)
        elif initial == "同" and noun:
            alike = self._latest.get(words[end - 1].key, self._last_name)  # 同致死傷容疑
            self._point(first, self._latest.get(_same(noun[-1]), alike), False)
        elif not word.has("formal"):
            place = self._latest.get(words[end - 1].key)
            target = _mention(place)
            size: cython.int = self._starts[end] - self._starts[first]
            # A longer compound says by itself which one is meant.
            self._point(first, place, target.end - target.start <= size)

    def _in_name(self, index: cython.int) -> cython.bint:
        """MeCab parts a name that it does not know into single characters, or foreign words."""
        word: Word = self._sentence.words[index]
        if word.is_person or word.surface == "・":
            return word.is_person or self._sentence.words[index - 1].script_id == 4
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
                self._people.setdefault(part, (name, self._place(first, end)))
        elif name != known[0] and name in known[0]:
            self.references.append(Reference(_mention(self._place(first, end)), _mention(known[1])))

    def _read_gloss(self, host: cython.int, opener: cython.int) -> cython.int:
        """Find the uses of a term that a parenthetical brings in. Gives where that ends."""
        sentence = self._sentence
        gloss = _GLOSS.match(sentence.text, self._starts[opener])
        if gloss is None:
            return opener
        end: cython.int = opener
        while self._starts[end] < gloss.end():
            end += 1
        if self._starts[end] != gloss.end():
            return opener
        if opener and sentence.words[opener - 1].closes:
            host = self._opener_before(opener - 1)
        definition = Mention(sentence.index, self._starts[host], gloss.end())
        term, defines = gloss["term"], gloss["defines"] is not None
        # By its spelling, since MeCab parts a new name differently each time.
        for later in self._article.sentences[sentence.index : sentence.index + _REACH_OF_TERM]:
            start = later.text.find(term, gloss.end() if later is sentence else 0)
            if start >= 0 and later.text[start - 1 : start] != "(":
                pointer = Mention(later.index, start, start + len(term))
                self.references.append(Reference(pointer, definition, defines))
        return end - 1

    def _opener_before(self, closer: cython.int) -> cython.int:
        while closer and not self._sentence.words[closer].opens:
            closer -= 1
        return closer


@cython.cfunc
def _mention(place: cython.longlong) -> Mention:
    return Mention(place >> 32, place >> 16 & 0xFFFF, place & 0xFFFF)


@cython.cfunc
def _same(char: cython.Py_UCS4) -> cython.ulonglong:
    """The key of 同 and this character."""
    return with_char(with_char(0, "同"), char)
