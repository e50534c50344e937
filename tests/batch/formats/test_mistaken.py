import itertools
import textwrap

import pytest

from shorten.batch import lines
from shorten.batch.formats import text as plain_text
from shorten.batch.pieces import InputOptions, Source
from shorten.batch.reading import read_articles
from shorten.errors import ShortenError
from tests.command import ARTICLE, SENTENCES, TEXT

HEADLINE = "駅前の市民会館、来年の春から全面建て替えへ\n"
WRAPPED = {
    **{f"{width}": textwrap.fill(ARTICLE * 2, width) for width in (15, 35, 80)},
    "long": textwrap.fill(ARTICLE * 500, 35),
    "titled": f"{HEADLINE}\n{textwrap.fill(ARTICLE, 30)}\n\n".replace("\n", "\r\n") * 3,
    "once": "台風の強い風で、住宅の屋根が吹き飛ばさ\nれたり、木が倒れたりした。\n",
    "mail": "先日ご相談した件につきましては、\n社内で検討を進めておりますので、\n今しばらくお待ちください。\n",
}
LINES = {
    "sentences": TEXT,
    "headlines": HEADLINE * 30,
    "titled": f"{HEADLINE}{ARTICLE}\n" * 30,
    "title": f"{HEADLINE}市が発表した。\n",
    "tagged": f"<p>{SENTENCES[0]}</p>\n" * 30,
    "credited": f"{SENTENCES[0]}（山田太郎）\n" * 30,
    "bylined": f"{ARTICLE}山田太郎\n" * 30,
    "english": "This line is wrapped, but it is not Japanese and\n" * 30 + TEXT,
    "chat": "明日の会議って何時からだっけ\n十時からだと聞いてるよ\nわかった。資料は送っておく。\n"
    * 9,
    "speakers": "田中：明日の会議に使う資料の件\n鈴木：もう送ってあります。\n" * 9,
    "list": "- 駅前にある市民会館の建て替え\n- 工事は来年の春に始まる。\n" * 9,
    "prices": "入場料は1,200円だ。\n年間では12,000円になる。\n",
    "commas": "市によると,工事は春に始まる。\n県によると,雪は朝にやんだ。\n",
    "commas after dates": "青葉社が1月6日,新製品を発表した。\n製品は来月,店頭に並ぶ。\n",
    "commas and periods": "市によると,工事は春に始まる.\n県によると,雪は朝にやんだ.\n",
    "tabs": f"1\t{SENTENCES[0]}\n2\t{SENTENCES[1]}\n",
}
OTHER_FORMATS = [
    (f"id,text\n1,{SENTENCES[0]}\n", "csv"),
    (f"1,{SENTENCES[0]}\n", "csv"),
    (f"雪が降る町,{SENTENCES[0]}\n春の美術館,{SENTENCES[1]}\n", "csv"),
    (f"1,100,{SENTENCES[0]}\n2,200,{SENTENCES[1]}\n", "csv"),
    (f"一覧\r\n\r\n名前;本文\r\n田中;{SENTENCES[0]}\r\n", "csv"),
    (f'"{SENTENCES[0]}\n{SENTENCES[1]}",あ\n"{SENTENCES[2]}",い\n', "csv"),
    (f'1\t"{SENTENCES[0]}"\n2\t"{SENTENCES[1]}"\n', "tsv"),
    (f"1\n00:00:01,000 --> 00:00:02,000\n{TEXT}", "srt"),
    (f"WEBVTT\n\n00:01.000 --> 00:02.000\n{TEXT}", "vtt"),
]


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "a.txt").write_bytes(text.encode())
        return list(read_articles([tmp_path / "a.txt"], **options))

    return read


@pytest.mark.parametrize("read_bytes", [20, 1 << 16])
@pytest.mark.parametrize("text", WRAPPED.values(), ids=WRAPPED)
def test_wrapped_text_is_refused_unless_article_is_given(read, monkeypatch, text, read_bytes):
    monkeypatch.setattr(lines, "READ_BYTES", read_bytes)
    with pytest.raises(ShortenError, match=r"a\.txt:\d+: .*hard-wrapped.*--article block"):
        read(text)
    assert read(text, article="line") == list(filter(None, text.splitlines()))


@pytest.mark.parametrize("text", LINES.values(), ids=LINES)
def test_lines_that_stand_alone_are_read(read, text):
    assert read(text) == text.splitlines()


@pytest.mark.parametrize("text, format", OTHER_FORMATS)
def test_another_format_is_refused_unless_text_is_stated(read, text, format):
    with pytest.raises(ShortenError, match=f"--format {format}"):
        read(text)
    assert read(text, format="text") == list(filter(None, text.splitlines()))


def streamed(texts):
    groups = (lines.Lines(number, [text], 0) for number, text in enumerate(texts, 1))
    for batch in plain_text.split(groups, Source("<stdin>", "text", InputOptions())):
        yield from (text for _, text, _ in batch.pieces)


def test_a_stream_is_not_ended_by_a_chance_wrap_but_is_by_many():
    texts = [*WRAPPED["mail"].splitlines(True), *TEXT.splitlines(True) * 3]
    assert list(streamed(texts)) == texts
    endless = itertools.cycle(WRAPPED["35"].splitlines(True))
    with pytest.raises(ShortenError, match="hard-wrapped"):
        list(itertools.islice(streamed(endless), 12))


def test_code_is_not_judged(read):
    text = "```\n" + "1,あ,い\n" * 30 + WRAPPED["35"] + "\n```\n" + TEXT
    assert read(text) == ["```", *SENTENCES]
