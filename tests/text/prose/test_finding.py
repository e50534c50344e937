"""The layer alone: what it shows, and what chosen deletions become."""

import re
import time

import pytest

from shorten.cuts.protection import Protection
from shorten.result import Result, Sentence, Step
from shorten.text.prose import find_prose

S = "市は駅前の古い倉庫を壊した。"


def shown(text):
    """The sentences, with N for each atom's stand-in."""
    prose = find_prose(text)
    return [re.sub("[B-Z]{3}", "N", prose.text[start:end]) for start, end in prose.sentences]


def restored(prose, result):
    sentences = list(result.sentences)
    prose.restore(sentences)
    return Result.of(prose.source, sentences)


def deleting(prose, *words):
    """A result with one step for each of these strings of the prose."""
    spans = [re.search(word.replace("N", "[B-Z]{3}"), prose.text).span() for word in words]
    sentences = []
    for start, end in prose.sentences:
        own = [span for span in spans if start <= span[0] < end]
        length = end - start - sum(b - a for a, b in own)
        sentences.append(Sentence(start, end, length, length, tuple(Step((s,), {}) for s in own)))
    return Result.of(prose.text, tuple(sentences))


FRAMES = [
    *[
        "- %",
        "  * %",
        "1. %",
        "2.1 %",
        "（１）%",
        "①%",
        "・%",
        "> > %",
        "### % {#id}",
        "== % ==",
        "- [x] %",
        "[^1]: %",
        "Q1. %",
        "第三条\u3000%",
    ],
    *[
        "山田：%",
        "山田 太郎: %",
        "Speaker 1: %",
        "○議長（山田君）\u3000%",
        "（田中）%",
        "**山田**：%",
        "<yamada> %",
        "山田>%",
    ],
    *[
        "[00:12] 佐藤: %",
        "2024/05/08 10:32 山田 %",
        "00:01.5 %",
        "【速報】%",
        "[INFO][main] %",
        "<v 山田>%",
        "\ufeff%",
    ],
    *[
        "\t%\t",
        '"%",',
        '  "%"',
        '<p class="a>b">%</p>',
        "<li><b>%</b></li>",
        "<td\n>%</td>",
        "%[^2]",
        "%［＃改ページ］",
    ],
    "| % |",
    "---\ntitle: 題は長い。\n---\n%",
    "````\n```\n雨だ。\n````\n%",
    "%\n~~~\n雨だ。",
    "%\n\n    雨だ。",
    "<SCRIPT>\n雨だ。</script>%<!-- 雨だ。\n風だ。 --><pre>雨だ。</pre>",
    'print("雨が降った。")\nx = 1  # 雨だ。\n// 雨だ。\n%',
]


@pytest.mark.parametrize("frame", FRAMES)
def test_structure_is_hidden_and_survives(frame):
    text = frame.replace("%", S)
    assert shown(text) == [S]
    prose = find_prose(text)
    assert restored(prose, deleting(prose, "市は", "古い")).text == frame.replace(
        "%", "駅前の倉庫を壊した。"
    )


@pytest.mark.parametrize(
    "row",
    [
        "7\t%\tx",
        "7,%,x",
        '7,"%",x',
        "7;%;x",
        "|7|%|x|",
        "7 | % | x",
        "<td>7<td>%<td>x",
        "<id>7</id><text>%</text><k>x</k>",
    ],
)
def test_each_cell_is_read_alone(row):
    assert set(shown(row.replace("%", S))) - {"7", "x"} == {S}


