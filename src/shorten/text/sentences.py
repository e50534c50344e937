"""Split text into sentences."""

import re
from collections.abc import Container

import cython

from shorten.text.brackets import CLOSERS, QUOTE_OPENERS, bracket_pairs
from shorten.text.graphemes import clusters
from shorten.text.stops import (
    ASIDE_LETTERS,
    FULL_STOPS,
    MARKS,
    casual_end,
    casual_run_end,
    continues_after_bracket,
    continues_after_name,
    ends_casually,
    ends_sentence,
    is_hiragana,
    is_unmarked_speech,
)

MAX_SENTENCE_CHARS = 1000

_EMOJI_STYLE = "\ufe0e\ufe0f"
_NOTE_OPENERS = "（(［[【〔"
_FULL_STOP_RUN = re.compile(f"[{FULL_STOPS}]+[{re.escape(CLOSERS)}]*")


def split_sentences(text: str) -> list[tuple[int, int]]:
    """[start, end) of each sentence, without the whitespace around it.

    LF, CRLF and CR always end one. One of over MAX_SENTENCE_CHARS is split at the full stops
    inside its brackets too, and a piece that has none may still be longer.
    """
    spans: list[tuple[int, int]] = []
    start: cython.Py_ssize_t = 0
    index: cython.Py_ssize_t
    char: cython.Py_UCS4
    for index, char in enumerate(text):
        if char in "\r\n":
            _add_sentences(text[start:index], start, spans)
            start = index + 1
    _add_sentences(text[start:], start, spans)
    return spans


def has_japanese(text: str) -> bool:
    """Whether there is any kana or kanji."""
    char: cython.Py_UCS4
    code: cython.uint
    for char in text:
        code = ord(char)
        if 0x3041 <= code <= 0x3096 or 0x30A1 <= code <= 0x30FA or 0xFF66 <= code <= 0xFF9D:
            return True
        if 0x4E00 <= code <= 0x9FFF or 0x3400 <= code <= 0x4DBF or 0xF900 <= code <= 0xFAFF:
            return True
        if 0x20000 <= code <= 0x3FFFF:
            return True
    return False


def ends_in_closing_punctuation(sentence: str) -> bool:
    """Whether it ends in 。！？． or the like, perhaps inside closing brackets, or casually."""
    if sentence.endswith("。"):
        return True
    bare = sentence.rstrip().rstrip(CLOSERS + _EMOJI_STYLE)
    return bare != "" and (bare[-1] in MARKS or ends_casually(sentence.rstrip()))


@cython.cfunc
def _add_sentences(line: str, offset: int, spans: list[tuple[int, int]]) -> None:
    inside: Container[int] = ()
    if graphemes := clusters(line):
        inside = {index for first, last in graphemes for index in range(first + 1, last)}
    start: cython.Py_ssize_t
    end: cython.Py_ssize_t
    position: cython.Py_ssize_t = 0
    for end in _all_ends(line):
        if end <= position:
            continue
        while inside and end in inside:
            end += 1
        start, position = position, end
        while start < end and line[start].isspace() and start + 1 not in inside:
            start += 1
        while start < end and line[end - 1].isspace() and end - 1 not in inside:
            end -= 1
        if start < end:
            spans.append((offset + start, offset + end))


@cython.cfunc
def _all_ends(line: str) -> list[int]:
    """Ends outside brackets; then, in what is still too long, inside them; then at every 。."""
    pairs = bracket_pairs(line)
    ends = _ends(line, dict(pairs) if pairs else {})
    if len(line) <= MAX_SENTENCE_CHARS:
        return ends
    for split in (_ends_inside_brackets, _ends_at_full_stops):
        finer: list[int] = []
        start = 0
        for end in ends:
            if end - start > MAX_SENTENCE_CHARS:
                piece = line[start:end]
                if len(piece.strip()) > MAX_SENTENCE_CHARS:
                    finer.extend([start + inner for inner in split(piece)])
            finer.append(end)
            start = end
        ends = finer
    return ends


