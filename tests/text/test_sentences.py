import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from shorten.text.brackets import CLOSERS, OPENERS
from shorten.text.sentences import (
    MAX_SENTENCE_CHARS,
    ends_in_closing_punctuation,
    has_japanese,
    split_sentences,
)
from shorten.text.stops import MARKS, ends_sentence


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text)]


# | marks each place where a sentence ends.
CASES = """
雨が降った。|風も吹いた｡|本当か！？|まさか!!|そうだ。。。|終わり
気温は3.5度、湿度は４５．５％、打率は.312と三．五倍だ。|次だ。
詳細はhttps://example.com/a.html?q=1&r=!xを見よ。|次だ。
https://example.jp/wiki/東京?表示=1を見た。|www.example.co.jpもある。
ｗｗｗ．ｅｘａｍｐｌｅ．ｊｐを見た．|次だ．
Yahoo!ニュースとYahoo! JAPANとＹａｈｏｏ！知恵袋が報じた。|次だ。
Hey! Say! JUMPとハロー!プロジェクトが出た。|これはAI？|そうだ。
モーニング娘。の新曲が出た。|モーニング娘。が歌い、モーニング娘。を見た。
モーニング娘。には会えず、モーニング娘。からの便りやモーニング娘。について話した。
モーニング娘。（五人組）の新曲だ。|主役はモーニング娘。だった。
けいおん！は人気で、けいおん！のファンやけいおん！など、話題は多い。
本当か？と聞いた。|本当か？　と聞いた。|行く。と言った。|行く。との返事だ。
生年は1570?年で、没年は不明？、墓はない。
江戸の大名。|のちに隠居。|はじめは弱小。|もとは農民。|ところが出世。|やがて没落。|がん検診だ。
雨が降った。|が、出かけた。|でも濡れた。|とはいえ楽しい。|というのも春だ。|はやぶさが飛ぶ。
昔話がある。|とある村の話だ。|碑には、ここに眠る。とある。
結果は中止。|では、次だ。|結果は中止。|もはや無理だ。|とは言え続く。
彼は「行く。すぐ戻る。」と言った。|次だ。
「行く。」と言った。|「行く。」など、声が出た。|「行く。」旨を伝えた。
「行く。」「来る。」と言った。|「行く。」（同氏）という。
「もう限界だ。」|住民はそう話した。|「やった！」|彼は叫んだ。
「行く。」|「来る。」|そう言い合った。|「行く」。|彼は言った。
「もう限界だ」|そう話すのは住民だ。
「この町で店を続けることはもうできません」|店主は肩を落とした。
「驚いた。声も出ない」|住民は振り返る。
「誰でもどこでも簡単にすぐ使える」システムを作った。|「ひかり」号が走る。
『けいおん！』第2期と「Yahoo!」日本版だ。
店主は「もう閉める。」|翌日、店は消えた。
道路法（以下「法」という。）第三条による。
会見で述べた。|（共同）
会見で述べた。|（共同）|【写真】
会見で述べた。|[1]|次の文だ。|（1）最初の項目だ。|（株）山田が作る。
雨だった。|（翌日は晴れた。）|次だ。
本稿では，３．５倍の差を示す．|Ｕ．Ｓ．では逆だ．|結果はＡＢＣ．|値は３５．|次に示す．|３月に測った．
本稿では, 差を示す.|次に例を挙げる（図１）．|終わり．
１．はじめに
Acme Inc.の社長とJ.スミスがワシントンD.C.入りした。|.NETを使う。
待って...まだだ。|次だ。
彼は「行くと言った。|彼女は「来る」と言った。|次だ。
価格（税込は百円だ。|手順は1）洗う、2）干す。|次だ。
前の段落から続く。」と述べた。|ここで終わる。」|次だ。
すごい‼️|次だ。
試合に負けた（泣）|寝坊した（苦笑）|眠いです(ω^)|次は勝つ（予定）らしい。
店に行きました😊|ケーキを食べたよ（笑）|また行きたいな☆|楽しかった♪|もう無理だった…|明日も行く
面白かったwww|次も見る(^_^)|最高😭😭|やった！🎉|次だ。
美味しい🍣を食べ、東京🗼観光とカフェ☕の後、らき☆すたとつのだ☆ひろを見た。|★次の項目だ。
楽しかった😊と言い、それは…違う（笑）、と返した。|詳細はwww.example.jpにある。
""".strip().splitlines()


