"""Checking a KenLM model that the user brings. The wrong kind would load, and score nonsense."""

import re
from pathlib import Path

import kenlm

from shorten.errors import ShortenError
from shorten.model.language import load_language_model
from shorten.text.normalize import PLACEHOLDER
from shorten.training.encoding import TERMINATOR, Encoded

_BINARY_MAGIC = b"mmap lm "
_SAMPLE_CHARS = 100_000
_MIN_COVERAGE = 0.8
# KenLM gives <unk> a log probability of -100 when a model has none.
_NO_UNKNOWN = -99
_REMEDY = "--lm needs a model whose tokens are single NFKC characters"


def is_binary(path: Path) -> bool:
    """Whether the file is a KenLM binary. Anything else must be plain ARPA."""
    with path.open("rb") as file:
        head = file.read(65536)
    if head.startswith(_BINARY_MAGIC):
        return True
    if re.search(rb"^\\data\\", head, re.MULTILINE):
        return False
    # Whether KenLM reads compressed files depends on how it was built, so no model may rely on it.
    raise ShortenError(
        f"{path}: neither a KenLM binary nor plain ARPA; if it is compressed, unpack it first"
    )


def check_ready_model(path: Path, sentences: Encoded) -> None:
    model = load_language_model(path)
    codes = sentences.codes[:_SAMPLE_CHARS]
    sample = "".join(map(chr, sentences.code_points[codes].tolist()))
    if word := _find_word(model, sample):
        raise ShortenError(f"{path}: a word-level model (it has the token {word}); {_REMEDY}")
    characters = sample.replace(TERMINATOR, "").replace(PLACEHOLDER, "")
    coverage = sum(character in model for character in characters) / len(characters)
    if coverage < _MIN_COVERAGE:
        raise ShortenError(
            f"{path}: it knows only {coverage:.0%} of the corpus's characters; {_REMEDY}, in UTF-8"
        )
    if model.score("<unk>", bos=False, eos=False) <= _NO_UNKNOWN:
        raise ShortenError(
            f"{path}: it has no probability for <unk>, so one unseen character would "
            "outweigh a whole sentence; estimate it with lmplz, or with SRILM's -unk"
        )


def _find_word(model: kenlm.Model, sample: str) -> str | None:
    """KenLM cannot list its vocabulary, so ask it about the corpus's own substrings."""
    substrings = (sample[i : i + n] for n in (2, 3, 4) for i in range(len(sample) - n + 1))
    # Only letters: a character model has the tokens <s> and </s> too.
    return next((text for text in substrings if text.isalpha() and text in model), None)
