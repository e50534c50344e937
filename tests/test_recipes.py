"""Runs the blocks of docs/recipes.md on small files of the kinds that they describe."""

import csv
import gzip
import json
import os
import re
import signal
import socket
import sys
import textwrap
from contextlib import suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from xopen import xopen

from tests.command import ARTICLE, BIN, PATIENCE, SENTENCES, TEXT, is_shortened, started, without
from tests.shared import ROOT

SECTIONS = dict(
    re.findall(
        r"^## (.*?)\n(.*?)(?=^## |\Z)",
        (ROOT / "docs/recipes.md").read_text(encoding="utf-8"),
        re.MULTILINE | re.DOTALL,
    )
)
RECIPES = {}


def recipe(title):
    return lambda check: RECIPES.setdefault(title, check)


def save(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))


def read(name):
    with xopen(name, "rb", threads=0) as file:
        return file.read().decode()


def save_dump():
    lines = [json.dumps({"id": n, "body": text}) for n, text in enumerate(SENTENCES)]
    Path("dump.jsonl.gz").write_bytes(gzip.compress("\n".join([*lines, "{broken"]).encode()))


def check_dump(name):
    *lines, broken = read(name).splitlines()
    assert broken == "{broken"
    for number, (record, text) in enumerate(zip(map(json.loads, lines), SENTENCES, strict=True)):
        assert record["id"] == number and is_shortened(record["body"], text)


@recipe("A pipe over a compressed dump")
def pipe(run):
    save_dump()
    run()
    check_dump("short.jsonl.gz")
    check_dump("short.jsonl.zst")


@recipe("A Makefile pattern rule")
def makefile(run):
    for number, text in enumerate(SENTENCES):
        save(f"news/{number}.txt", text)
    run()
    for number, text in enumerate(SENTENCES):
        assert is_shortened(read(f"short/{number}.txt"), text)
        assert read(f"all-short/{number}.txt") == read(f"short/{number}.txt")


@recipe("Training on wikiextractor output")
def wikiextractor(run):
    pages = [
        {"id": str(n), "revid": "1", "url": f"?curid={n}", "title": "題", "text": text}
        for n, text in enumerate([TEXT, "", ARTICLE])
    ]
    for name in ("AA/wiki_00", "AB/wiki_00"):
        save(f"extracted/{name}", "".join(json.dumps(page) + "\n" for page in pages))
    run()
    for short, page in zip(map(json.loads, read("short.jsonl").splitlines()), pages, strict=True):
        assert short | {"text": page["text"]} == page
        assert short["text"] == page["text"] == "" or is_shortened(short["text"], page["text"])


@recipe("A cp932 newspaper dump with tags")
def newspaper(run):
    head = f"＼ＩＤ＼００００１\r\n＼Ｔ１＼{SENTENCES[0]}\r\n"
    body = "".join(f"＼Ｔ２＼\u3000{sentence}\r\n" for sentence in SENTENCES)
    save("newspaper.txt", f"{head}{body}\r\n" * 2, "cp932")
    run()
    output = read("short.txt")
    assert is_shortened(output, f"{head}{body}\r\n" * 2)
    assert (output.count(head), output.count("\r\n＼Ｔ２＼")) == (2, 6)


@recipe("Subtitles")
def subtitles(run):
    texts = [*SENTENCES, f"『{'長い題名' * 10}』"]
    cues = "".join(
        f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{text}\n\n" for n, text in enumerate(texts, 1)
    )
    save("talk.srt", cues)
    run()
    lines = read("short.srt").splitlines()
    assert lines[::4] + lines[1::4] == cues.splitlines()[::4] + cues.splitlines()[1::4]
    listed = [int(number) for number in re.findall(r"talk\.srt:(\d+):", read("too-long.txt"))]
    assert listed == [number for number, line in enumerate(lines, 1) if len(line) > 32]
    assert 15 in listed and len(listed) < len(texts)


@recipe("Hard-wrapped text")
def wrapped(run):
    text = f"{textwrap.fill(ARTICLE, 35)}\n\n" * 2
    save("wrapped.txt", text)
    run()
    assert is_shortened(read("short.txt"), text)


