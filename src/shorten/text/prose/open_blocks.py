"""Follow code blocks and the like through a text whose lines arrive one at a time."""

import re

from shorten.text.patterns import deferred
from shorten.text.prose.blocks import (
    ATTRIBUTES,
    FRONT_MATTER_KEY,
    FRONT_MATTER_LINES,
    IndentedCode,
    scan_blocks,
)

_KEY = deferred(FRONT_MATTER_KEY)
_UNFINISHED_TAG = deferred(rf"\s*<[a-z][a-z0-9-]*{ATTRIBUTES}\Z")
_TAG_END = deferred(">")
_INDENTED_PARAGRAPH = deferred(r"\s+[^ -~].*[。！？」]\s*\Z")


class OpenBlocks:
    """Finds what `block_spans` would in the whole text, but never waits for a later line."""

    def __init__(self) -> None:
        self.opened_at = 0  # the line that opened the block, or 0 outside any
        self._closer: re.Pattern[str] | None = None
        self._front_matter = ""
        self._indented = IndentedCode()
        self._follows_blank = False

    def hides(self, number: int, line: str) -> bool:
        """Whether the line starts inside a block. Call it for every line, in order."""
        if (number == 1 or self._front_matter) and self._is_front_matter(number, line):
            return True
        follows_blank, self._follows_blank = self._follows_blank, line.isspace()
        if self._closer is not None:
            if end := self._closer.search(line):
                self._scan(number, line, end.end())
            return True
        if self._follows_blank:
            return False
        is_code = self._indented.holds(line, follows_blank)
        if "<" in line or "```" in line or "~~~" in line or "$$" in line:
            self._scan(number, line, 0)
        # Plain text indents its paragraphs too.
        return is_code and not _INDENTED_PARAGRAPH.match(line)

    def _scan(self, number: int, line: str, start: int) -> None:
        blocks = list(scan_blocks(line, start))
        self._closer = blocks[-1].awaits if blocks else None
        if self._closer is None and _UNFINISHED_TAG.match(line):
            self._closer = _TAG_END
        # One article to a line may start like a block, as a scraped page that was cut short does.
        if blocks and not start and "。" in line[blocks[-1].start :].rstrip()[:-1]:
            self._closer = None
        self.opened_at = 0 if self._closer is None else number

    def _is_front_matter(self, number: int, line: str) -> bool:
        text = line.rstrip()
        if number == 1:
            self._front_matter = text if text in ("---", "+++") else ""
            return False
        if number > FRONT_MATTER_LINES + 1 or (number == 2 and not _KEY.match(text)):
            self._front_matter = ""
            return False
        if text == self._front_matter:
            self._front_matter = ""
        return True
