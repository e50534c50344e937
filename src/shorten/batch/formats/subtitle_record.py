"""A cue's text as one article, with its lines joined, and the deletions mapped back to them."""

import io
import re
from collections.abc import Callable, Sequence

from shorten.batch.pieces import Record
from shorten.batch.views import Marks, line_finder, marked
from shorten.result import Result
from shorten.spans import runs
from shorten.text.sentences import ends_in_closing_punctuation, has_japanese

# Codes for the player, such as {\an8} and <00:01.500>, which may stand inside a word.
# Pairs such as {\i1}…{\i0} are left to the prose layer, which never empties one.
_CODE = re.compile(r"\{\\(?![ibus][01]\})[^{}]*\}|<\d[\d:.]*>")
_TAG = re.compile(r"<[^<>]*>|\{\\[^{}]*\}")
# A dash, a voice tag or a name gives the line to another speaker.
_NEW_SPEAKER = re.compile(
    r"(?:<[^<>]*>|\{[^{}]*\}|\s)*?"
    r"(?:<v[ .]|[-‐–—―－＞≫♪]|[(（\[【][^)）\]】]{1,12}[)）\]】](?![ぁ-ゖ、。])"
    r"|[^\s\d、。:：<]{1,10}[:：])"
)
# Subtitles often have no full stops.
_POLITE_END = re.compile(r"(?:[でま]す|[でま]した|ません|ください)[かねよ]?\Z")
_CARRIES_ON = re.compile(r"[、。がとしの]|から|けど|けれど|って")


class Cue(Record):
    def __init__(self, piece: str) -> None:
        self._piece = piece
        self._lines = io.StringIO(piece, newline="").readlines()
        self._places = self._find_places()  # of the article's characters in the piece
        self.texts = ["".join([piece[place] for place in self._places])]

    def shortened(self, results: Sequence[Result]) -> str:
        gone = set(self._deleted_places(results[0]))
        lines = []
        start = 0
        for line in self._lines:
            kept = "".join([char for place, char in enumerate(line, start) if place not in gone])
            start += len(line)
            if kept.strip():  # a blank line would end the cue
                lines.append(kept)
        line_end = self._piece[len(self._piece.rstrip("\r\n")) :]
        return "".join(lines).rstrip("\r\n") + line_end if lines else ""

    def marked(self, results: Sequence[Result], marks: Marks) -> str:
        return marked(self._piece, runs(self._deleted_places(results[0])), marks)

    def line_finder(self, first: int, article: int) -> Callable[[int], int]:
        line_of = line_finder(self._piece, first)
        return lambda offset: line_of(self._places[offset])

    def _deleted_places(self, result: Result) -> list[int]:
        return [place for start, end in result.deleted for place in self._places[start:end]]

    def _find_places(self) -> list[int]:
        codes = {place for code in _CODE.finditer(self._piece) for place in range(*code.span())}
        places: list[int] = []
        start, is_joined = 0, False
        for line, following in zip(self._lines, [*self._lines[1:], ""], strict=True):
            indent = len(line) - len(line.lstrip()) if is_joined else 0
            is_joined = _runs_on(_CODE.sub("", line), _CODE.sub("", following))
            length = len(line.rstrip()) if is_joined or not following else len(line)
            places += [n for n in range(start + indent, start + length) if n not in codes]
            start += len(line)
        return places


def _runs_on(line: str, following: str) -> bool:
    """Whether one sentence goes on in the next line. A translation under it is no part of it."""
    words, next_words = _TAG.sub("", line).strip(), _TAG.sub("", following).strip()
    if not (has_japanese(words) and next_words) or _NEW_SPEAKER.match(following):
        return False
    if not has_japanese(next_words):
        return not any(map(str.isalnum, next_words))  # punctuation that did not fit
    if ends_in_closing_punctuation(words) or _POLITE_END.search(words):
        return bool(_CARRIES_ON.match(next_words)) and not words.endswith("。")
    return True
