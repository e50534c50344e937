import random
import re
import textwrap

import pytest

from shorten.batch.reading import read_articles
from shorten.errors import ShortenError
from shorten.shortener import Shortener
from tests.batch.formats.runs import Cutter, run
from tests.command import MODEL, SENTENCES, is_shortened

TIMES = "00:00:01,000 --> 00:00:02,000"
# Each 消 is cue text and goes. Each ✕ stands for a 消 elsewhere, which stays.
VTT = (
    "WEBVTT ✕\nKind: ✕\n\nNOTE ✕\n✕\n\nSTYLE\n::cue(v[voice=✕]) {}\n\n"
    "✕\n00:01.000 --> 00:02.000 region:✕\nあ消\nい消\n \nNOTE ✕\n\n"
    "00:02.000 --> 00:03.000\n \nう<00:02.500>消{\\fn✕}\n"
)
SRT = f"✕\n\n1\n{TIMES} X1:1\nあ消\nい消\n2\n{TIMES}\n\n3\n{TIMES}\nう消\n\nえ消"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name, text", [("a.vtt", VTT), ("a.srt", SRT), ("vtt.srt", VTT)])
def test_only_cue_text_changes(tmp_path, name, text, end):
    text = text.replace("\n", end)
    output = run(tmp_path / name, text.replace("✕", "消"), Cutter("消"))
    assert output == text.replace("消", "").replace("✕", "消")


@pytest.mark.parametrize(
    "cue, article",
    [
        ("屋根が吹き飛ばさ \r\n\u3000れた。", "屋根が吹き飛ばされた。"),
        ("{\\an8}屋根<00:01.500>が\n飛んだ", "屋根が飛んだ"),
        ("行きます\nと言った", "行きますと言った"),
        ("雨です\n傘を持とう", None),
        ("雨だ。\nとても寒い。", None),
        ("- 雨だ\n- 雪だ", None),
        ("（田中）雨だ\n（鈴木）雪だ", None),
        ("<v 田中>雨だ\n<v 鈴木>雪だ", None),
        ("雨が降る\nIt rains", None),
    ],
)
def test_lines_are_joined_where_a_sentence_runs_on(tmp_path, cue, article):
    (tmp_path / "a.srt").write_bytes(f"1\n{TIMES}\n{cue}\n".encode())
    assert list(read_articles([tmp_path / "a.srt"])) == [article or cue]


@pytest.mark.parametrize(
    "cue, expected, diff",
    [
        ("あ消\n消い\n", "あ\nい\n", "あ[-消-]\n[-消-]い\n"),
        ("消 \nい\n", "い\n", "[-消-] \nい\n"),
        ("あ\r\n消\r\nい\r\n", "あ\r\nい\r\n", "あ\r\n[-消-]\r\nい\r\n"),
        ("あ\n消", "あ", "あ\n[-消-]"),
    ],
)
def test_cuts_map_back_and_leave_no_blank_line(tmp_path, cue, expected, diff):
    for view, shown in (("text", expected), ("diff", diff)):
        output = run(tmp_path / "a.srt", f"1\n{TIMES}\n{cue}", Cutter("消+"), view)
        assert output == f"1\n{TIMES}\n{shown}"


def test_a_sentence_is_reported_on_its_own_line(tmp_path):
    output = run(tmp_path / "a.srt", f"1\n{TIMES}\nあ\nい。う\nえ。", Cutter("消"), "explain")
    assert re.findall(r"a\.srt:(\d+):", output) == ["3", "4"]


def test_a_file_without_cues_is_refused_unless_it_is_empty(tmp_path):
    for text in ("", "\n", "WEBVTT\n"):
        assert run(tmp_path / "a.vtt", text, Cutter("消")) == text
    with pytest.raises(ShortenError, match="no cue has times"):
        run(tmp_path / "a.srt", SENTENCES[0], Cutter("消"))


@pytest.mark.parametrize("seed", range(20))
def test_a_cue_is_cut_as_its_unwrapped_text_is(tmp_path, seed):
    draw = random.Random(seed)
    shortener = Shortener(model=MODEL, ratio=draw.choice([0.3, 0.5]))
    texts = draw.choices(SENTENCES, k=6)
    cues = [textwrap.fill(text, draw.choice([6, 10, 15, 22, 30])) for text in texts]
    source = "\n".join(f"{n}\n{TIMES}\n{cue}\n" for n, cue in enumerate(cues))
    output = run(tmp_path / "a.srt", source, shortener)
    assert is_shortened(output, source)
    for number, (block, text) in enumerate(zip(output.split("\n\n"), texts, strict=True)):
        index, times, *lines = block.splitlines()
        assert (index, times) == (str(number), TIMES) and all(lines)
        assert "".join(lines) == shortener.shorten(text).text


TAGS = [
    ("<i>", "</i>"),
    ('<font color="#ff0">', "</font>"),
    ("<c.loud>", "</c>"),
    ("{\\b1}", "{\\b0}"),
]
PHRASES = [
    "地元の",
    "新聞によると、",
    "市は",
    "来年の春、",
    "駅前の",
    "古い",
    "倉庫を",
    "改装する。",
]


@pytest.mark.parametrize("options", [{}, {"classic": True, "unit": "char"}], ids=str)
@pytest.mark.parametrize("name", ["a.srt", "a.vtt"])
def test_tags_stay_balanced_and_labels_stay(tmp_path, name, options):
    draw = random.Random(4)
    cues = []
    for _ in range(80):
        parts, (opening, closing) = PHRASES.copy(), draw.choice(TAGS)
        first, last = sorted(draw.choices(range(len(parts)), k=2))
        parts[first] = opening + parts[first]
        parts[last] += closing
        parts[draw.randrange(len(parts) - 1)] += "\n"
        label = draw.choice(["", "<v 山田>", "{\\an8}", "- ", "（田中）", "山田："])
        cues.append((label, opening, closing, label + "".join(parts)))
    source = "\n".join(f"{n}\n{TIMES}\n{cue[-1]}\n" for n, cue in enumerate(cues))
    output = run(tmp_path / name, source, Shortener(model=MODEL, ratio=0.5, **options))
    shortened = 0
    for number, block in enumerate(output.split("\n\n")):
        label, opening, closing, cue = cues[number]
        index, times, *lines = block.splitlines()
        assert (index, times) == (str(number), TIMES) and all(map(str.strip, lines))
        text = "".join(lines)
        assert text.startswith(label), cue
        pair = f"{re.escape(opening)}([^!-~]+){re.escape(closing)}"
        assert not re.search("[!-~]", re.sub(pair, r"\1", text.removeprefix(label))), cue
        shortened += is_shortened(text, cue.replace("\n", ""))
    assert number == len(cues) - 1 and shortened > len(cues) / 2
