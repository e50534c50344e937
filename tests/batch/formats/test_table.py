import csv
import io
import random

import pytest

from shorten.batch import lines
from shorten.batch.pieces import InputOptions
from shorten.batch.reading import read_articles, read_batches
from shorten.errors import ShortenError
from shorten.shortener import Shortener
from tests.batch.formats.runs import Cutter, run
from tests.command import MODEL, SENTENCES, is_shortened, is_subsequence

CUTTER = Cutter("消")


@pytest.fixture
def cut(tmp_path):
    return lambda text, name="a.csv", **options: run(tmp_path / name, text, CUTTER, **options)


# Each 消 is in the column and goes. Each ✕ stands for a 消 elsewhere, which stays.
@pytest.mark.parametrize(
    "text, options",
    [
        ('id,text,note\r\n"001","あ消""い""\r\nう消",✕\r\n\r\n,,\r\n"✕,""\n",消え,"✕"', {}),
        ("id;text;note\n1;あ,消,い;✕,✕\n", {}),
        ("sep=;\nid;text\n✕;あ消\n", {}),
        ("id\ttext\n✕\tあ消,\n", {"encoding": "utf-16"}),
        ("✕の一覧,,\n作成日,1月,\n\nid, Ｔｅｘｔ ,note\n1,あ消,✕\n合計✕\n", {}),
        ("text\n\nid,text\n✕,あ消\n", {}),
        ("✕の一覧\ntext\nあ消;い\n", {}),
        ("番号,本文\r1,①あ消\r", {"field": "本文", "encoding": "cp932"}),
        ("id,text\n✕,あ消,,\n", {}),
        ("Text,text\n✕,あ消\n", {}),
        ("1;あ消,い;✕\n2;う消;✕\n", {"field": "2"}),
        ("1;あ消,い\n2;う,消\n", {"field": "２", "delimiter": ";"}),
        ('1\t"あ"と消\t✕\n2\t"い消\t✕\n3\tう消\t✕\n', {"field": "2", "name": "a.tsv"}),
        ('id\ttext\n✕\t"あ\t消\nい消"\n', {"format": "tsv"}),
        ("内容,,,値\nid,text,date,price\n1,あ消,✕,2\n", {}),
        ("id,text\n✕,あ消\n", {"name": "a.tsv"}),
        ("id,text\n", {}),
        ("\n,,\n", {}),
        ("", {}),
    ],
)
def test_only_the_column_changes(cut, text, options):
    assert cut(text.replace("✕", "消"), **options) == text.replace("消", "").replace("✕", "消")


@pytest.mark.parametrize(
    "text, field, cause",
    [
        (
            "一覧\nid;本文\n1;あ\n",
            None,
            r"a.csv:2: no column 'text' \(the columns are 1 'id', 2 '本文'\)",
        ),
        ("id,type,body\n1,text,あ\n", None, "no column 'text'"),
        (",type,body\n1,text,あ\n", None, "no column 'text'"),
        ("id,body\n1,あ\n", "3", "no column '3'.*2 'body'"),
        ("id,body\n1,あ\n", "0", "no column '0'"),
        ("text,text\nあ,い\n", None, "columns 1 and 2 are both named"),
        ("1;あ,い\n2;う,え\n", "2", "--delimiter"),
        ('id,text\n1,"あ\nい"\n2,う,え\n', None, "a.csv:4: the row has 3 cells"),
        ('id,text\n1,あ\n2,"い\n3,う\n', None, "a.csv:3: broken CSV"),
        ('id,"text"x\n1,あ\n', None, "a.csv:1: broken CSV"),
    ],
)
def test_a_table_that_cannot_be_read_names_the_cause(cut, text, field, cause):
    with pytest.raises(ShortenError, match=cause):
        cut(text, field=field)


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "＝", "－", " =", "\t+", '"'])
def test_no_cut_opens_a_formula_or_a_quote(cut, start):
    assert cut(f"text\n消{start}1消。あ消。\n") == f"text\n消{start}1消。あ。\n"


