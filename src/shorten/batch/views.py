"""Showing why: --diff and --explain. Both are views of a result's steps."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from shorten.result import Result, Sentence
from shorten.spans import Span, runs


class Marks(NamedTuple):
    """What stands before and after a deleted span."""

    opening: str
    closing: str


BRACKETS = Marks("[-", "-]")
# Underlined as well as red, so that a deleted space shows.
COLOUR = Marks("\x1b[31;4m", "\x1b[0m")

_LINE_END = re.compile(r"\r\n?|\n")


def marked(
    text: str, spans: Iterable[Span], marks: Marks, escape: Callable[[str], str] = str
) -> str:
    """The text with its sorted spans marked. `escape` is applied to the text, not the marks."""
    parts = []
    position = 0
    for start, end in spans:
        parts += [
            escape(text[position:start]),
            marks.opening,
            escape(text[start:end]),
            marks.closing,
        ]
        position = end
    return "".join([*parts, escape(text[position:])])


def line_finder(text: str, first: int) -> Callable[[int], int]:
    """A function from an offset to its line's number, for a text that starts on line `first`."""
    starts = [match.end() for match in _LINE_END.finditer(text)]
    return lambda offset: first + bisect_right(starts, offset)


def explanation(result: Result, name: str, line_of: Callable[[int], int], marks: Marks) -> str:
    """Every sentence as it stands before each step, as in the paper's Figure 1."""
    return "".join(
        f"{name}:{line_of(sentence.start)}: {_summary(sentence)}\n"
        + "".join(_steps(result.source, sentence, marks))
        + "\n"
        for sentence in result.sentences
    )


def _summary(sentence: Sentence) -> str:
    length = sentence.end - sentence.start
    verdict = ", over budget" if sentence.over_budget else ""
    return f"{length} -> {sentence.length} characters, ceiling {sentence.budget}{verdict}"


def _steps(source: str, sentence: Sentence, marks: Marks) -> Iterator[str]:
    kept = list(range(sentence.start, sentence.end))
    for number, step in enumerate(sentence.steps, 1):
        going = {offset for start, end in step.spans for offset in range(start, end)}
        places = [index for index, offset in enumerate(kept) if offset in going]
        standing = "".join([source[offset] for offset in kept])
        spans = " ".join(f"[{start}, {end})" for start, end in step.spans)
        terms = " + ".join(f"{term} {value:.3f}" for term, value in step.terms.items())
        yield f"{number:>3}  {marked(standing, runs(places), marks)}\n"
        risk = "" if step.risk is None else f"; risk {step.risk:.3f}"
        yield f"     {spans}  importance {step.importance:.3f} = {terms}{risk}\n"
        kept = [offset for offset in kept if offset not in going]
    yield f"  =  {''.join([source[offset] for offset in kept])}\n"
