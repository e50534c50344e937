import pytest

from tests.search.offers import marked_trims, unmarked


@pytest.mark.parametrize(
    ("kind", "marked"),
    [
        ("time of day", "8日[午前5時ごろ]、倉庫が燃えた。"),
        ("time of day", "市は8日午前5時まで道路を閉じる。"),
        ("time of day", "市は8日午前5時から道路を閉じる。"),
        ("region", "[神奈川県]横浜市で倉庫が燃えた。"),
        ("region", "神奈川県知事が会見を開いた。"),
        ("region", "市は「神奈川県横浜市の歌」を作った。"),
        ("descriptor", "[民法学者・]我妻栄が本を書いた。"),
        ("descriptor", "市は[検索大手]Googleと話した。"),
        ("descriptor", "元俳優・山田太郎が本を書いた。"),
        ("descriptor", "共同通信・産経新聞が事故を報じた。"),
        ("descriptor", "会社は営業利益を公表した。"),
    ],
)
def test_trims_of_nouns(kind, marked):
    assert marked_trims(unmarked(marked), kind) == marked
