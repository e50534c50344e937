"""The benchmark's inputs: samples of several sizes, and one sample in every format."""

import csv
import json
import re
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from bench_text import CORPUS, write_sample

from shorten.text.sentences import split_sentences

SHORT_LINE = "地元の新聞によると、市は12日、駅前の市民会館を来年の春から建て替えると発表した。\n"
_LONGEST_LINE = 9_000_000
_INLINE_MARKUP = [r"\g<0>", r"**\g<0>**", r"[\g<0>](https://example.com/a)"]
_COMPOUND = re.compile("[一-鿿]{2,}")


def line_chars(chars: int) -> int:
    """The length of the shorter of the two long lines."""
    return min(chars // 2, _LONGEST_LINE // 10)


def write_inputs(names: set[str], files: tuple[str, ...], chars: int, folder: Path) -> None:
    """Each input goes to the file of its name."""
    (folder / "short").write_text(SHORT_LINE, encoding="utf-8")
    if names & {"text", *_FORMATS}:
        write_sample(files, folder / "text", chars, copies=1)
    if "news" in names:
        news = files or tuple(sorted(map(str, CORPUS.glob("*news*.jsonl.gz"))))
        write_sample(news, folder / "news", chars)
    for name, times in [("twice", 2), ("ten times", 10)]:
        if name in names:
            write_sample(files, folder / name, times * chars)
    for name, times in [("line", 1), ("longer line", 10)]:
        if name in names:
            write_sample(files, folder / name, times * line_chars(chars), one_line=True)
    # In a process of its own: a child's peak memory starts from its parent's.
    with ProcessPoolExecutor(1) as pool:
        pool.submit(_convert, names & _FORMATS.keys(), folder).result()


def _convert(names: Iterable[str], folder: Path) -> None:
    for name in names:
        _FORMATS[name]((folder / "text").read_text(encoding="utf-8").splitlines(), folder / name)


def _write_lines(lines: Iterable[str], path: Path) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def _write_jsonl(articles: list[str], path: Path) -> None:
    records = ({"id": number, "text": text} for number, text in enumerate(articles))
    _write_lines((json.dumps(record, ensure_ascii=False) for record in records), path)


def _write_csv(articles: list[str], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(articles)])


def _write_parquet(articles: list[str], path: Path) -> None:
    import pyarrow as pa  # here, to keep it out of the parent's memory
    import pyarrow.parquet as pq

    pq.write_table(pa.table({"id": range(len(articles)), "text": articles}), path)


def _write_sentences(articles: list[str], path: Path) -> None:
    _write_lines((text[i:j] for text in articles for i, j in split_sentences(text)), path)


def _write_markdown(articles: list[str], path: Path) -> None:
    """Each article is a list item under a heading. Two sentences in three get bold or a link."""
    sections = (
        f"## {number}\n\n- {_marked_up(text)}\n\n```sh\nmake {number}\n```\n"
        for number, text in enumerate(articles)
    )
    _write_lines(sections, path)


def _marked_up(article: str) -> str:
    return "。".join(
        _COMPOUND.sub(_INLINE_MARKUP[number % len(_INLINE_MARKUP)], sentence, count=1)
        for number, sentence in enumerate(article.split("。"))
    )


_FORMATS = {
    "jsonl": _write_jsonl,
    "csv": _write_csv,
    "parquet": _write_parquet,
    "sentences": _write_sentences,
    "markdown": _write_markdown,
}
