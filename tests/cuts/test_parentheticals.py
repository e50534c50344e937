import pytest

from tests.cuts.offers import marked_cuts, offered, proposed, unmarked


@pytest.mark.parametrize(
    "marked",
    [
        "山田太郎さん[(45)]が優勝した。",
        "世界保健機関[(WHO)]が報告した。",
        "国際柔道連盟[(以下、IJF)]が決めた。",
        "会見は7日[(日本時間8日)]に開かれた。",
        "我孫子[(あびこ)]で祭りが開かれた。",
        "山田商事[(本社(東京)は移転)]が発表した。",
    ],
)
def test_a_gloss_goes_whole(marked):
    assert marked_cuts(unmarked(marked), "aside") == marked


@pytest.mark.parametrize(
    "sentence",
    [
        "山田社長(当時)が指示した。",
        "会見は7日(日本時間)に開かれた。",
        "市は新駅(仮称)を建てる。",
        "市は施設(図書館を除く)を閉じる。",
        "市は住民(18歳以上)を調べた。",
        "住民は(1)申請と(2)面接を済ませる。",
        "(株)山田が発表した。",
        "市は『山(やま)の歌』を上映した。",
    ],
)
def test_one_that_qualifies_its_host_leans_forward_or_is_in_a_title_stays(sentence):
    assert marked_cuts(sentence, "aside") == sentence


def test_a_full_name_may_leave_its_abbreviation():
    sentence = "世界保健機関(WHO)は新しい指針を示した。"
    assert marked_cuts(sentence, "unwrapping") == "[世界保健機関(]WHO)は新しい指針を示した。"
    [cut] = [each for each in proposed(sentence)[0][2] if each.kind == "unwrapping"]
    assert sentence[cut.closer] == ")"


@pytest.mark.parametrize(
    "text",
    [
        "午後3時(JST)に会見が始まった。",
        "山田太郎さん(45)が優勝した。",
        "青葉野工業(AK)は工場を建てる。AKは来年に増産する。",
    ],
)
def test_a_time_a_person_and_a_name_that_is_abbreviated_later_stay(text):
    assert offered(text, ["unwrapping"]) == set()
