"""What goes with a dropped sentence: the spaces, line ends, marker or tags that served it alone."""

import re
from collections.abc import Sequence
from itertools import compress, groupby

from shorten.result import Result
from shorten.spans import Span

# A marker or a label, but no cell and no tag, which others may need.
_PREFIX = re.compile(r"(?:\A|(?<=[\r\n]))(?:[^\r\n\t|<,;]*)\Z")
_LINE_END = re.compile(r"[ \u3000]*(?:[\r\n]|\Z)")
_OPENING_TAG = re.compile(r"<(p|li|h[1-6])\b[^<>]*>\Z")
_LONGEST_PREFIX = 200


def idle_gaps(text: str, spans: Sequence[Span], dropped: Sequence[bool]) -> dict[int, list[Span]]:
    """The blank gaps that go with each dropped sentence.

    Of those around a run of dropped sentences, the one with the most line ends stays.
    """
    idle: dict[int, list[Span]] = {}
    for run in _runs(dropped):
        first, last = max(run[0], 1), min(run[-1] + 1, len(spans) - 1)
        gaps = {at: (spans[at - 1][1], spans[at][0]) for at in range(first, last + 1)}
        blank = [at for at, gap in gaps.items() if not text[slice(*gap)].strip(" \u3000\r\n")]
        opening = text[: spans[0][0]] if run[0] == 0 else ""
        if len(blank) < len(gaps) or opening.strip():
            # What stays in a gap must not come to share a line with another sentence.
            blank = [at for at in blank if run[0] < at <= run[-1]]
        elif run[0] > 0 and run[-1] + 1 < len(spans):
            blank.remove(max(blank, key=lambda at: text.count("\n", *gaps[at])))
        for at in blank:
            if gaps[at][0] < gaps[at][1]:
                idle.setdefault(min(at, run[-1]), []).append(gaps[at])
    return idle


def without_leftovers(result: Result, protected: bytearray | None) -> Result:
    """A dropped sentence leaves no empty line, bare marker or double space."""
    text, sentences = result.source, list(result.sentences)
    dropped = [bool(each.steps) and not each.text.strip() for each in sentences]
    own = [(each.start, each.end) for each in sentences]
    spans = _with_markers(text, own, dropped)
    idle = idle_gaps(text, spans, dropped)
    for index in compress(range(len(spans)), dropped):
        parts = [spans[index], *idle.get(index, ())]
        start, end = min(parts)[0], max(parts)[1]
        if protected and any(protected[start:end]):
            continue
        step = sentences[index].steps[-1]._replace(spans=((start, end),))
        sentences[index] = sentences[index]._replace(
            start=start, end=end, budget=0, length=0, steps=(step,)
        )
    return Result.of(text, tuple(sentences))


def _runs(dropped: Sequence[bool]) -> list[list[int]]:
    return [list(run) for goes, run in groupby(range(len(dropped)), dropped.__getitem__) if goes]


def _with_markers(text: str, spans: list[Span], dropped: Sequence[bool]) -> list[Span]:
    """Each sentence of a line or a paragraph that has lost them all takes in what framed it.

    A sentence that stays takes in its line's marker too, so that the gap before it is blank.
    """
    widened = list(spans)
    first = 0  # of the sentences that follow each other with only spaces between
    for index, (_, end) in enumerate(spans):
        following = spans[index + 1][0] if index + 1 < len(spans) else len(text)
        if index + 1 < len(spans) and not text[end:following].strip(" \u3000"):
            continue
        start, is_gone = spans[first][0], all(dropped[first : index + 1])
        earliest = max(spans[first - 1][1] if first else 0, start - _LONGEST_PREFIX)
        tag = _OPENING_TAG.search(text, earliest, start)
        if tag and text.startswith(f"</{tag[1]}>", end) and is_gone:
            start, end = tag.start(), end + len(tag[1]) + 3
        prefix = _PREFIX.search(text, earliest, start)
        if prefix and _LINE_END.match(text, end) and (is_gone or not dropped[first]):
            start = prefix.start()
        widened[first] = start, widened[first][1]
        widened[index] = widened[index][0], end
        first = index + 1
    return widened