def _ends_inside_brackets(piece: str) -> list[int]:
    """Short brackets, such as titles and asides, stay whole."""
    pairs = bracket_pairs(piece)
    return _ends(piece, {a: b for a, b in pairs if b - a < MAX_SENTENCE_CHARS // 10})


def _ends_at_full_stops(piece: str) -> list[int]:
    return [match.end() for match in _FULL_STOP_RUN.finditer(piece)]


@cython.cfunc
def _ends(line: str, closer_of: dict[int, int]) -> list[int]:
    """Where the sentences end, the line's end last. The given pairs are never entered."""
    ends: list[int] = []
    has_full_stops = "。" in line
    length: cython.Py_ssize_t = len(line)
    start: cython.Py_ssize_t = 0
    index: cython.Py_ssize_t = 0
    after: cython.Py_ssize_t
    char: cython.Py_UCS4
    while index < length:
        char = line[index]
        after = index + 1
        is_end: cython.bint = False
        if _is_mark(char):
            while after < length and (_is_mark(line[after]) or line[after] in "\ufe0e\ufe0f"):
                if line[after] == "." and line[after - 1] == "。":  # 。.NETは
                    break
                after += 1
            if after == length:
                break
            if line[after] in CLOSERS:
                # Unmatched: the end of a quotation that began on an earlier line.
                while after < length and line[after] in CLOSERS:
                    after += 1
                is_end = not continues_after_bracket(line, after)
            elif line[after - 1] == "。" and _opens_surely(line[after]):
                is_end = True
            elif ends_sentence(line, index, after, has_full_stops):
                is_end = not _is_glossed_name(line, index, after, closer_of)
                if is_end and _may_be_casual(line, after):
                    after = casual_run_end(line, after)
        elif _may_be_casual(line, index) and start < index and casual_end(line, index):
            after = casual_end(line, index)
            is_end = True
        elif _may_open(char) and index in closer_of:
            # Brackets in a row share what follows them: 「行く。」「来る。」と言った.
            openers = [index]
            after = closer_of[index] + 1
            while after in closer_of:
                openers.append(after)
                after = closer_of[after] + 1
            if start == index:
                ends.extend(_bracketed_sentences(line, openers, after, start > 0))
                start = max(start, ends[-1]) if ends else start
            elif char in "「｢" and line[after - 2] in FULL_STOPS and line[after - 1] in "」｣":
                is_end = is_hiragana(line[after - 3]) and not continues_after_bracket(line, after)
        elif start == index and char.isspace():
            start = after
        if is_end:
            ends.append(after)
            start = after
        index = after
    ends.append(length)
    return ends


def _bracketed_sentences(line: str, openers: list[int], after: int, follows: bool) -> list[int]:
    """The ends of those of a sentence's leading brackets that stand alone."""
    if continues_after_bracket(line, after):
        return []
    ends: list[int] = []
    spaced = line[after : after + 1].strip() == ""
    for opener, end in zip(openers, [*openers[1:], after], strict=True):
        last = line[end - 2]
        if line[opener] in _NOTE_OPENERS:
            # A credit or a footnote number after a full stop: 。（共同）, 。[1].
            footnote = line[opener] in "[［" and last.isdigit()
            alone = last in FULL_STOPS or last == "．" or (follows and (spaced or footnote))
        elif last in FULL_STOPS or last == "．":
            alone = True
        else:
            # Titles end in ！ or ？ too, but seldom after kana, and seldom in 「」.
            said = line[opener:end][1:-1].rstrip(MARKS)
            speech = line[opener] in QUOTE_OPENERS and line[opener] != "『"
            if last in MARKS:
                alone = speech and is_hiragana(said[-1:])
            else:
                alone = speech and is_unmarked_speech(line, opener, end)
        if not alone:
            break
        ends.append(end)
    return ends


def _is_glossed_name(line: str, mark: int, after: int, closer_of: dict[int, int]) -> bool:
    """モーニング娘。（5人）の: a particle follows the parenthesis that follows the mark."""
    if after not in closer_of or line[after] not in "（(" or is_hiragana(line[mark - 1 : mark]):
        return False
    return closer_of[after] - after > 3 and continues_after_name(line, closer_of[after] + 1)


@cython.cfunc
def _is_mark(char: cython.Py_UCS4) -> cython.bint:
    # A literal, which Cython turns into a switch.
    return char in "。｡．.！？!?‼⁇⁈⁉"


@cython.cfunc
def _opens_surely(char: cython.Py_UCS4) -> cython.bint:
    """Most sentences begin so, and no pattern in `stops` lets these carry on from a full stop."""
    return "一" <= char <= "鿿" or "ァ" <= char <= "ヺ" or "0" <= char <= "9" or char == "「"


@cython.cfunc
def _may_be_casual(line: str, index: cython.Py_ssize_t) -> cython.bint:
    char: cython.Py_UCS4 = line[index]
    if char in "（(" and index + 1 < len(line) and line[index + 1].isalnum():
        return line[index + 1] in ASIDE_LETTERS
    code: cython.uint = ord(char)
    return char in "…‥（(wｗ" or 0x2600 <= code <= 0x2B50 or 0x1F000 <= code <= 0x1FAFF


@cython.cfunc
def _may_open(char: cython.Py_UCS4) -> cython.bint:
    return char in "「｢『“〝（(［[【〔｛{〈\u2329《"
