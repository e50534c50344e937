"""Articles as the trainer sees them: normalised exactly as `shorten` normalises its input."""

from collections.abc import Iterable
from typing import NamedTuple

from shorten.errors import ShortenError
from shorten.text.normalize import normalize
from shorten.text.sentences import has_japanese, split_sentences
from shorten.training.encoding import Encoded, encode

# Positions are 32-bit, and sentence marks need room too.
MAX_CORPUS_CHARS = 500_000_000


class Corpus(NamedTuple):
    articles: Encoded
    sentences: Encoded
    article_count: int
    sentence_count: int
    character_count: int


def read_corpus(articles: Iterable[str]) -> Corpus:
    """Text without Japanese is left out, as `shorten` never scores it."""
    documents: list[str] = []
    sentences: list[str] = []
    characters = 0
    for article in articles:
        pieces = (article[start:end] for start, end in split_sentences(article))
        japanese = [normalize(piece)[0] for piece in pieces if has_japanese(piece)]
        if not japanese:
            continue
        sentences += japanese
        documents.append(normalize(article.replace("\r\n", "\n").strip())[0])
        characters += len(documents[-1])
        if characters > MAX_CORPUS_CHARS:
            raise ShortenError(
                f"the corpus has over {MAX_CORPUS_CHARS:,} characters: train on a sample, "
                "and give a language model of the whole with --lm"
            )
    if len(documents) < 2:
        raise ShortenError(
            f"idf needs at least 2 articles with Japanese text, and the corpus has "
            f"{len(documents)}: check --article, --field and --encoding"
        )
    return Corpus(encode(documents), encode(sentences), len(documents), len(sentences), characters)
