"""Read sentences with their reference compressions."""

import json
from typing import NamedTuple

from shorten.batch.lines import FilePath, display_name, read_lines
from shorten.errors import ShortenError
from shorten.evaluation.alignment import align
from shorten.text.sentences import MAX_SENTENCE_CHARS


class Example(NamedTuple):
    """article[start:end] is the sentence. `gold` says which of its characters should stay."""

    article: str
    start: int
    end: int
    gold: list[bool]

    @property
    def sentence(self) -> str:
        return self.article[self.start : self.end]


def read_gold(path: FilePath) -> list[Example]:
    """The examples of a JSON Lines file. Raises ShortenError naming the line."""
    examples = []
    for number, line in read_lines(path):
        line = line.lstrip("\ufeff")  # files joined with cat each bring their own
        if line.strip():
            try:
                examples.append(_parse(line))
            except ValueError as error:
                raise ShortenError(f"{display_name(path)}:{number}: {error}") from None
    if not examples:
        raise ShortenError(f"{display_name(path)}: there are no sentences in this file")
    return examples


def majority(masks: list[list[bool]]) -> list[bool]:
    """The characters that more than half of the references keep."""
    return [2 * sum(votes) > len(masks) for votes in zip(*masks, strict=True)]


def _parse(line: str) -> Example:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = error.msg if isinstance(error, json.JSONDecodeError) else error
        raise ValueError(f"not valid JSON ({cause}); each line must be one object") from None
    if not isinstance(record, dict):
        raise ValueError('each line must be one object, with "sentence" and "references"')

    sentence = record.get("sentence")
    if not isinstance(sentence, str) or not sentence.strip():
        raise ValueError('"sentence" must be a string that is not blank')
    # Whitespace around a sentence is no part of it, for `shorten` either.
    sentence = sentence.strip()
    if len(sentence) > MAX_SENTENCE_CHARS:
        raise ValueError(f'"sentence" is over the limit of {MAX_SENTENCE_CHARS:,} characters')
    if "\n" in sentence or "\r" in sentence:
        raise ValueError('"sentence" must not hold a line end')

    article = record.get("text")
    if article is None or article == "":
        article = sentence
    if not isinstance(article, str) or sentence not in article:
        raise ValueError('"text" must be a string that contains "sentence", or be left out')
    start = article.index(sentence)
    masks = _align_all(sentence, record.get("references"))
    return Example(article, start, start + len(sentence), majority(masks))


def _align_all(sentence: str, references: object) -> list[list[bool]]:
    if not isinstance(references, list) or not references:
        raise ValueError('"references" must be a list of one or more strings')
    masks = []
    for number, reference in enumerate(references, 1):
        if not isinstance(reference, str) or not reference.strip():
            raise ValueError(f"reference {number} must be a string that is not blank")
        try:
            masks.append(align(sentence, reference.strip()))
        except ValueError as error:
            raise ValueError(f"reference {number} is {error}") from None
    return masks
