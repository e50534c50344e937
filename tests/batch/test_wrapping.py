import json
import textwrap

import pytest

from shorten.batch.reading import InputOptions, read_batches
from shorten.batch.wrapping import WrapWatcher
from tests.command import ARTICLE, SENTENCES, TEXT

HEADLINE = "駅前の市民会館、来年の春から全面建て替えへ\n"


def warnings(path, text):
    path.write_text(text, encoding="utf-8")
    said = []
    watcher = WrapWatcher("text", said.append)
    for _ in range(2):
        for batch in read_batches(path, InputOptions()):
            watcher.watch(batch)
    return said


@pytest.mark.parametrize("width", [15, 35, 80])
@pytest.mark.parametrize("copies", [2, 500])
def test_wrapped_text_gets_one_message(tmp_path, width, copies):
    (message,) = warnings(tmp_path / "a.txt", textwrap.fill(ARTICLE * copies, width))
    assert "a.txt looks hard-wrapped" in message


def test_so_does_a_wrapped_field(tmp_path):
    assert (
        len(warnings(tmp_path / "a.jsonl", json.dumps({"text": textwrap.fill(ARTICLE, 30)}))) == 1
    )


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        HEADLINE * 30,
        f"{HEADLINE}{ARTICLE}\n\n" * 30,
        f"<p>{SENTENCES[0]}</p>\n" * 30,
        f"{SENTENCES[0]}（山田太郎）\n" * 30,
        f"{ARTICLE}山田太郎\n" * 30,
        "This line is wrapped, but it is not Japanese and\n" * 30 + TEXT,
    ],
    ids=["sentences", "headlines", "titled", "tagged", "credited", "bylined", "english"],
)
def test_other_text_gets_none(tmp_path, text):
    assert warnings(tmp_path / "a.txt", text) == []
