"""SRT and WebVTT: the text of each cue is a record, and every other line is copied.

The subtitle libraries write a file anew, and so respell its times and drop notes or styles.
"""

import re
from collections.abc import Iterator

from shorten.batch.formats.subtitle_record import Cue
from shorten.batch.lines import MAX_RECORD_CHARS, Lines, record_too_long
from shorten.batch.pieces import Batch, Piece, Source
from shorten.errors import ShortenError

_TIMES = re.compile(r"\s*\d+[:：][\d:：,，.．]+\s*[-－]{1,2}[>＞]\s*\d")


def split(groups: Iterator[Lines], source: Source) -> Iterator[Batch]:
    finder = _CueFinder(source)
    position = 0
    for group in groups:
        pieces = [piece for line in group.numbered() for piece in finder.take(*line)]
        position = group.position
        yield Batch(source.name, pieces, Cue, position)
    if finder.has_text and not finder.has_subtitles:
        raise ShortenError(
            f"{source.name}: no cue has times such as 00:00:01,000 --> 00:00:02,000;"
            " use --format text if it is text"
        )
    yield Batch(source.name, finder.finish(), Cue, position)


class _CueFinder:
    def __init__(self, source: Source) -> None:
        self.has_text = self.has_subtitles = False
        self._name = source.name
        self._is_vtt = source.format == "vtt"
        self._is_in_cue = False
        self._lines: list[str] = []
        self._first = self._chars = 0

    def take(self, number: int, line: str) -> list[Piece]:
        """The pieces that this line completes."""
        if line.isspace():
            # Only WebVTT has notes and names between cues, so in SRT what follows is cue text
            # still. YouTube's cues open with a line of one space.
            if self._is_vtt and (self._lines or not line.strip("\r\n")):
                self._is_in_cue = False
        elif _TIMES.match(line):
            self.has_subtitles = self._is_in_cue = True
        elif self._is_in_cue and (self._lines or not line.strip().isdecimal()):
            self._add(number, line)
            return []
        elif not self.has_text and line.startswith("WEBVTT"):
            self.has_subtitles = self._is_vtt = True
        self.has_text = self.has_text or not line.isspace()
        return [*self.finish(), (number, line, False)]

    def finish(self) -> list[Piece]:
        lines, self._lines, self._chars = self._lines, [], 0
        return [(self._first, "".join(lines), True)] if lines else []

    def _add(self, number: int, line: str) -> None:
        if not self._lines:
            self._first = number
        self._lines.append(line)
        self._chars += len(line)
        if self._chars > MAX_RECORD_CHARS:
            raise record_too_long(self._name, self._first, "cue")