@recipe("A column of a spreadsheet")
def spreadsheet(run):
    rows = [["番号", "本文", "備考"], *([f"00{n}", text, text] for n, text in enumerate(SENTENCES))]
    save("articles.csv", "".join(",".join(row) + "\r\n" for row in rows), "cp932")
    save("dump.tsv", "".join("\t".join(row) + "\n" for row in rows[1:]))
    run()
    header, *from_csv = csv.reader(Path("short.csv").read_text("cp932").splitlines())
    assert header == rows[0]
    assert from_csv == [line.split("\t") for line in read("short.tsv").splitlines()]
    for short, row in zip(from_csv, rows[1:], strict=True):
        assert short[::2] == row[::2] and is_shortened(short[1], row[1])


@recipe("Push notifications")
def notifications(run):
    save("articles.txt", ARTICLE + "\n")
    run()
    digest = read("alerts.txt").rstrip()
    assert len(digest) <= 60 and "建て替える" in digest and is_shortened(digest, ARTICLE)
    assert read("too-long.txt") == ""


@recipe("Context for a retrieval pipeline")
def retrieval(run):
    save("retrieved.jsonl", json.dumps({"question": "雪が降ったのはどこか。", "context": ARTICLE}))
    run()
    context = json.loads(read("prompts.jsonl"))["context"]
    assert "山沿い" in context and "美術館" not in context


@recipe("Training pairs")
def training_pairs(run):
    save_dump()
    run()
    pairs = list(map(json.loads, read("pairs.jsonl").splitlines()))
    assert [(pair["line"], pair["source"]) for pair in pairs] == list(enumerate(SENTENCES, 1))
    assert all(is_shortened(pair["text"], pair["source"]) for pair in pairs)


@recipe("Nested fields, beside their sources")
def nested(run):
    record = {"article": {"lead": SENTENCES[0], "paragraphs": SENTENCES}}
    save("articles.jsonl", json.dumps(record))
    run()
    short = json.loads(read("short.jsonl"))
    article, deleted = short["article"], short["deleted"]
    assert article.items() > record["article"].items()
    assert article["short_lead"] == without(SENTENCES[0], deleted["article.lead"]) != SENTENCES[0]
    assert article["short_paragraphs"] == list(
        map(without, SENTENCES, deleted["article.paragraphs"])
    )


@recipe("Parquet shards")
def shards(run):
    Path("data").mkdir()
    for number, text in enumerate(SENTENCES):
        pq.write_table(pa.table({"id": [number], "text": [text]}), f"data/{number}.parquet")
    run()
    for number, text in enumerate(SENTENCES):
        [row] = pq.read_table(f"short/{number}.parquet").to_pylist()
        assert is_shortened(row.pop("short"), text) and row == {"id": number, "text": text}


@recipe("The paper's Figure 1")
def figure(run):
    run(lambda script: f"exec > lines.txt\n{script}")
    shown = re.findall(r"^# (.+)$", SECTIONS["The paper's Figure 1"], re.MULTILINE)
    assert read("lines.txt").splitlines() == shown and len(shown) == 3


@recipe("A cluster")
def cluster(run):
    save_dump()
    save("bin/dask", f'#!/bin/sh\nexec "{sys.executable}" -m dask "$@"\n')
    os.chmod("bin/dask", 0o755)
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    run(lambda script: script.replace("8786", str(port)))
    check_dump("short.jsonl.gz")


@pytest.mark.parametrize("title", SECTIONS)
def test_recipe(title, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    env = {
        "PATH": os.pathsep.join([str(BIN), str(tmp_path / "bin"), os.environ["PATH"]]),
        "MAKEFLAGS": "",
    }

    def run(edit=str):
        blocks = re.findall(r"^```(\w+)\n(.*?)^```", SECTIONS[title], re.MULTILINE | re.DOTALL)
        save("Makefile", "".join(code for language, code in blocks if language == "make"))
        save("recipe.sh", edit("".join(code for language, code in blocks if language == "sh")))
        with (
            open("log", "wb") as log,
            started(
                "-e", "-o", "pipefail", "recipe.sh", program=["bash"], env=env, stderr=log
            ) as shell,
        ):
            try:
                assert shell.wait(PATIENCE) == 0, read("log")
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(shell.pid, signal.SIGKILL)
        return read("log")

    RECIPES[title](run)
