import pytest

from shorten.batch.pieces import ARTICLES, InputOptions
from shorten.batch.reading import read_articles, read_batches
from shorten.errors import ShortenError

PARAGRAPHS = "\n一。\r\n二。\r\n\u3000\r\n三。"
DOCS = '<doc id="1" title="甲">\n甲\n\n一。\n</doc>\n<doc id="2" title="乙">\n乙\n</doc>\n'


@pytest.fixture
def saved(tmp_path):
    def save(text, name="a.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "text, article, expected",
    [
        (PARAGRAPHS, "line", ["一。", "二。", "三。"]),
        (PARAGRAPHS, "block", ["一。\r\n二。", "三。"]),
        (PARAGRAPHS, "file", [PARAGRAPHS[1:]]),
        (DOCS, "line", ["甲", "一。", "乙"]),
        (DOCS, "file", ["甲\n\n一。", "乙"]),
        ("", "file", []),
    ],
)
def test_articles_of_text(saved, text, article, expected):
    assert list(read_articles([saved(text)], article=article)) == expected


@pytest.mark.parametrize("article", ARTICLES)
def test_pieces_join_into_the_file_and_know_their_lines(saved, article):
    text = (DOCS + PARAGRAPHS) * 2000
    seen, line = [], 1
    for batch in read_batches(saved(text), InputOptions(article=article)):
        for first, piece, _ in batch.pieces:
            assert first == line
            line += piece.count("\n")
            seen.append(piece)
    assert "".join(seen) == text


@pytest.mark.parametrize("name", ["a.jsonl", "A.JSONL", "a.ndjson"])
def test_a_record_is_one_article(saved, name):
    path = saved(
        '\ufeff{"body": "一。\\n\\n二。"}\r\n\r\n{"body": ""}\n\ufeff{"body": "三。"}', name
    )
    assert list(read_articles([path], field="body", article="block")) == ["一。\n\n二。", "三。"]


def test_a_bad_record_names_file_and_line(saved):
    with pytest.raises(ShortenError, match=r"a\.jsonl:3: no field 'text'"):
        list(read_articles([saved('{"text": "一。"}\n\n{"id": 1}\n', "a.jsonl")]))


@pytest.mark.parametrize(
    "text",
    ['{"text": "一。"}', "{}", '[{"text": "一。"}]', '{\n  "text": "一。"\n}', '{"text": "一'],
)
def test_json_is_not_read_as_text(saved, text):
    with pytest.raises(ShortenError, match=r"a\.txt:2: .*--format jsonl"):
        list(read_articles([saved(f" \n{text}\n")]))


@pytest.mark.parametrize(
    "text, format", [("{速報} 一。", None), ("[1] 一。", None), ('{"a": 1}と書く。', "text")]
)
def test_text_may_start_with_a_bracket(saved, text, format):
    assert list(read_articles([saved(text)], format=format)) == [text]


@pytest.mark.parametrize("article", ["block", "file"])
def test_the_record_limit_covers_joined_lines(saved, article):
    path = saved("\n" + ("a" * 999 + "\n") * 10_001)
    with pytest.raises(
        ShortenError, match=rf"a\.txt:2: this --article {article} is over the limit"
    ):
        list(read_articles([path], article=article))
