import pytest

from tests.cuts.offers import is_offered


@pytest.mark.parametrize(
    ("marked", "pointer", "plain"),
    [
        ("火事があった。警察は[12日、]捜査を始めた。男は同日の夜に出頭した。", "同日の", ""),
        ("大会が[青葉野市で]開かれた。同市は職人を支援する。", "同市", "国"),
        ("[青葉工業の]工場が燃えた。同社は原因を調べる。", "同社", "警察"),
        ("[青葉新聞によると、]緑川市の大会は中止された。主催は同紙だった。", "同紙", "県"),
        ("[青葉新聞と緑川新聞によると、]大会は中止された。両新聞は理由を伝えた。", "両新聞", "市"),
        ("県は[酒かすを使う]手法を開発した。この手法は安い。", "この手法", "費用"),
        ("[山田太郎さんの]店が燃えた。山田さんは無事だった。", "山田さんは無", "客は無"),
        ("男は[顧客5人の]名簿を盗み、うち3人を訪ねた。", "うち3人", "友人"),
        ("町は販売車[(愛称・はこべえ)]を走らせる。はこべえは週に二回来る。", "はこべえは", "車は"),
        ("県は介護支援装置[(RKS)]を導入した。RKSは呼吸を測る。", "RKSは", "機械は"),
    ],
)
def test_what_a_later_word_points_back_at_stays(marked, pointer, plain):
    assert not is_offered(marked)
    assert is_offered(marked.replace(pointer, plain))


@pytest.mark.parametrize("date", ["8日", "きょう", "きのう", "今日", "昨日"])
def test_the_lead_keeps_its_date_and_a_later_sentence_need_not(date):
    assert not is_offered(f"市は[{date}、]図書館を開いた。")
    assert is_offered(f"図書館ができた。市は[{date}、]式典を開いた。")