@pytest.mark.parametrize("case", CASES)
def test_where_sentences_end(case):
    assert sentences(case.replace("|", "")) == case.split("|")


def test_lines_and_whitespace():
    text = "\u3000見出し \r\n\r\n \n雨だ。\u3000風だ。\t\n「あ\nい」\u2028う\fえ"
    assert sentences(text) == ["見出し", "雨だ。", "風だ。", "「あ", "い」\u2028う\fえ"]
    assert sentences("述べた。 （共同） 次だ。") == ["述べた。", "（共同）", "次だ。"]
    assert sentences("「あ\rい」") == ["「あ", "い」"]


@pytest.mark.parametrize("mark", MARKS)
def test_every_mark_ends_a_sentence(mark):
    assert sentences(f"降った{mark}次だ") == [f"降った{mark}", "次だ"]


@pytest.mark.parametrize("opener", OPENERS)
def test_every_bracket_holds_a_sentence_together(opener):
    closer = {"“": "”", "〝": "〟", "［": "］", "[": "]", "｛": "｝", "{": "}"}.get(opener)
    closer = closer or chr(ord(opener) + 1)
    assert closer in CLOSERS
    assert len(sentences(f"彼は{opener}行く。戻る{closer}と言った。")) == 1


@given(st.text("あとの漢A1。！．.「」（） \u3000\r\n\u3099\ufe0f\u200d👩\u0600", max_size=40))
def test_sentences_cover_the_text_on_grapheme_boundaries(text):
    boundaries = {0} | {match.end() for match in regex.finditer(r"\X", text)}
    position = 0
    for start, end in split_sentences(text):
        assert position <= start < end
        assert {start, end} <= boundaries
        assert text[position:start].strip() == ""
        assert text[start:end].strip() != "" and "\n" not in text[start:end]
        position = end
    assert text[position:].strip() == ""


def test_a_sentence_over_the_limit_is_split_at_its_inner_stops():
    inner = "映画『雨。風。』を見た。"
    fits = "彼は「" + inner * 82 + "」と言った。"
    assert len(fits) <= MAX_SENTENCE_CHARS
    assert sentences(fits) == [fits]
    assert sentences("彼は「" + inner * 100 + "」と言った。") == (
        ["彼は「" + inner] + [inner] * 98 + [inner + "」と言った。"]
    )
    assert max(map(len, sentences("行く。と" * 500))) == 4


@pytest.mark.parametrize(
    ("piece", "times", "count"),
    [
        ("市は八日、新しい図書館（三階建て）を開いた。", 100_000, 100_000),
        ("「", 100_000, 1),
        ("「雨だ。", 25_000, 25_000),
        ("（）", 50_000, 1),
        ("a,", 100_000, 1),
        ("a.", 50_000, 1),
        ("。", 100_000, 1),
        (" ", 100_000, 0),
    ],
)
def test_huge_lines(piece, times, count):
    assert len(split_sentences(piece * times)) == count


def test_an_english_sentence_ends_on_a_line_of_japanese():
    assert sentences("It was opened on Monday. 市は開館した。") == [
        "It was opened on Monday.",
        "市は開館した。",
    ]


def test_has_japanese():
    assert all(map(has_japanese, ["aあ", "カ", "ｶ", "漢", "𠮷"]))
    assert not any(map(has_japanese, ["", "Hello.", "ＡＢＣ１２３。", "・ー「」", "한국어"]))


def test_ends_in_closing_punctuation():
    closed = [
        "雨だ。",
        "雨か？",
        "雨だ．",
        "「雨だ！」",
        "（「雨だ。」）",
        "雨だ‼️",
        "雨だ。 ",
        "雨だ☆",
        "雨（笑）",
    ]
    assert all(map(ends_in_closing_punctuation, closed))
    assert not any(map(ends_in_closing_punctuation, ["", "」", "大雨に警戒", "（共同）", "雨で、"]))


@pytest.mark.parametrize("before", ["行く。", "娘。"])
def test_the_shortcut_after_a_full_stop_agrees_with_the_patterns(before):
    for code in [*range(0x30, 0x3A), *range(0x30A1, 0x30FB), *range(0x4E00, 0xA000)]:
        line = f"{before}{chr(code)}の話"
        assert ends_sentence(line, len(before) - 1, len(before), True)
