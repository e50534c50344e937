"""Find the markup inside lines: atoms that stand for a word, and the marks around words."""

import re
from typing import NamedTuple
from zlib import crc32

from shorten.spans import Span
from shorten.text.patterns import deferred
from shorten.text.prose.blocks import ATTRIBUTES, CODE_SPAN

# Written as what they are not, because a range of 20,000 characters is slow to compile.
_NOUN = r"[^\W!-~ぁ-ゖ]"
_KANJI = r"[^\W!-~ぁ-ヵー０-ｚ]"
_TARGET = r"(?:\((?:[^()\n]|\([^()\n]*\)){0,2000}\)|\[[^\[\]\n]{0,200}\])"
_URL_ASCII = r"[!#-'+-;=?-Z\\^_a-~]|\([!-'*-~]{0,200}\)"
# Japanese belongs to a URL when a space ends it, or else as a word after / = or #.
_URL = (
    r"(?:(?:https?|ftp|file)://|(?<![A-Za-z0-9])www\.)"
    r"(?:[!-~]{0,300}[/=#][^\s、。「」（）()<>\[\]*`]{1,100}(?= |$)"
    rf"|(?:{_URL_ASCII}|(?<=[/=#_]){_NOUN}+"
    rf"(?:[ぁ-ゖ]{{1,4}}{_NOUN}{{1,20}}(?=[/?#&._-])|の{_NOUN}+)*)+(?<![.,:;!?]))"
)
_TOKEN = deferred(
    # The look-ahead lets the engine pass over Japanese at once.
    r"(?=[!-~｜《［])(?:"
    rf"(?P<atom>{CODE_SPAN}|{_URL}|<(?:https?|mailto):[^\s<>]+>"
    rf"|<(?P<literal>code|kbd|samp|tt|math){ATTRIBUTES}>.{{0,1000}}?</(?P=literal)>"
    rf"|<img{ATTRIBUTES}>|!\[[^\[\]\n]*\]{_TARGET}"
    r"|(?<![A-Za-z0-9._+-])[A-Za-z0-9._+-]{1,64}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"
    r"|\$\$[^$\n]+\$\$|\$(?![ 0-9])[ -#%-~]+(?<! )\$|\\\([ -~]{1,200}?\\\)"
    r"|\{\{[^{}\n]*\}\}|\$?\{[A-Za-z0-9_.]+\})"
    rf"|(?P<ruby><ruby{ATTRIBUTES}>[^。\n]{{0,1000}}?</ruby>|[｜|][^｜|《》。\n]{{1,50}}《[^《》\n]+》)"
    r"|(?P<reading>《[ぁ-ゖァ-ヾゝゞ／″＼]+》)"
    r"|(?P<entity>&(?:[A-Za-z]{2,10}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});)"
    r"|(?P<line_end>\\[nNrt](?![a-z]))"
    r"|(?P<escape>\\[!-/:-@\[-`{-~]|\\u[0-9A-Fa-f]{4}|\"\")"
    r"|(?P<note>\[\^[^\[\]\s]+\]|［＃[^［］\n]*］|<[0-9:.]{5,12}>)"
    r"|(?P<override>\{\\[^{}\n]*\})"
    rf"|<(?P<slash>/?)(?P<tag>[A-Za-z][A-Za-z0-9:_-]*){ATTRIBUTES}>"
    r"|(?P<wiki>\[\[(?:[^\[\]|\n]*\|)?(?=[^\[\]\n]*\]\]))|(?P<wiki_end>\]\])"
    rf"|(?P<bracket>\[)|(?P<target>\]{_TARGET}?)"
    r"|(?P<emphasis>\*+|_+|~~+|'''?))",
    re.MULTILINE,
)
# Every token but a URL has one of these.
_TOKEN_SIGN = deferred(r"[`<@$\\{《&\"\[\]［*_~']")
_RUBY_MARKUP = deferred(r"<r[tp]\b[^<>]*>[^<]*|<[^<>]*>|《.*》|^[｜|]")
_RUBY_BASE = deferred(rf"(?:{_KANJI}+|[A-Za-zＡ-Ｚａ-ｚ]+)\Z")
_SWITCH = deferred(r"\{\\([ibus])([01])\}")
_CLOSED_ELEMENT = deferred(r"</[^<>]+> *\Z")
_PHRASE_TAGS = deferred(
    "a|abbr|b|big|c|cite|del|dfn|em|font|i|ins|mark|q|s|small|span|strong|sub|sup|time|u|var|wbr"
)
_STAND_IN_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"


class Mark(NamedTuple):
    """Markup that the prose shows as `stand_in`. An atom goes when its stand-in does."""

    start: int
    end: int
    stand_in: str = ""
    is_atom: bool = False


class Markup(NamedTuple):
    """`marks` are in order. `pairs` holds the spans of the opening and closing ones among them."""

    marks: list[Mark]
    pairs: list[tuple[Span, Span]]


