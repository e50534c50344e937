"""Tell the line ends that fall inside a sentence from those of chat, headlines and lists."""

from collections.abc import Iterator
from typing import NamedTuple

from shorten.text.patterns import deferred
from shorten.text.prose.pieces import Piece, columns, is_same_width
from shorten.text.sentences import ends_in_closing_punctuation, has_japanese
from shorten.text.stops import continues_after_bracket, continues_after_name, is_hiragana

NARROWEST = 10
_WIDEST = 120
# Rules against punctuation at a line's start move a wrap by about this many characters.
_SLACK = 2
_RUNNING_HIRAGANA_SHARE = 0.3
# A sentence of ordinary length fills about this many characters of the lines around.
_NEARBY_CHARS = 100

# One line end with the next line's indentation and quote marks, but no marker or label.
_LINE_BREAK = deferred(r"[ \t]*(?:(?:<br ?/?>)?(?:\r\n?|\n)|<br ?/?>)[ \t>]*(\u3000*)")
_CLOSING_MARKUP = deferred(r"(?:[*_~]|</[a-z]{1,10}>|\[\^?[0-9]{1,3}\]){1,6}\Z")
_CREDIT = deferred(r"(?<=。)[（(【][^（(【。]{1,30}[）)】]\Z")
_UNLIKE_HEADLINE = deferred(r"[ぁ-ゖ][、。]|(?![へにもかでとる])[ぁ-ゖ]\Z")
_FULL_STOP = deferred(r"[。｡]|[ぁ-ゖ][．.]")
_OPEN_END = deferred(r"[、，,「『（(]\Z")
_CANNOT_START = deferred(r"[、，。．」』）ぁぃぅぇぉっゃゅょァィゥェォッャュョーをん々]")
_DANGLING = deferred(r"(?:[はがのをにとでてや]|から|けど|より|れば|たら)(?<!について)\Z")
_PREDICATE_END = deferred(
    r"(?:[でま]す|ません|[たよねなかわだるう]|[なしたさ]い|[wｗ〜～])[」』]?\Z"
)
_CHAT_END = deferred(r"(?:[るたすだい][よね]|よね|っけ)\Z")
_AFTER_PREDICATE = deferred(r"(?:[とがのしら]|から|ので|ため|こと|もの|よう|けど)[^ぁ-ゖ]|とい")
_SPACED_CLAUSES = deferred(r"[^ -~][ \u3000][^ -~]")
_INNER_PERIOD = deferred(r"[0-9]\.[0-9]|[a-z]\.[a-z]|[A-Z]\.[ァ-ヺ]")
_LATIN_WORD = deferred(r"[!-~]*")
_HIRAGANA = deferred("[ぁ-ゖ]")


class _Line(NamedTuple):
    """`whole` and the widths include the prefix."""

    text: str
    whole: str
    chars: int
    columns: int

    def is_as_wide_as(self, other: "_Line", slack: int = _SLACK) -> bool:
        return self.chars >= other.chars - slack or self.columns >= other.columns - 2 * slack

    def matches(self, other: "_Line") -> bool:
        return (
            abs(self.chars - other.chars) <= _SLACK
            or abs(self.columns - other.columns) <= 2 * _SLACK
        )


def find_wraps(text: str, pieces: list[Piece]) -> list[bool]:
    """For each piece, whether its last sentence carries on in the next piece."""
    wraps: list[bool] = []
    for paragraph in _paragraphs(text, pieces):
        if len(paragraph) > 1:
            wraps += _wraps([_measure(text, piece) for piece in paragraph])
        wraps.append(False)
    return wraps


def is_sure_wrap(line: str, below: str) -> bool:
    """Whether the words bear a wrap out. A headline may fill the width by chance."""
    return bool(
        _UNLIKE_HEADLINE.search(line) or _OPEN_END.search(line) or _CANNOT_START.match(below)
    )


def _paragraphs(text: str, pieces: list[Piece]) -> Iterator[list[Piece]]:
    paragraph: list[Piece] = []
    for piece in pieces:
        if paragraph and not _may_follow(text, paragraph[-1], piece):
            yield paragraph
            paragraph = []
        paragraph.append(piece)
    if paragraph:
        yield paragraph


def _may_follow(text: str, above: Piece, below: Piece) -> bool:
    gap = _LINE_BREAK.fullmatch(text, above.end, below.start)
    if above.stands_alone or below.stands_alone or gap is None:
        return False
    # An ideographic space opens a paragraph, unless it hangs under the line above.
    return len(gap[1]) != 1 or text[above.line_start : above.start].strip() != ""


