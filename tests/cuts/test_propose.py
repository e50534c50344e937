import re

import pytest
from hypothesis import given

from shorten.cuts import parentheticals, proposal
from shorten.text.brackets import bracket_pairs
from shorten.text.cues import CUES
from tests.cuts.offers import can_lose, is_offered, offered, proposed
from tests.shared import ROOT
from tests.texts import sentences


def test_a_phrase_goes_with_all_that_depends_on_it():
    assert offered("市は古い駅舎の屋根を直す。", ["phrase"]) == {"古い", "古い駅舎の"}


@pytest.mark.parametrize(
    "marked",
    [
        "[神奈川県]横浜市で倉庫が燃えた。",
        "山田[太郎]市長が会見を開いた。",
        "ショートプログラムが始まった。選手はショート[プログラム]で首位に立った。",
        "倉庫が燃えた。[9月]22日、警察が調べた。",
        "8日[午前5時ごろ]、倉庫が燃えた。",
        "負傷者[の数]は40人だった。",
        "県は医療チーム[や支援チーム]などを送った。",
        "市は運行を再開する[ことを決めた]。",
        "感染の確認は7例目[となる]。",
        "湖の外来魚が増えている[ことが分かった]。",
        "調査があった。外来魚が増えている[ことが10日、分かった]。",
        "市は来年に庁舎を建てる方針[である]。",
        "市は資料を公開[した]。",
        "県は調査を進め[ており]、原因を探る。",
        "予算[のほう]は足ります。",
        "こちらが会場で[ございま]す。",
        "予算は足りると[いうふうに]思います。",
    ],
)
def test_an_editors_cut_inside_a_phrase_is_offered_but_not_to_the_bunsetsu_unit(marked):
    assert is_offered(marked)
    assert not is_offered(marked, fine=False)


@pytest.mark.parametrize(
    "marked",
    [
        "青葉野FCが[緑川戦に敗れ、]降格する。",
        "山田選手が優勝した。[山田選手は]将来の目標を語った。",
        "事件が起きた。県警は[23日までに]男を逮捕した。",
        "[えーと、]予算は足ります。",
    ],
)
def test_a_clause_without_its_subject_a_repeat_and_a_filler_are_offered(marked):
    assert is_offered(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "[元]首相が会見を開いた。",
        "男は殺人[未遂]で捕まった。",
        "市は8日[午前5時]まで道路を閉じる。",
        "県で震度[5弱]を観測した。",
        "ドイツ語[地区]では賛成が多かった。",
        "各地で死者が出[てい]る。",
        "私たちは計画を支援し[てい]ます。",
        "男性が路上で死亡し[てい]た。",
        "市は以前から建て替えを検討[していた]。",
        "大学の調査で10日、外来魚が増えている[ことが分かった]。",
        "朝日新聞が伝えた。日本経済[新聞]によると、株価は下がった。",
        "事故機は[製造から20年が経過しており、]専門家が老朽化を指摘した。",
        "市は駅前で[長く使われてきた]倉庫を壊した。",
        "協議[について]は、大臣が答えた。",
        "二人の娘が総監督に就任する[ことになった]。",
        "同社はC[#やDart]などの標準化を進めている。",
        "民主党は午後3時から[総会を開き、]新しい代表を選んだ。",
        "現場は町役場から[約500メートルの]住宅地だ。",
        "[朝日新聞によると、]来月の投開票が有力と伝えている。",
        "事故があった。[強い横風で]転覆し、6人が海に落ちた。",
        "居住区域[(年50ミリ超)]と準備区域(同20ミリ超)に分ける。",
        "式は[清水寺で]開かれた。同寺の貫主が筆をとった。",
        "同社は列車の愛称[を募集すること]を発表した。",
        "協会は10日、理事会で5000万円を融資する[ことを決めた]。",
        "猛暑になった。[午後10時までに]25人が搬送された。",
        "警察は[過失致死傷容疑で]山田工業を捜索した。社長も同致死傷容疑で調べる。",
        "全社が広告を自粛[することが]27日に判明した。",
        "新人の候補は無所属[だった]。",
        "会社[側]は提案を拒んだ。",
        "県は被害を調べ[、国に支援を求め]た。",
        "地元紙は幹部が逃げた[と報じた]。",
        "[真壁]社長が会見を開いた。",
        "知事[の秘書]は辞任した。",
        "旗は緑[、白]で描かれた。",
        "薬は常に安全と[は]限らない。",
        "台風は上陸する[可能性がある]。",
        "[山田選手は]将来の目標を語った。",
        "山田選手が勝った。[山田選手は]「うれしい」と語った。",
    ],
)
def test_a_cut_that_would_change_who_what_or_how_sure_is_not(marked):
    assert not is_offered(marked)


def test_a_held_phrase_goes_only_with_its_holder():
    sentence = "駅から2キロの山で、市は祭りを開いた。"
    assert not can_lose(sentence, "駅から", "2キロの")
    assert can_lose(sentence, "駅から", "開いた")


@pytest.mark.parametrize("brackets", ["『』", "「」", "【】"])
def test_nothing_is_cut_out_of_a_title(brackets):
    text = "市は{}遠い国の、小さな歌{}を作る。".format(*brackets)
    assert offered(text, ["phrase", "part", "noun"], cut_quotes=True) == set()


@pytest.mark.parametrize(
    "text",
    [
        "市長は「地元の住民が新しい空港を支持している」と述べた。",
        "「地元の住民が計画を支持している。",
        "地元の住民が計画を支持している」と市長は述べた。",
    ],
)
def test_a_quotation_is_cut_inside_only_when_asked_and_keeps_its_brackets(text):
    assert not any("地元" in cut and "支持" not in cut for cut in offered(text))
    cuts = offered(text, cut_quotes=True)
    assert "地元の" in cuts
    assert not any(("「" in cut) != ("」" in cut) for cut in cuts)


@given(sentences(20))
def test_no_cut_parts_a_grapheme_or_a_pair_of_brackets(text):
    for sentence, _, cuts in proposed(text):
        for cut in cuts:
            assert sentence.offsets is None or sentence.offsets[cut.start] >= 0
            assert sentence.offsets is None or sentence.offsets[cut.end] >= 0
            for opener, closer in bracket_pairs(sentence.text):
                assert (cut.start <= opener < cut.end) == (cut.start <= closer < cut.end)


def test_every_cue_that_the_code_names_exists():
    """A misspelt one would raise only on the rare text that reaches it."""
    code = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    cues = set(re.findall(r'\.(?:content_)?has\("([a-z-]+)"\)', code))
    assert cues | {*proposal._PART_OF_CLAIM, *parentheticals._PART_OF_CLAIM} == set(CUES)


@pytest.mark.parametrize(
    ("marked", "is_sound"),
    [
        ("大会は[サン・]ロレンツォ・マーレ市で開かれた。", False),
        ("大会は[アメリカ・]ボストン市で開かれた。", True),
        ("会見には[ジョン・]スミス氏が出席した。", True),
        ("橋は地震[の際]には閉鎖される。", False),
        ("[ところにより]雪が降り、交通が乱れた。", False),
    ],
)
def test_no_cut_renames_a_place_or_widens_when_or_where(marked, is_sound):
    assert is_offered(marked) == is_sound
