import json
import sys
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from shorten.batch.pieces import InputOptions
from shorten.batch.reading import read_articles, read_batches
from shorten.errors import ShortenError
from shorten.shortener import Shortener
from tests.command import MODEL, SENTENCES, is_shortened, shorten, without

LONG = SENTENCES[0]
STAMPED = pa.struct(
    [pa.field("body", pa.string(), False), ("at", pa.timestamp("ns", "Asia/Tokyo"))]
)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def nested(text):
    item = {"body": text, "at": 1_000_000_001}
    columns = {
        "text": pa.array([text, None, ""], pa.large_string()),
        "label": pa.array([text, None, text]).dictionary_encode(),
        "list": [[text, None], None, []],
        "article": pa.array([item, None, item], STAMPED),
        "turns": pa.array([[item, item], None, [None, item]], pa.list_(STAMPED)),
        "pair": pa.array([[item, item]] * 3, pa.list_(STAMPED, 2)),
        "a.b": [text] * 3,
        "other": [LONG] * 3,
        "price": [Decimal("1.10"), None, Decimal("2.00")],
        "image": [b"\xff", b"", None],
    }
    return pa.table(columns, metadata={"made by": "a test"})


def test_only_the_fields_change():
    short = Shortener(model=MODEL).shorten(LONG).text
    pq.write_table(nested(LONG), "a.parquet", compression="zstd", row_group_size=2)
    pq.write_table(nested(short), "expected.parquet")
    fields = ["text", "label", "list", "article.body", "turns.body", "pair.body", "a.b"]
    shorten(*(f"--field={field}" for field in fields), "a.parquet", "-o", "a.parquet")
    output, expected = pq.read_table("a.parquet"), pq.read_table("expected.parquet")
    assert short != LONG and output.equals(expected, check_metadata=True)
    assert pq.read_metadata("a.parquet").row_group(0).column(0).compression == "ZSTD"


def test_output_fields_and_spans_are_new_columns():
    pq.write_table(nested(LONG), "a.parquet")
    fields = ["--field=list", "--output-field=short", "--field=turns.body", "--output-field=cut"]
    shorten(*fields, "--spans", "a.parquet", "-o", "b.parquet")
    table = pq.read_table("b.parquet")
    assert table.column_names[-3:] == ["short", "deleted", "over_budget"]
    assert table["list"].to_pylist() == nested(LONG)["list"].to_pylist()
    deleted = table["deleted"][0].as_py()
    short = without(LONG, deleted["list"][0])
    assert short != LONG and table["short"].to_pylist() == [[short, None], None, []]
    turn = table["turns"][0][1]
    assert turn["cut"].as_py() == without(turn["body"].as_py(), deleted["turns.body"][1]) == short


def test_rows_keep_their_order_over_batches_files_and_workers():
    texts = [f"No. {n}。{SENTENCES[n % 3]}" for n in range(1200)]
    pq.write_table(pa.table({"id": range(1200), "text": texts}), "a.parquet", row_group_size=500)
    pq.write_table(pq.read_table("a.parquet").slice(0, 0), "empty.parquet")
    for jobs in (1, 2):
        shorten("-j", jobs, "a.parquet", "empty.parquet", "a.parquet", "-o", f"{jobs}.parquet")
    assert Path("1.parquet").read_bytes() == Path("2.parquet").read_bytes()
    rows = pq.read_table("1.parquet").to_pylist()
    assert [row["id"] for row in rows] == [*range(1200)] * 2
    assert all(row["text"].startswith(f"No. {row['id']}。") for row in rows)
    assert all(is_shortened(row["text"], texts[row["id"]]) for row in rows)


def test_the_views_for_reading_are_text_and_the_trainer_reads_it():
    pq.write_table(pa.table({"text": [None, LONG], "q": ["問", "答"]}), "a.parquet")
    assert json.loads(shorten("--pairs", "a.parquet").out)["line"] == 2
    assert "[-" in shorten("--diff", "a.parquet").out
    assert list(read_articles(["a.parquet"])) == [LONG]
    batch = next(read_batches("a.parquet", InputOptions(side_field="q")))
    assert [batch.parse(piece).side for _, piece, _ in batch.pieces] == ["問", "答"]


@pytest.mark.parametrize(
    "arguments, status, cause",
    [
        ("a.parquet --field body", 1, "no column 'body' (the file has 'text', 'label'"),
        ("a.parquet --field article.x", 1, "('article' has 'body', 'at')"),
        ("a.parquet --field image", 1, "holds binary, not strings"),
        ("a.parquet --output-field other", 1, "would overwrite the column 'other'"),
        ("a.parquet b.parquet", 1, "different schemas"),
        ("cut.parquet", 1, "cut.parquet: not readable as Parquet"),
        ("--format parquet -", 1, "name the file"),
        ("unnamed -o out", 1, "use --format parquet"),
        ("a.parquet unnamed", 2, "cannot share an output"),
        ("a.parquet -o out.jsonl", 2, "the output is Parquet"),
        ("a.parquet --pairs", 2, "not Parquet"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_no_output(arguments, status, cause):
    pq.write_table(nested(LONG), "a.parquet")
    pq.write_table(pa.table({"text": [LONG]}), "b.parquet")
    Path("unnamed").write_bytes(data := Path("a.parquet").read_bytes())
    Path("cut.parquet").write_bytes(data[:-20])
    before = set(Path().iterdir())
    assert cause in shorten("-o", "out.parquet", *arguments.split(), status=status).err
    assert set(Path().iterdir()) == before


def test_a_failed_run_does_not_end_its_stream_as_a_whole_file():
    table = pa.table({"text": ["abc"] * 600 + ["xyz"]})
    pq.write_table(table, "a.parquet", compression="none", row_group_size=300)
    Path("a.parquet").write_bytes(Path("a.parquet").read_bytes().replace(b"xyz", b"\xff\xff\xff"))
    done = shorten("a.parquet", status=1)
    assert "not readable as Parquet" in done.err and done.stdout == b"PAR1"


def test_without_pyarrow_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "shorten.batch.formats.parquet", raising=False)
    monkeypatch.delattr("shorten.batch.formats.parquet", raising=False)
    with pytest.raises(ShortenError, match=r"shorten\[parquet\]"):
        list(read_articles(["a.parquet"]))
