import pytest

from tests.cuts.offers import can_lose


@pytest.mark.parametrize(
    ("sentence", "part", "beside"),
    [
        ("政府は法案を提出した。", "法案を", "提出した"),
        ("市は住民が育てた野菜を売った。", "住民が", "育てた"),
        ("首相は辞任すると述べた。", "辞任すると", "述べた"),
        ("与党は野党と協議した。", "野党と", "協議した"),
        ("県は海へ通じるトンネルを掘った。", "海へ", "通じる"),
        ("男は警察に逮捕された。", "警察に", "逮捕された"),
        ("物価は高くなった。", "高く", "なった"),
        ("背の高い男が店を訪れた。", "背の", "高い"),
        ("市は橋が壊れたことを認めた。", "壊れた", "こと"),
        ("県は川があふれる可能性を指摘した。", "あふれる", "可能性"),
        ("市は台風のため祭りを中止した。", "台風の", "ため"),
    ],
)
def test_a_word_keeps_what_it_needs(sentence, part, beside):
    assert not can_lose(sentence, part, beside)


@pytest.mark.parametrize(
    ("sentence", "part", "beside"),
    [
        ("政府は新しい空港を建設した。", "新しい", "空港を"),
        ("政府は3日に法案を提出した。", "3日に", "提出した"),
        ("市は住民が育てた野菜を売った。", "住民が育てた", "野菜を"),
        ("社長は「反省している」と頭を下げた。", "反省している", "下げた"),
    ],
)
def test_what_no_word_needs_may_go(sentence, part, beside):
    assert can_lose(sentence, part, beside)