@pytest.mark.parametrize(
    "text",
    [
        "1,000人が来て,2,3日で帰った。",
        "午前10:30に開いた。",
        "3.5倍に増えた。",
        "Ｔｈｅ　Ｅｎｄを見た。",
        "3 人の客が来た。",
        "9:30 に開いた。",
        "二、三日は休む。",
        "【重要】と書かれた紙だ。",
        "値は2*3*4でsnake_case_nameに入れる。",
        "東京都出身。",
        "本稿では, 差を示す.",
        "彼はThe Lord of the Ringsを見た。",
    ],
)
def test_what_only_looks_like_structure_is_prose(text):
    assert shown(text) == [text]


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("市は**古い**倉庫を壊す。", "古い", "市は倉庫を壊す。"),
        ("市は***古い***倉庫を壊す。", "古い", "市は倉庫を壊す。"),
        ("市は[<b>古い</b>](a_(b).md)倉庫を壊す。", "古い", "市は倉庫を壊す。"),
        ("市は[[古さ|古い]]倉庫を壊す。", "古い", "市は倉庫を壊す。"),
        ("市は **「古い」**倉庫を壊す。", " 「古い」", "市は倉庫を壊す。"),
        ("**市は駅前の古い倉庫を壊す**。", "古い", "**市は駅前の倉庫を壊す**。"),
        ("市は `a。*b` の倉庫を壊す。", "Nの", "市は倉庫を壊す。"),
        ("古い `a` を壊す。", "古い", "`a` を壊す。"),
        ("市はhttps://example.com/a?b=1の倉庫を壊す。", "Nの", "市は倉庫を壊す。"),
        ("市は<code>a</code>の倉庫を壊す。", "Nの", "市は倉庫を壊す。"),
        ("市は｜駅前《えきまえ》の倉庫《そうこ》を壊す。", "駅前の", "市は倉庫《そうこ》を壊す。"),
        (
            "市は<ruby>駅<rt>えき</rt>前<rt>まえ</rt></ruby>の倉庫を壊す。",
            "駅前の",
            "市は倉庫を壊す。",
        ),
        ("市はhttps://example.com/wiki/東京の倉庫、駅を壊す。", "N、", "市は駅を壊す。"),
        ("市はA&amp;Bの倉庫を壊す。", "A&Bの", "市は倉庫を壊す。"),
        ("市は駅前の[^1]倉庫を壊す。", "駅前の倉庫を", "市は[^1]壊す。"),
        (
            "> 市は来年、**駅前の、\r\n> 古い**倉庫を壊す。",
            "駅前の、古い",
            "> 市は来年、\r\n> 倉庫を壊す。",
        ),
    ],
)
def test_markup_goes_with_its_words(text, word, expected):
    prose = find_prose(text)
    result = deleting(prose, word)
    assert not prose.protect_damage(result.sentences)
    assert restored(prose, result).text == expected


def test_a_pair_goes_when_several_steps_empty_it():
    prose = find_prose("- 市は<b>駅前の古い</b>倉庫を壊す。")
    result = restored(prose, deleting(prose, "古い", "駅前の"))
    assert (result.text, result.deleted) == ("- 市は倉庫を壊す。", ((4, 16),))
    assert [step.spans for step in result.steps] == [((10, 16),), ((4, 10),)]
    assert result.sentences[0][:4] == (2, 22, 8, 8)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("市は**駅前の古い**倉庫を来年に壊す。", "駅前の"),
        ("市は｜旅商人《たびあきんど》を呼ぶ。", "旅"),
        ("値を`a`と`b`に入れる。", "と"),
        ("市は来年、\n駅前で、\n倉庫を壊す。", "駅前で、"),
    ],
)
def test_a_cut_that_breaks_structure_is_refused(text, word):
    prose = find_prose(text)
    result = deleting(prose, word)
    refused = restored(prose, result)
    assert refused.text == text and refused.over_budget
    assert prose.protect_damage(result.sentences) and any(
        prose.protected[slice(*result.deleted[0])]
    )


@pytest.mark.parametrize(
    ("term", "expected"), [("古い倉庫", "古い倉庫"), ("a.md", "い"), ("close", "N")]
)
def test_a_kept_term_is_found_across_marks_and_inside_them(term, expected):
    prose = find_prose("- 市は[古い](a.md)倉庫を`close()`で壊す。", Protection([term], []).mask)
    kept = "".join(char for char, is_set in zip(prose.text, prose.protected, strict=True) if is_set)
    assert re.sub("[B-Z]{3}", "N", kept) == expected


def test_one_span_can_be_singled_out():
    text = f"山田：雨だ。\n- **{S}**"
    prose = find_prose(text, only=(text.index("-"), len(text)))
    assert [prose.text[a:b] for a, b in prose.sentences + prose.context] == [S, "雨だ。"]


