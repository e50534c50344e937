"""Draw a blind sample of shortened sentences for a judge, and tally the verdicts.

docs/judging.md has the rubric and an example of each command.
"""

import json
import random
import re
import shlex
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import click
from xopen import xopen

from shorten import Shortener

VERDICTS = ("ok", "grammar", "false", "empty")
LONGEST_WHOLE_ARTICLE, RUN = 25, 5  # in sentences
Record = dict[str, Any]
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option(
    "--system", "systems", multiple=True, default=["default=shorten"], help="NAME=COMMAND"
)
@click.option("--ids", default="", help="Use only the articles whose id matches this pattern.")
@click.option("--sentences", default=400, help="Stop at the article that reaches this many.")
@click.option("--seed", default=0)
@click.option("--key", required=True, type=click.Path(path_type=Path), help="Not for the judge.")
def draw(
    files: list[Path], systems: list[str], ids: str, sentences: int, seed: int, key: Path
) -> None:
    """Print the sheet for the judge. FILES have an article a line, as text or as JSON."""
    chance = random.Random(seed)
    articles = {name: text for name, text in read_articles(files) if re.search(ids, name)}
    passages = list(passages_of(articles))
    chance.shuffle(passages)
    chosen = []
    while passages and sum(len(spans) for _, spans in chosen) < sentences:
        chosen.append(passages.pop())
    texts = {name: articles[name] for name, _ in chosen}
    commands = dict(system.split("=", 1) for system in systems)
    deletions = {system: deleted_by(command, texts) for system, command in commands.items()}
    records: list[Record] = []
    number = 0
    for name, spans in chosen:
        click.echo("#")
        for start, end in spans:
            number += 1
            source = texts[name][start:end]
            cuts = {system: within(found[name], start, end) for system, found in deletions.items()}
            versions = sorted({without(source, each) for each in cuts.values() if each})
            chance.shuffle(versions)
            click.echo(f"{number} {' '.join(source.splitlines())}")
            for letter, version in zip(ascii_lowercase, versions, strict=False):
                click.echo(f"  {number}{letter} {' '.join(version.splitlines())}")
            for system, each in cuts.items():
                record = {"system": system, "id": name, "span": [start, end], "deleted": each}
                if each:
                    letter = ascii_lowercase[versions.index(without(source, each))]
                    record["item"] = f"{number}{letter}"
                records.append(record)
    write_records(key, records)


@main.command()
@click.argument("key", type=FILE)
@click.argument("answers", nargs=-1, type=FILE)
def tally(key: Path, answers: list[Path]) -> None:
    """Enter the ANSWERS, lines such as `12a ok`, into KEY, and print each system's figures."""
    records = [json.loads(line) for line in key.read_text(encoding="utf-8").splitlines()]
    pattern = re.compile(rf"\b(\d+[a-z])\s+({'|'.join(VERDICTS)})\b")
    given = dict(x for path in answers for x in pattern.findall(path.read_text(encoding="utf-8")))
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for record in records:
        counts = totals[record["system"]]
        counts["in"] += record["span"][1] - record["span"][0]
        counts["gone"] += sum(end - start for start, end in record["deleted"])
        if record["deleted"]:
            record["verdict"] = given.get(record["item"], record.get("verdict"))
            if record["verdict"] is None:
                raise click.ClickException(f"item {record['item']} has no verdict")
            counts[record["verdict"]] += 1
    if answers:
        write_records(key, records)
    click.echo("| system | shortened | acceptable | false | grammar | empty | kept |")
    click.echo("| --- | ---: | ---: | ---: | ---: | ---: | ---: |")
    for system, counts in totals.items():
        judged = sum(counts[verdict] for verdict in VERDICTS)
        order = ("ok", "false", "grammar", "empty")
        shares = " | ".join(f"{counts[verdict] / max(judged, 1):.1%}" for verdict in order)
        click.echo(f"| {system} | {judged} | {shares} | {1 - counts['gone'] / counts['in']:.3f} |")


def read_articles(files: Iterable[Path]) -> Iterator[tuple[str, str]]:
    """A text file's article is named by its line. Of records with one id, the longest is last."""
    for path in files:
        with xopen(path, "rt", encoding="utf-8") as lines:
            if ".jsonl" in path.suffixes:
                records = sorted(map(json.loads, lines), key=lambda each: len(each["text"]))
                yield from ((each["id"], each["text"]) for each in records)
            else:
                yield from ((f"{path.name}:{n}", x.rstrip("\n")) for n, x in enumerate(lines, 1))


def passages_of(articles: dict[str, str]) -> Iterator[tuple[str, list[tuple[int, int]]]]:
    splitter = Shortener(ratio=1)
    for name, text in articles.items():
        spans = [(each.start, each.end) for each in splitter.shorten(text).sentences]
        size = RUN if len(spans) > LONGEST_WHOLE_ARTICLE else LONGEST_WHOLE_ARTICLE
        yield from ((name, spans[first : first + size]) for first in range(0, len(spans), size))


def deleted_by(command: str, texts: dict[str, str]) -> dict[str, list[list[int]]]:
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts.values())
    arguments = [*shlex.split(command), "--format", "jsonl", "--spans", "--quiet"]
    done = subprocess.run(arguments, input=lines.encode(), stdout=subprocess.PIPE, check=True)
    found = [json.loads(line)["deleted"] for line in done.stdout.splitlines()]
    return dict(zip(texts, found, strict=True))


def within(spans: list[list[int]], start: int, end: int) -> list[list[int]]:
    clipped = [[max(first, start) - start, min(last, end) - start] for first, last in spans]
    return [[first, last] for first, last in clipped if first < last]


def without(source: str, spans: list[list[int]]) -> str:
    edges = [0, *(edge for span in spans for edge in span), len(source)]
    return "".join(source[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def write_records(path: Path, records: list[Record]) -> None:
    lines = [json.dumps(each, ensure_ascii=False, separators=(",", ":")) for each in records]
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


if __name__ == "__main__":
    main()
