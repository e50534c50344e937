"""Small corpora, and KenLM's programs, for the trainer's tests."""

import os
import random

import pytest

from shorten.training.tools import find_tool
from tests.shared import ROOT

ARTICLES = (ROOT / "tests/model/format-1/corpus.txt").read_text(encoding="utf-8").splitlines()
OTHER_ARTICLES = ["川の水が増えた。橋は通れない。", "町の祭りが始まった。町の人が踊った。"]


def zipfian_sentences(count, seed):
    """Invented words with skewed frequencies, so that every order's discounts can be estimated."""
    generator = random.Random(0)
    characters = [chr(0x4E00 + i) for i in range(900)]
    skew = [rank**-1.3 for rank in range(1, 901)]
    words = [
        "".join(generator.choices(characters, skew, k=generator.randint(1, 4))) for _ in skew * 3
    ]
    skew = [1 / rank for rank in range(1, len(words) + 1)]
    generator.seed(seed)
    return [
        "".join(generator.choices(words, skew, k=generator.randint(1, 12))) for _ in range(count)
    ]


def require_tool(name):
    """Skips without the program, except where SHORTEN_REQUIRE_TOOLS=1 says that it must be there."""
    if path := find_tool(name):
        return path
    stop = pytest.fail if os.environ.get("SHORTEN_REQUIRE_TOOLS") == "1" else pytest.skip
    return stop(f"{name} is not built: run shorten-train --build-tools (lmplz needs Boost)")


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}