@pytest.mark.parametrize(
    "text",
    [
        "The word ありがとう is what the people say most often.",
        "아오바노(青葉野) 시장은 새 도서관을 열었다.",
        "市政府於8日開放了新的中央圖書館。",
        "我昨天看了《となりのトトロ》，觉得很好看。",
        "駅前の商店街が生まれるまで.",
        "薬 は 飲 ま せ な い で く だ さ い 。",
    ],
)
def test_what_is_not_japanese_prose_is_left_alone(text):
    assert shown(f"{S}\n\n{text}") == [S]


LONG = "市内では昨夜から強い風が吹き、駅前の商店街では看板が吹き飛ばされたり、屋根の瓦（約1,200枚）が落ちたりする被害が相次いだ。"


@pytest.mark.parametrize("width", range(12, 60, 3))
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_wrapped_sentence_is_one(width, line_end):
    text = LONG + S + LONG
    wrapped = line_end.join(text[at : at + width] for at in range(0, len(text), width))
    assert shown(wrapped) == [LONG, S, LONG]


@pytest.mark.parametrize(
    "text",
    [
        "看板が強い風で吹き飛ばさ\nれたり、屋根の瓦が落ちたりする被害が\n相次いだ。",
        "昨日の夜遅くに届いた手紙を\n彼女は読み返していました",
    ],
)
def test_lines_of_uneven_width_may_be_wrapped(text):
    assert shown(text) == [text.replace("\n", "")]


@pytest.mark.parametrize(
    "text",
    [
        "昨日駅前の新しい店に行ったよ\nケーキがめっちゃ美味しかった\nまた今度みんなで一緒に行こう。",
        "青葉野市、新図書館を開館へ\n緑川町、駅前の倉庫を解体へ\n県、来年度予算案を発表",
        f"青葉野市、駅前の旧倉庫を解体へ\n{S}",
        f"- 駅前の古い倉庫の解体と、\n- {S}",
        f"山田：それについてですが、\n佐藤：{S}",
        f"## 駅前の古い倉庫を壊すのは\n{S}",
    ],
)
def test_chat_headlines_and_lists_are_not_wrapped(text):
    assert len(shown(text)) == text.count("\n") + 1


@pytest.mark.parametrize(
    "piece",
    [
        "`a",
        '<a "',
        "<b>あ",
        "[a](",
        "[[",
        "*あ",
        '"a,',
        "|",
        " ",
        "あ、\n",
        "あ<pre>",
        "http://a/あ",
        "（",
        "😊",
    ],
)
def test_hostile_text_takes_linear_time(piece):
    started = time.process_time()
    find_prose("あ" + piece * (100_000 // len(piece)) + "あ。")
    assert time.process_time() - started < 5  # a quadratic scan takes minutes


@pytest.mark.parametrize(
    "line", ["- 引数 - 関数に渡す値だ。", "引数 - 関数に渡す値だ。", "引数 1. 関数に渡す値だ。"]
)
def test_no_cut_leaves_a_marker_at_the_start_of_a_line(line):
    prose = find_prose(line)
    assert restored(prose, deleting(prose, "引数 ")).text == line


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_anchors_match_at_each_line_only_when_asked(end):
    def kept(pattern):
        prose = find_prose(f"甲は来た。{end}乙は去る。", Protection([], [pattern]).mask)
        return "".join(
            char for char, is_kept in zip(prose.text, prose.protected, strict=True) if is_kept
        )

    assert [kept("^."), kept("..$")] == ["甲", "る。"]
    assert [kept("(?m)^."), kept("(?m).。$")] == ["甲乙", "た。る。"]


def test_a_credit_or_a_casual_ending_is_no_wrap():
    assert len(shown(f"{S}（山田太郎）\n{S}（山田太郎）")) == 2 * len(shown(f"{S}（山田太郎）"))
    assert (
        len(shown("明日の会議は何時からだっけ\n十時からだと私は聞いてるよ\nわかった。資料は送る。"))
        == 4
    )
