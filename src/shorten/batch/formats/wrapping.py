"""Telling hard-wrapped text from lines that stand alone, such as chat, headlines and lists."""

import re

from shorten.text.brackets import CLOSERS
from shorten.text.sentences import ends_in_closing_punctuation, has_japanese

_SHORTEST_WRAP = 10
_WIDEST_WRAP = 120
_LEAST_WRAPPED_SHARE = 0.25
# Lines end a little before the margin, to keep words whole and punctuation off a line's start.
_FULL_LINE = 0.88
_LEAST_FULL_SHARE = 0.3
# Headlines and lists end without a full stop too, but do not lead to one.
_MOST_LINES_A_SENTENCE = 12
# Where a line may well be complete without a full stop: a plain or casual ending, or a symbol.
_MAY_END = (
    r"(?:[たるだすよねなわぞ笑wｗ]|[なたしさ]い|せん|っけ|[すのた]か|[ょよろこ]う|[ぁ-ゖ][ーっ]"
    r"|[^\w、，,「『（(・])\Z"
)
_UNLIKE_TITLE = r"。|[ぁ-ゖ]、|(?![へにもかでと])[ぁ-ゖ]\Z"
_CANNOT_END = tuple("、，を「『（")
_CANNOT_START = tuple("、。，）」』をがにのれらりるんっゃゅょッャュョー")
# A marker, number, tag, time, speaker label or cell opens an item of its own.
_OWN_START = (
    r"\u3000|\s*(?:[-*+#>|・●○■□◆◇▼▽★☆※【＼<\[①-⑳]|[(（]?\d+[.．)）:：](?!\d)|\d+:\d\d"
    r"|[^\s、。:：]{1,10}[:：]|.*\S\t)"
)


def first_wrapped_line(texts: list[str]) -> int | None:
    """The index of the first line that breaks off mid-sentence, if the text is hard-wrapped."""
    lines = [text.rstrip() for text in texts]
    long = [n for n, line in enumerate(lines) if len(line) >= _SHORTEST_WRAP and has_japanese(line)]
    enough = _LEAST_WRAPPED_SHARE * len(long)
    unfinished = [n for n in long if _is_unfinished(lines[n])]
    if len(unfinished) <= enough:
        return None
    carried = [n for n in unfinished if _is_carried_on(lines, n)]
    # Either the words show the break, or many lines stop at one margin.
    breaks = {
        n
        for n in carried
        if lines[n].endswith(_CANNOT_END) or lines[n + 1].startswith(_CANNOT_START)
    }
    full = _full_lines(lines, long)
    at_margin = {
        n for n in carried if n in full and len(lines[n + 1]) * _FULL_LINE <= len(lines[n])
    }
    # One such line may be a title, unless it reads as part of a sentence.
    is_pattern = len(at_margin) > 1 or any(re.search(_UNLIKE_TITLE, lines[n]) for n in at_margin)
    if is_pattern and len(full) >= _LEAST_FULL_SHARE * len(long):
        breaks |= at_margin
    return min(breaks) if len(breaks) > enough else None


def _is_unfinished(line: str) -> bool:
    """A closing bracket or tag ends a quotation, a credit or a paragraph."""
    if len(line) > _WIDEST_WRAP or ends_in_closing_punctuation(line) or line[-1] in CLOSERS:
        return False
    return not re.search(_MAY_END, line[-2:])


def _is_carried_on(lines: list[str], index: int) -> bool:
    """Whether the next lines lead on to a full stop."""
    for line in lines[index + 1 : index + 1 + _MOST_LINES_A_SENTENCE]:
        if not line or re.match(_OWN_START, line):
            return False
        if "。" in line or "．" in line or "｡" in line:
            return True
    return False


def _full_lines(lines: list[str], long: list[int]) -> set[int]:
    """Those that reach the margin, which editors count in columns and programs in characters."""
    full: set[int] = set()
    for measure in (len, _columns):
        widths = {index: measure(lines[index]) for index in long}
        margin = sorted(widths.values())[len(long) * 9 // 10]
        full |= {index for index, width in widths.items() if width >= _FULL_LINE * margin}
    return full


def _columns(line: str) -> int:
    return 2 * len(line) - len(line.encode("ascii", "ignore"))