def test_a_formula_is_not_cut_but_a_list_item_is(cut):
    assert cut("text\n=A1&消。消&B1\n- あ消\n") == "text\n=A1&消。消&B1\n- あ\n"


def test_diff_and_explain_show_the_cell_in_its_place(cut):
    text = 'note,text\n"一\n二","あ""。\nい消"\n'
    assert cut(text, view="diff") == text.replace("消", "[-消-]")
    assert cut(text, view="explain").count("a.csv:3: ") == 2


def test_a_cell_may_be_long_but_an_unclosed_quote_not_endless(cut):
    assert cut(f"text\n{'あ' * 200_000}消\n") == f"text\n{'あ' * 200_000}\n"
    with pytest.raises(ShortenError, match=r"a\.csv:2: .*unclosed quote"):
        cut('text\n"' + ("a" * 999 + "\n") * 10_001)


@pytest.mark.parametrize("seed", range(40))
def test_other_columns_are_equal(tmp_path, monkeypatch, seed):
    draw = random.Random(seed)
    monkeypatch.setattr(lines, "READ_BYTES", draw.choice([7, 500, 1 << 16]))
    parts = [*SENTENCES, '"', ",", ";", "\t", "\n", "\r\n", " ", "007", "=1+2"]
    header = draw.sample(["id", "text", "note", "日付"], 4)
    column = header.index("text")
    rows = [
        ["".join(draw.choices(parts, k=draw.randrange(4))) for _ in header]
        for _ in range(draw.choice([3, 120]))
    ] + [["".join(SENTENCES)] * 4]
    dialect = {"delimiter": draw.choice(",;\t"), "quoting": draw.choice([0, csv.QUOTE_ALL])}

    def saved(rows):
        file = io.StringIO()
        csv.writer(file, **dialect).writerows([header, *rows])
        return file.getvalue()

    path = tmp_path / "a.csv"
    output = run(path, saved(rows), Shortener(model=MODEL, ratio=0.5))
    short_header, *short_rows = csv.reader(io.StringIO(output, newline=""), **dialect)
    assert short_header == header and is_shortened(output, saved(rows))
    cells = [row[column].rstrip("\r\n") for row in rows if row[column].strip()]
    assert list(read_articles([path])) == cells
    for short, row in zip(short_rows, rows, strict=True):
        cell, source = short.pop(column), row.pop(column)
        assert short == row and is_subsequence(cell, source)
        assert cell == source or not cell.lstrip().startswith("=")


def test_several_columns_are_cut(cut):
    text = 'a,b,c\n"あ消",消,い消\nう消\n'
    assert cut(text, fields=("c", "1")) == 'a,b,c\n"あ",消,い\nう\n'


def test_output_columns_come_last_and_keep_the_table_even(cut):
    text = '一覧\r\na,b,c\r\n"あ消,",い消,1\r\nう消\r\n,,\r\n\r\n消=1,え,2,,'
    assert cut(text, fields=("b", "a"), output_fields=("短,A", "d")) == (
        '一覧\r\na,b,c,"短,A",d\r\n"あ消,",い消,1,い,"あ,"\r\nう消,,,,う\r\n,,,,\r\n\r\n消=1,え,2,え,消=1,,'
    )


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"fields": ("a", "1")}, "one column twice"),
        ({"fields": ("a", "x")}, "no column 'x'"),
        ({"fields": ("a",), "output_fields": ("b",)}, "would repeat the column 'b'"),
        ({"fields": ("1",), "output_fields": ("c",)}, "needs a header"),
    ],
)
def test_columns_that_do_not_go_together_are_refused(cut, options, cause):
    with pytest.raises(ShortenError, match=cause):
        cut("a,b\nあ,い\n", **options)


def test_a_side_column_is_read_but_is_no_article(tmp_path):
    (tmp_path / "a.csv").write_text("text,q\nあ,問\nい\n", encoding="utf-8")
    batch = next(read_batches(tmp_path / "a.csv", InputOptions(side_field="q")))
    records = [batch.parse(piece) for _, piece, is_record in batch.pieces if is_record]
    assert [(each.texts, each.side) for each in records] == [(["あ"], "問"), (["い"], "")]
