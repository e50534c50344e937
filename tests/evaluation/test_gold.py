import gzip
import json

import pytest

from shorten.errors import ShortenError
from shorten.evaluation.gold import Example, majority, read_gold
from tests.shared import ROOT

RECORD = {
    "sentence": "雨が降る",
    "references": ["雨降る", "降る", "雨が降る"],
    "text": "朝。雨が降る",
}
LINE = json.dumps(RECORD, ensure_ascii=False)
EXAMPLE = Example("朝。雨が降る", 2, 6, [True, False, True, True])


@pytest.mark.parametrize(
    "content",
    [
        f"{LINE}\n{LINE}\n".encode(),
        f"\ufeff{LINE}\r\n\r\n \r\n\ufeff{LINE}".encode(),
        gzip.compress(f"{LINE}\n{json.dumps(RECORD)}\n".encode()),
    ],
    ids=["clean", "windows", "gzip"],
)
def test_files_as_people_save_them(tmp_path, content):
    (tmp_path / "gold").write_bytes(content)
    assert read_gold(tmp_path / "gold") == [EXAMPLE, EXAMPLE]


def test_only_sentence_and_references_are_needed(tmp_path):
    (tmp_path / "gold").write_text(json.dumps({"sentence": "\u3000雨だ\n", "references": ["雨 "]}))
    assert read_gold(tmp_path / "gold") == [Example("雨だ", 0, 2, [True, False])]


def test_a_tie_is_not_a_majority():
    assert majority([[True, True, False], [True, False, False]]) == [True, False, False]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "not valid JSON"),
        ("[]", "one object"),
        ({"sentence": None}, '"sentence" must be a string'),
        ({"sentence": "雨" * 1001}, "limit of 1,000"),
        ({"sentence": "雨\n風"}, "line end"),
        ({"text": "雪が降る"}, '"text" must'),
        ({"references": "降る"}, "must be a list"),
        ({"references": []}, "must be a list"),
        ({"references": ["降る", ""]}, "reference 2 must"),
        ({"references": ["降る", "雨は降る"]}, "reference 2 is not a deletion.*character 2, 'は'"),
    ],
)
def test_a_bad_record_names_its_line(tmp_path, line, cause):
    line = line if isinstance(line, str) else json.dumps(RECORD | line)
    (tmp_path / "gold").write_text(f"{LINE}\n\n{line}\n", encoding="utf-8")
    with pytest.raises(ShortenError, match=f"gold:3: .*{cause}"):
        read_gold(tmp_path / "gold")


def test_an_empty_file_is_refused(tmp_path):
    (tmp_path / "gold").write_text("\n")
    with pytest.raises(ShortenError, match="no sentences"):
        read_gold(tmp_path / "gold")


def test_the_sample_set_comes_from_the_sample_articles():
    articles = (ROOT / "data/articles.txt").read_text(encoding="utf-8").splitlines()
    assert {example.article for example in read_gold(ROOT / "data/eval.jsonl")} == set(articles)
