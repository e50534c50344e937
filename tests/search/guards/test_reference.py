import pytest

from tests.search.offers import offered


@pytest.mark.parametrize(
    ("sentence", "antecedent", "pointer", "plain"),
    [
        ("青森県の農家が同県の補助金を受け取った。", "青森県の", "同県の", "国の"),
        ("3日の事故で、警察は翌日、運転手を逮捕した。", "3日の", "翌日、", ""),
        ("川が増水したが、住民はこれを知らせた。", "川が増水したが、", "これを", "被害を"),
    ],
)
def test_what_a_word_points_back_at_is_a_last_resort(sentence, antecedent, pointer, plain):
    assert offered(sentence)[antecedent] > 0
    assert offered(sentence.replace(pointer, plain))[antecedent] == 0
