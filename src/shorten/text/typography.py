"""Levelling how a sentence was typed, so that spacing and ASCII punctuation change no cut."""

from shorten.text.normalize import PLACEHOLDER
from shorten.text.patterns import deferred

_JAPANESE = "\u3001-\u9fff"
# Each begins with its own character and looks back over it, so that a search skips the rest.
_STOP = deferred(rf"\.(?:(?<![.].)(?=[」』)”{PLACEHOLDER}]*\Z)|(?<=[ぁ-ん].)(?![.0-9A-Za-z]))")
_COMMA = deferred(r",(?:(?<![0-9].)|(?![0-9]))")
# Between two Latin words, two numbers or two Japanese words, a space means something.
_IDLE_SPACE = deferred(
    rf"{PLACEHOLDER}(?:(?<=[、。,.].){PLACEHOLDER}*|(?<!{PLACEHOLDER}.)(?=[、。])"
    rf"|(?<=[0-9].)(?![0-9])|(?<![0-9].)(?=[0-9])"
    rf"|(?<=[!-~].)(?=[{_JAPANESE}])|(?<=[{_JAPANESE}].)(?=[!-~]))"
)


def level(text: str, offsets: list[int] | None) -> tuple[str, list[int] | None]:
    """Takes and gives what `normalize` gives. An idle space joins the character beside it."""
    if "," in text:
        text = _COMMA.sub("、", text)
    if "." in text:
        text = _STOP.sub("。", text)
    spaces = [match.span() for match in _IDLE_SPACE.finditer(text)] if PLACEHOLDER in text else []
    if not spaces:
        return text, offsets
    places = list(offsets or range(len(text) + 1))
    pieces, kept, position = [], [], 0
    for start, end in spaces:
        if start == 0 or places[start] < 0 or places[end] < 0:
            continue
        if end < len(text) and text[end].isascii() and text[start - 1] not in "、。":
            places[end] = places[start]  # it leads a number or a Latin word, and goes with that
        pieces.append(text[position:start])
        kept += places[position:start]
        position = end
    return "".join([*pieces, text[position:]]), kept + places[position:]