def find_markup(text: str) -> Markup:
    """The markup of a text whose lines end in LF. A tag without a partner is never cut."""
    scanner = _Scanner(text)
    for match in _TOKEN.finditer(text) if _may_have_markup(text) else ():
        scanner.read(match)
    return Markup(sorted(scanner.marks.values()), scanner.pairs)


def _may_have_markup(text: str) -> bool:
    """Most prose is spared the search for tokens, and the compiling of their pattern."""
    return _TOKEN_SIGN.search(text) is not None or "://" in text or "www." in text


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0
        self._open: dict[str, list[Span]] = {}
        self.marks: dict[int, Mark] = {}
        self.pairs: list[tuple[Span, Span]] = []

    def read(self, match: re.Match[str]) -> None:
        start, end = span = match.span()
        token, kind = match[0], match.lastgroup
        if self._text.find("\n", self._position, start) >= 0:
            self._open.clear()
        if kind == "atom":
            end = self._add_atom(start, end)
        elif kind == "ruby":
            base = _RUBY_MARKUP.sub("", token).strip()
            self.marks[start] = Mark(start, end, base, base != "")
        elif kind == "reading":
            if word := _RUBY_BASE.search(self._text, max(self._position, start - 30), start):
                self.marks[word.start()] = Mark(word.start(), end, word[0], True)
        elif kind == "entity":
            from html import unescape  # slow to import, and most text has no entity

            char = unescape(token)
            self.marks[start] = Mark(start, end, char if char.strip() else " ", True)
        elif kind == "line_end":
            self.marks[start] = Mark(start, end, "\n")
        elif kind in ("escape", "note"):
            self.marks[start] = Mark(start, end)
        elif kind == "override":
            self.marks[start] = Mark(start, end)
            if switch := _SWITCH.fullmatch(token):
                self._open_or_close("{" + switch[1], span, switch[2] == "0")
        elif kind == "tag":
            self._add_tag(match)
        elif kind in ("wiki", "wiki_end"):
            self._open_or_close("[[", span, kind == "wiki_end")
        elif kind == "target" and token == "]":
            del self._open.get("[", [])[-1:]
        elif kind in ("bracket", "target"):
            self._open_or_close("[", span, kind == "target")
        else:
            self._add_emphasis(start, end)
        self._position = end

    def _add_atom(self, start: int, end: int) -> int:
        """The spaces that set an atom off from Japanese belong to it."""
        text, name = self._text, _noun_for(self._text[start:end])
        if start > self._position + 1 and text[start - 1] == " " and not text[start - 2].isascii():
            start -= 1
        if text[end : end + 1] == " " and not text[end + 1 : end + 2].isascii():
            end += 1
        self.marks[start] = Mark(start, end, name, True)
        return end

    def _add_tag(self, match: re.Match[str]) -> None:
        start, end = match.span()
        name, closes = match["tag"].lower(), match["slash"] == "/"
        follows_element = _CLOSED_ELEMENT.search(self._text, max(0, start - 60), start)
        if follows_element and not closes and not _PHRASE_TAGS.fullmatch(name):
            self.marks[start] = Mark(start, end, "\n")  # the next field of an XML record
            return
        self.marks[start] = Mark(start, end)
        if not match[0].endswith("/>"):
            self._open_or_close("<" + name, (start, end), closes)

    def _add_emphasis(self, start: int, end: int) -> None:
        """Looser than CommonMark, whose rules fail beside Japanese brackets: **「語」**は."""
        text = self._text
        char, before, after = text[start], text[start - 1 : start], text[end : end + 1]
        if _is_latin(before) and _is_latin(after) and (char == "_" or end - start == 1):
            return  # snake_case, 2*3
        waiting = self._open.setdefault(char, [])
        while waiting and start < end and (before.strip() or end - start > 1):
            first, last = waiting[-1]
            if last - first == 1 and end - start == 2 and len(waiting) == 1:
                break  # *a **b** c*
            if last - first == 2 and end - start == 1:
                break  # **a *b* c**
            size = min(last - first, end - start)
            waiting.pop()
            if last - first > size:
                waiting.append((first, last - size))
            self._add_pair((last - size, last), (start, start + size))
            start += size
        if start < end and (after.strip() or end - start > 1):
            waiting.append((start, end))

    def _open_or_close(self, name: str, span: Span, closes: bool) -> None:
        waiting = self._open.setdefault(name, [])
        if not closes:
            waiting.append(span)
        elif waiting:
            self._add_pair(waiting.pop(), span)

    def _add_pair(self, opening: Span, closing: Span) -> None:
        self.pairs.append((opening, closing))
        for start, end in (opening, closing):
            self.marks[start] = Mark(start, end)


def _is_latin(char: str) -> bool:
    return char.isascii() and char.isalnum()


def _noun_for(atom: str) -> str:
    """Three capitals, which read as a name. Equal atoms get equal ones, so repeats still count."""
    number, base = crc32(atom.encode("utf-8", "surrogatepass")), len(_STAND_IN_LETTERS)
    return "".join([_STAND_IN_LETTERS[number // base**place % base] for place in range(3)])