def _measure(text: str, piece: Piece) -> _Line:
    whole = text[piece.line_start : piece.end]
    return _Line(text[piece.start : piece.end], whole, len(whole), columns(whole))


def _wraps(lines: list[_Line]) -> list[bool]:
    """From the last line up, because a wrapped sentence has to reach its end."""
    # Chat, headlines and lists seldom end one sentence and start another within a line.
    inner_stops = [_FULL_STOP.search(line.text, 0, len(line.text) - 2) for line in lines]
    wraps = [False] * len(lines)
    for index in reversed(range(len(lines) - 1)):
        line, below = lines[index], lines[index + 1]
        tail = _CREDIT.sub("", _CLOSING_MARKUP.sub("", line.text[-40:]))
        if line.chars > _WIDEST or not has_japanese(line.text + below.text):
            continue
        reach = _NEARBY_CHARS // max(line.chars, NARROWEST) + 1
        is_filled = any(inner_stops[max(0, index - reach) : min(index + reach, len(lines) - 1)])
        reaches_stop = wraps[index + 1] or _FULL_STOP.search(below.text) is not None
        if ends_in_closing_punctuation(tail) and not _splits_token(line, below):
            # A full stop may stand inside a quotation, which the next line closes or goes on with.
            is_quoting = line.text.rfind("「") > line.text.rfind("」") and "」" in below.text
            is_quoted = tail[-1] in "」』）)" and _AFTER_PREDICATE.match(below.text) is not None
            wraps[index] = is_quoting or is_quoted or below.text[0] in "」』）。、"
        elif _OPEN_END.search(tail) or (reaches_stop and _CANNOT_START.match(below.text)):
            wraps[index] = True
        elif _CHAT_END.search(tail):
            wraps[index] = below.text.startswith(("う", "り", "と", "」"))  # するよ|う
        elif reaches_stop or is_filled:
            above = lines[index - 1] if index else None
            wraps[index] = _is_full(line, above, below, is_filled) or (
                reaches_stop and (_dangles(line, below) or _splits_phrase(line, below))
            )
        elif index == len(lines) - 2 and _PREDICATE_END.search(below.text[-5:]):
            # Subtitles leave out the full stop.
            wraps[index] = line.text[-1] in "をがのには" and _dangles(line, below)
    return wraps[:-1]


def _is_full(line: _Line, above: _Line | None, below: _Line, is_filled: bool) -> bool:
    """Whether the line ends because it had no more room."""
    word = _LATIN_WORD.match(below.text)
    slack = _SLACK + (word.end() if word else 0)
    if line.chars < NARROWEST or not line.is_as_wide_as(below, slack):
        return False
    neighbours = [below] if above is None else [above, below]
    is_regular = any(line.matches(each) for each in neighbours)
    is_exact = [is_same_width(line.whole, each.whole) for each in neighbours]
    if is_filled and (is_regular or _FULL_STOP.search(line.text)):
        return True
    if _PREDICATE_END.search(line.text[-5:]):
        has_comma = any("、" in each.text for each in (line, *neighbours))
        return _AFTER_PREDICATE.match(below.text) is not None or (any(is_exact) and has_comma)
    is_wide = is_regular or line.chars >= 1.5 * NARROWEST
    return any(is_exact) or (is_wide and _is_running_text(line.text))


def _splits_token(line: _Line, below: _Line) -> bool:
    """Whether the period at the line's end is a decimal point or the like: 19.|4%."""
    return _INNER_PERIOD.fullmatch(line.text[-2:] + below.text[0]) is not None


def _splits_phrase(line: _Line, below: _Line) -> bool:
    """Whether the next line starts with an ending or a particle: 飛ばさ|れた, 図書館|が."""
    if line.chars < NARROWEST or _PREDICATE_END.search(line.text[-5:]):
        return False
    continues = continues_after_bracket if is_hiragana(line.text[-1]) else continues_after_name
    return is_hiragana(below.text[0]) and continues(below.text, 0)


def _dangles(line: _Line, below: _Line) -> bool:
    """Whether the writer broke the line after a phrase, as in mail."""
    return (
        _DANGLING.search(line.text[-5:]) is not None
        and _is_running_text(line.text)
        and below.chars <= 2 * line.chars + NARROWEST
    )


def _is_running_text(line: str) -> bool:
    """Headlines drop the topic marker and most other hiragana, and part clauses with a space."""
    if _SPACED_CLAUSES.search(line):
        return False
    return "は" in line or len(_HIRAGANA.findall(line)) >= _RUNNING_HIRAGANA_SHARE * len(line)
