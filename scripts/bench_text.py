"""The text that the benchmarks run on: a seeded sample of real articles, one a line."""

import itertools
import random
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click

from shorten.batch.reading import read_articles
from shorten.cli.options import Command, stacked
from shorten.errors import ShortenError

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"
SHORTEN = [str(Path(sys.executable).with_name("shorten")), "--quiet"]
_MOST_CHARS_READ = 50_000_000


def sample_options(default_chars: int) -> Callable[[Command], Command]:
    return stacked(
        click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False)),
        click.option(
            "--chars",
            type=click.IntRange(min=100),
            default=default_chars,
            show_default=True,
            help="Characters to draw from FILES (text or JSON Lines; default ../shared/corpus).",
        ),
    )


def write_sample(
    files: tuple[str, ...], path: Path, chars: int, one_line: bool = False, copies: int = 20
) -> Path:
    """Writes `chars` characters, using each article at most `copies` times."""
    # In a process of its own: a child's peak memory starts from its parent's.
    with ProcessPoolExecutor(1) as pool:
        pool.submit(_write, files, path, chars, one_line, copies).result()
    return path


def _write(files: tuple[str, ...], path: Path, chars: int, one_line: bool, copies: int) -> None:
    sources = files or sorted(map(str, CORPUS.glob("*.jsonl.gz")))
    if not sources:
        raise ShortenError("there is no ../shared/corpus; name a file of real articles")
    articles, total = [], 0
    for article in read_articles(sources):
        articles.append("".join(article.splitlines()))
        total += len(articles[-1])
        if total > max(chars, _MOST_CHARS_READ):
            break
    if total * copies < chars:
        raise ShortenError(f"the input has only {total:,} characters; name more, or lower --chars")
    random.Random(0).shuffle(articles)
    with path.open("w", encoding="utf-8", errors="replace") as file:
        for article in itertools.cycle(articles):
            file.write(article[:chars] + ("" if one_line else "\n"))
            chars -= len(article)
            if chars <= 0:
                file.write("\n" * one_line)
                return
