import pytest

from tests.cuts.offers import can_lose


@pytest.mark.parametrize(
    ("sentence", "part", "beside"),
    [
        ("申請者は免許証または旅券を示す。", "免許証", "旅券"),
        ("県は東京、大阪の2都市を調べた。", "東京", "2都市"),
        ("旗は緑、白、橙で構成されている。", "緑", "橙"),
        ("国は道路および橋を点検した。", "および", "道路"),
        ("兄は東京、弟は大阪に住む。", "東京", "兄は"),
    ],
)
def test_a_choice_a_closed_list_and_a_gapped_clause_stay_whole(sentence, part, beside):
    assert not can_lose(sentence, part, beside)


def test_an_item_may_leave_an_open_list():
    assert can_lose("店は野菜や果物などを売る。", "野菜や", "果物")
