"""Measure digests against headlines, and context against answers: docs/jobs.md has the results."""

from pathlib import Path
from statistics import mean
from typing import Any

import click

from shorten import Shortener
from shorten.text.normalize import normalize
from shorten.training.weights.sources import records
from shorten.training.weights.worth import is_for_measuring

Record = dict[str, Any]


def headline_share(title: str, text: str) -> float:
    """Of the headline's character bigrams, the share that the text has."""
    title, text = normalize(title)[0], normalize(text)[0]
    return mean(title[at : at + 2] in text for at in range(len(title) - 1))


def digest_row(articles: list[Record], limit: int, **options: Any) -> str:
    results = Shortener(total_chars=limit, **options).shorten_all(x["text"] for x in articles)
    fits = mean(len(each.text) <= limit for each in results)
    # A digest that is too long is measured by as much of it as would be shown.
    shares = [
        mean(
            headline_share(x["title"], text[:limit])
            for x, text in zip(articles, texts, strict=True)
        )
        for texts in ([each.text for each in results], [each["text"] for each in articles])
    ]
    return f"| {limit} | {fits:.1%} | {shares[0]:.1%} | {shares[1]:.1%} |"


def query_row(passages: list[Record], ratio: float) -> str:
    asked = [(passage["text"], each) for passage in passages for each in passage["qas"]]
    texts, queries = [text for text, _ in asked], [each["question"] for _, each in asked]
    results = Shortener(ratio=ratio).shorten_all(texts, queries)
    survives = []
    for (_, question), result in zip(asked, results, strict=True):
        start = question["answers"][0]["start"]
        end = start + len(question["answers"][0]["text"])
        survives.append(not any(first < end and start < last for first, last in result.deleted))
    kept = sum(len(each.text) for each in results) / sum(map(len, texts))
    return f"| {ratio} | {len(asked):,} | {mean(survives):.1%} | {kept:.3f} |"


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    dev = sorted(records(data / "compressions/dev.jsonl.gz"), key=lambda each: len(each["text"]))
    articles = list({each["id"]: each for each in dev}.values())
    click.echo(f"{len(articles)} articles\n| N | fit | headline | first N characters |")
    for limit in (60, 120, 200):
        click.echo(digest_row(articles, limit))
    passages = list(filter(is_for_measuring, records(data / "questions/jsquad-valid.jsonl.gz")))
    click.echo("| ratio | questions | answer survives | kept |")
    for ratio in (0.3, 0.5):
        click.echo(query_row(passages, ratio))


if __name__ == "__main__":
    main()
