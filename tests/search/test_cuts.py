import pytest

from tests.search.offers import can_lose, cuts_of, offered


def test_a_phrase_goes_with_all_that_depends_on_it():
    assert set(offered("市は古い駅舎の屋根を直す。")) == {"古い", "古い駅舎の"}


def test_the_bunsetsu_unit_has_parentheticals_but_no_finer_trims():
    sentence = "神奈川県横浜市の山田太郎さん(45)が、大会で優勝した。"
    coarse, fine = set(offered(sentence, finer_than_bunsetsu=False)), set(offered(sentence))
    assert "(45)" in coarse
    assert fine - coarse == {"神奈川県", "、", "した"}


def test_candidates_come_leftmost_first_and_then_shortest():
    _, cuts = cuts_of("神奈川県横浜市の古い駅舎(木造2階建て)の屋根を、市が修理した。")
    spans = [(each.start, each.end) for each in cuts.live()]
    assert len(spans) > 3
    assert spans == sorted(spans)


def test_a_held_phrase_goes_only_with_its_holder():
    sentence = "駅から2キロの山で、市は祭りを開いた。"
    assert not can_lose(sentence, "駅から", "2キロの")
    assert can_lose(sentence, "駅から", "開いた")


@pytest.mark.parametrize("brackets", ["『』", "「」", "【】"])
def test_nothing_is_cut_out_of_a_title(brackets):
    assert offered("市は{}遠い国の、小さな歌{}を作る。".format(*brackets)) == {}


def test_a_long_quotation_is_shortened_and_keeps_its_brackets():
    cuts = offered("市長は「地元の住民が新しい空港を支持している」と述べた。")
    assert "地元の" in cuts
    assert not any("「" in cut or "」" in cut for cut in cuts)


def test_a_long_title_is_not():
    assert offered("市長は『地元の住民が新しい空港を支持している』を書いた。") == {}


def test_an_opener_that_may_close_on_a_later_line_is_spared():
    assert "地元の" in offered("「地元の住民が計画を支持している。")


@pytest.mark.parametrize(
    ("sentence", "cut"),
    [
        ("型番はA1(旧型の2号機)2台だ。", "(旧型の2号機)"),
        ("市はWindows(ウィンドウズ)XPを買う。", "(ウィンドウズ)"),
    ],
)
def test_no_cut_fuses_two_numbers_or_latin_words(sentence, cut):
    draft, cuts = cuts_of(sentence)
    assert cut in [draft.text[each.start : each.end] for each in cuts.cached()]
    assert cut not in offered(sentence)


def test_a_sentence_that_cannot_fit_is_spared_the_last_resorts():
    sentence = "市内に住む容疑者の父親が警察を訪れた。"
    for budget, spared in [(len(sentence) - 1, False), (1, True)]:
        _, cuts = cuts_of(sentence)
        before = cuts.live()
        harmless = [each for each in before if each.keep <= 0]
        assert harmless and harmless != before
        cuts.spare_essentials(budget)
        assert cuts.live() == (harmless if spared else before)
