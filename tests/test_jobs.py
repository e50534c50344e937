"""Digests and context for a question, where whole sentences may go."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shorten import Shortener
from shorten.selection.leftovers import idle_gaps
from tests.command import shorten
from tests.texts import ARTICLES, bundled_model, offsets_of

PASSAGE = (
    "青葉川は県の北部を流れる川で、長さは42キロメートルある。"
    "上流の渓谷は紅葉の名所として知られ、秋には多くの観光客が訪れる。"
    "中流の青葉ダムは1968年に完成した。"
    "河口の干潟には、毎年冬になると数千羽の渡り鳥が飛来する。"
)
QUESTIONS = {"青葉ダムが完成したのは何年か。": "1968年", "青葉川の長さは？": "42キロメートル"}


def make(**options):
    return Shortener(model=bundled_model(), **options)


@pytest.mark.parametrize("limit", [1, 60, 120, 200])
@pytest.mark.parametrize("gap", ["", "\n", " "])
def test_a_digest_keeps_its_lead_and_fits_or_says_that_it_does_not(limit, gap):
    articles = [article.replace("。", "。" + gap).strip() for article in ARTICLES]
    results = make(total_chars=limit).shorten_all(articles)
    for result in results:
        assert result.sentences[0].text.endswith("。")
        assert bool(result.over_budget) == (len(result.text) > limit)
        assert result.text == result.text.strip() and (not gap or gap * 2 not in result.text)
        gone = set(offsets_of(result.deleted))
        assert result.text == "".join(c for at, c in enumerate(result.source) if at not in gone)
    assert limit < 120 or not any(result.over_budget for result in results)


def test_a_digest_of_wrapped_text_fits_and_has_no_empty_line():
    wrapped = "\n".join(PASSAGE[at : at + 20] for at in range(0, len(PASSAGE), 20))
    text = make(total_chars=60).shorten(wrapped).text
    assert 0 < len(text) <= 60 and all(text.split("\n"))


A, B, C = (
    "政府は10日、新しい経済対策を発表した。",
    "対策には企業への支援が盛り込まれている。",
    "野党は財源が不透明だとして反発している。",
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"# 経済対策\n\n{A}\n\n- {B}\n- {C}", A),
        (f"<p>{A}</p><p>{B}</p><p>{C}</p>", f"<p>{A}</p>"),
        (f"山田：{A}\n佐藤：{B}", f"山田：{A}"),
        (f"{A}[{B}{C}](http://example.com/a)", A),
    ],
)
def test_a_dropped_sentence_takes_its_marker_or_tags_and_the_rest_counts(text, expected):
    result = make(total_chars=len(expected), max_risk=0).shorten(text)
    assert (result.text, result.over_budget) == (expected, ())
    tighter = make(total_chars=len(expected) - 1, max_risk=0).shorten(text)
    assert [each.length - each.budget for each in tighter.over_budget] == [1]


def test_a_marker_never_passes_to_another_sentence():
    result = make(ratio=0.4, max_risk=0).shorten(f"{A}\n\n> {B}\n\n{C}", "野党は何に反発したか。")
    assert result.text == C


def test_a_cue_that_loses_its_last_line_still_ends_in_a_blank_one():
    cues = f"1\n00:00:01,000 --> 00:00:02,000\n{A}\n{B}\n\n2\n00:00:03,000 --> 00:00:04,000\n{C}\n"
    out = shorten("--format", "srt", "--total-chars", 30, "--max-risk", 0, stdin=cues).out
    assert out == cues.replace(f"{B}\n", "")


QUOTATION = f"首相は「{B}\n{C}\n予算は来月に成立する見通しだ」と述べた。"


def test_a_quotation_over_several_lines_stays_whole_unless_a_digest_drops_it():
    assert QUOTATION in make(ratio=0.3).shorten(f"{A}\n{QUOTATION}").text
    texts = {
        make(total_chars=x, max_risk=0).shorten(f"{A}\n{QUOTATION}").text for x in range(20, 95)
    }
    assert texts == {A, f"{A}\n{QUOTATION}"}


@pytest.mark.parametrize(
    "other",
    ["対策と支援と" * 200 + "がある。", "The plan was announced today.", "这是我们的经济对策。"],
)
def test_a_digest_drops_a_sentence_that_it_cannot_read_and_never_cuts_into_it(other):
    assert make(total_chars=len(A) + 5).shorten(f"{A}\n{other}").text == A
    assert make(total_chars=len(A) + 5).shorten(f"{other}\n{A}").text == A
    alone = make(total_chars=5).shorten(other)
    assert alone.text == other and alone.over_budget


def test_the_leads_date_goes_only_if_nothing_else_makes_it_fit():
    assert make(total_chars=len(A) + 5).shorten(A + B).text == A
    lead = "青葉野市は3月10日、条例を廃止した。"
    assert "10日" in make(total_chars=len(lead) - 2).shorten(lead).text
    assert "10日" not in make(total_chars=len(lead) - 6).shorten(lead).text


@pytest.mark.parametrize("limit", [40, 60, 120])
def test_a_digest_takes_a_doubtful_cut_only_in_its_lead_and_never_above_the_limit_given(limit):
    for result in make(total_chars=limit).shorten_all(ARTICLES):
        is_short = len([each for each in result.sentences if each.length]) == 1
        assert is_short or all(step.risk <= 0.1 for step in result.steps)
    for result in make(total_chars=limit, max_risk=0.02).shorten_all(ARTICLES):
        assert all(step.risk <= 0.02 for step in result.steps)


def test_nothing_is_trimmed_for_the_sake_of_a_sentence_that_goes():
    lead = "地元の新聞によると、" + A
    assert (
        make(total_chars=len(lead) + 1).shorten(lead + "「" + B * 3 + "」との声もある。").text
        == lead
    )


def test_an_outcome_that_follows_the_lead_is_worth_the_leads_date():
    lead = "地元の新聞によると、3月10日午前5時ごろ、青葉野市の住宅で火事があった。"
    outcome = "この火事で住人の男性2人が死亡した。"
    text = make(total_chars=28).shorten(lead + outcome).text
    assert text.startswith("青葉野市の住宅で火事") and "2人が死亡" in text


def test_only_a_digest_takes_a_reading_out_of_a_name():
    text = "青葉社は「Nami(ナミ)」を発売した。"
    assert "「Nami」" in make(total_chars=14).shorten(text).text
    assert "「Nami(ナミ)」" in make(max_chars=14).shorten(text).text


def test_a_sentence_that_tells_the_news_stands_in_for_a_lead_that_cannot_fit():
    lead = "青葉野市は「" + "住民の声を聞いた上で、" * 5 + "条例を廃止する」と発表した。"
    other = "青葉野市は条例を廃止する。"
    assert make(total_chars=30).shorten(lead + other).text == other
    assert make(total_chars=30).shorten(lead + "天気は晴れだった。").text.startswith(lead[:-3])


@pytest.mark.parametrize(
    ("opening", "kept"), [("地元紙によると、", ""), ("3月10日、", "3月10日、")]
)
def test_a_box_of_links_goes_from_the_lead(opening, kept):
    box, lead = "市政関連ニュース市長が再選新庁舎が完成", "青葉野市は条例を廃止した。"
    assert (
        make(total_chars=45, max_risk=0)
        .shorten(box + opening + lead + B)
        .text.startswith(kept + lead)
    )


def test_a_digest_of_foreign_text_is_as_many_of_its_first_sentences_as_fit():
    assert (
        make(total_chars=25).shorten("It rained.\nWe left.\nThey stayed.").text
        == "It rained.\nWe left."
    )


def test_a_sentence_that_announces_the_next_does_not_end_a_digest():
    text = f"{A}対策は次の通り。{B}"
    assert make(total_chars=len(text) - 1, max_risk=0).shorten(text).text == A


def test_a_short_sentence_by_itself_is_not_over_the_ratio():
    assert not make(drop_sentences=True).shorten("今日は晴れです。").over_budget


def test_a_text_that_fits_is_its_own_digest():
    assert make(total_chars=len(PASSAGE)).shorten(PASSAGE).text == PASSAGE
    assert make(total_chars=10**12, max_chars=10**12).shorten(PASSAGE).text == PASSAGE


def test_only_when_allowed_do_sentences_go_to_meet_a_ratio():
    assert all(each.length for each in make(ratio=0.2).shorten(PASSAGE).sentences)
    result = make(ratio=0.3, drop_sentences=True).shorten(PASSAGE)
    assert 0 < len(result.text) <= 0.3 * len(PASSAGE)


@pytest.mark.parametrize("limit", range(20, 110, 5))
def test_no_kept_sentence_points_back_at_a_dropped_one(limit):
    text = "駅前で火事があった。青葉工業の倉庫も焼けた。同社は火事の原因を調べている。消防は警戒を続けた。しかし火事は再び起きた。"
    kept = [bool(each.length) for each in make(total_chars=limit).shorten(text).sentences]
    assert kept[1] >= kept[2] and kept[3] >= kept[4]


def test_a_protected_term_keeps_its_sentence():
    assert "渡り鳥" not in make(total_chars=45).shorten(PASSAGE).text
    assert "渡り鳥" in make(total_chars=45, keep="渡り鳥").shorten(PASSAGE).text


def test_each_question_keeps_its_own_answer_and_loses_the_other():
    results = make(ratio=0.3).shorten_all([PASSAGE] * 2, QUESTIONS)
    for result, (question, answer) in zip(results, QUESTIONS.items(), strict=True):
        assert [each for each in QUESTIONS.values() if each in result.text] == [answer]
        assert result == make(ratio=0.3, query=question).shorten(PASSAGE)


@pytest.mark.parametrize("view", [[], ["--diff"], ["--spans"], ["--explain"]])
def test_the_command_reads_each_records_question(view):
    lines = [json.dumps({"text": PASSAGE, "q": q}, ensure_ascii=False) + "\n" for q in QUESTIONS]
    options = ["--format", "jsonl", "--ratio", 0.3, *view]
    for line, question in zip(lines, QUESTIONS, strict=True):
        by_field = shorten(*options, "--query-field", "q", stdin=line).out
        assert by_field == shorten(*options, "--query", question, stdin=line).out != line


def test_a_missing_or_overlong_question_is_a_bad_record():
    for record, cause in [({}, "no field 'q'"), ({"q": "何" * 1001}, "1,000 characters")]:
        line = json.dumps({"text": PASSAGE} | record)
        assert cause in shorten("--format", "jsonl", "--query-field", "q", stdin=line, status=1).err


@pytest.mark.parametrize(
    "options",
    [
        {"total_chars": 0},
        {"query": " "},
        {"total_chars": 60, "per": "sentence"},
        {"drop_sentences": True, "classic": True},
    ],
)
def test_what_makes_no_sense_is_refused(options):
    with pytest.raises(ValueError):
        make(**options)


@given(st.lists(st.tuples(st.booleans(), st.sampled_from(["", " ", "\n", "\n\n"])), min_size=1))
def test_one_gap_is_left_between_two_kept_sentences(parts):
    text, spans = "", []
    for _, gap in parts:
        text += gap * bool(text) + "文"
        spans.append((len(text) - 1, len(text)))
    dropped = [each for each, _ in parts]
    gaps = [gap for each in idle_gaps(text, spans, dropped).values() for gap in each]
    gone = set(offsets_of(gaps + [x for x, goes in zip(spans, dropped, strict=True) if goes]))
    between = "".join(c for at, c in enumerate(text) if at not in gone).split("文")
    assert between[0] == between[-1] == "" and set(between) <= {"", " ", "\n", "\n\n"}
