"""Running a format's reader and writer with the real shortener, or with chosen cuts."""

import re

from shorten.batch.job import Job
from shorten.batch.pieces import InputOptions
from shorten.batch.reading import read_batches
from shorten.errors import ShortenError
from shorten.result import Result, Sentence, Step
from shorten.settings import Settings


class Cutter:
    """Deletes what a pattern matches, so that a test does not depend on the method's choices."""

    settings = Settings(per="sentence")

    def __init__(self, pattern):
        self._pattern = pattern

    def shorten_all(self, articles, queries=None):
        return [
            Result.of(text, tuple(map(self._cut, re.finditer(r"[^。]+。?", text))))
            for text in articles
        ]

    def _cut(self, sentence):
        start, end = sentence.span()
        spans = [m.span() for m in re.compile(self._pattern).finditer(sentence.string, start, end)]
        length = end - start - sum(last - first for first, last in spans)
        return Sentence(start, end, length, length, tuple(Step((span,), {}) for span in spans))


def run(path, text, shortener, view="text", field=None, **options):
    options |= {"fields": (field,)} if field else {}
    path.write_bytes(text.encode(options.get("encoding", "utf-8")))
    data = b""
    for batch in read_batches(path, InputOptions(**options)):
        output = Job(view).run(shortener, batch)
        if output.error:
            raise ShortenError(output.error)
        data += output.data
    return data.decode()
