import gzip
import json

import pytest

from tests.command import ARTICLE, SENTENCES, is_shortened, shorten, without


def pairs(*arguments, **options):
    return list(map(json.loads, shorten("--pairs", *arguments, **options).out.splitlines()))


def test_a_pair_rebuilds_and_finds_its_sentence():
    line = f"- **{SENTENCES[0]}**{SENTENCES[1]}"
    found = pairs(stdin=f"\n{line}\n")
    assert "- " + "".join(pair["text"] for pair in found) == shorten(stdin=line).out != line
    for pair in found:
        assert (pair["file"], pair["line"], pair["field"]) == ("<stdin>", 2, None)
        assert pair["source"] == line[pair["start"] : pair["end"]]
        assert pair["text"] == without(pair["source"], pair["deleted"])
        assert 0 <= pair["risk"] <= 1 and (pair["deleted"] or pair["risk"] == 0)


def test_classic_has_no_risk():
    found = pairs("--classic", "--min-chars", 9, stdin=f"雨だ。{ARTICLE}")
    assert [pair["risk"] for pair in found] == [None] * 4


@pytest.mark.parametrize(
    "format, text, places",
    [
        ("jsonl", '{"a": [null, "あ。"], "b": "い。"}\n{"a": 1}', [(1, "a[1]"), (1, "b")]),
        ("csv", "\ufeffb,a\nあ。,い。\n,う。\n", [(2, "a"), (2, "b"), (3, "a")]),
    ],
)
def test_pairs_name_their_fields_and_nothing_else_is_written(format, text, places):
    found = pairs(
        "--format", format, "--field", "a", "--field", "b", "--on-error", "keep", stdin=text
    )
    assert [(pair["line"], pair["field"]) for pair in found] == places


def test_outputs_in_a_folder_are_named_as_json_lines(tmp_path):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(SENTENCES[0].encode()))
    shorten("--pairs", "-j", 2, "a.txt.gz", "--out-dir", "out", cwd=tmp_path)
    pair = json.loads(gzip.decompress((tmp_path / "out/a.txt.jsonl.gz").read_bytes()))
    assert is_shortened(pair["text"], SENTENCES[0])
