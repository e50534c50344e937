"""Properties that hold for any input, from the file's bytes to the output's."""

import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shorten.batch.job import Job
from shorten.batch.pieces import ARTICLES, InputOptions
from shorten.batch.reading import read_batches
from shorten.settings import UNITS, Settings
from shorten.shortener import Shortener
from shorten.text.brackets import bracket_pairs
from shorten.text.sentences import split_sentences
from tests.command import MODEL, SENTENCES, is_subsequence, without

PHRASES = [
    "市は",
    "12日、",
    "新聞によると、",
    "駅前の",
    "古い",
    "会館を",
    "3.5%",
    "全面的に",
    "来年の春から",
    "Yahoo!",
    "建て替えた",
    "発表した。",
    "ない。",
    "と",
]
ODDITIES = [
    *"。、！？．「」『』（）()【】“” \u3000\t\0\f\u2028\x85㈱…",
    "ｶﾞ",
    "か\u3099",
    "👨\u200d👩\u200d👧",
    "葛\U000e0100",
    "https://example.com/a?b=1",
]
ANY_CHARACTER = st.characters(codec="utf-8", exclude_characters="\r\n\ufeff{")
PROSE = st.lists(st.sampled_from(PHRASES + SENTENCES), max_size=5).map("".join)
BRACKETED = st.builds(
    lambda pair, inner: pair[0] + inner + pair[1],
    st.sampled_from(["「」", "『』", "（）", "(）", "【】"]),
    PROSE,
)
LINE = st.lists(PROSE | BRACKETED | st.sampled_from(ODDITIES) | ANY_CHARACTER, max_size=8).map(
    "".join
)
TEXT = st.builds(
    lambda lines, last: "".join(line + end for line, end in lines) + last,
    st.lists(st.tuples(LINE, st.sampled_from(["\n", "\r\n"])), max_size=3),
    LINE,
)
FIELD = st.lists(TEXT | st.just("\ud800"), min_size=1, max_size=3).map("".join)
METHOD = {"unit": st.sampled_from(UNITS), "classic": st.booleans()}
SETTINGS = st.builds(
    Settings, ratio=st.sampled_from([0.3, 0.65]), max_chars=st.sampled_from([None, 10]), **METHOD
)
shortener_for = cache(Shortener.from_settings)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    path = tmp_path_factory.mktemp("job") / "input"

    def run(text, settings, view="text", **options):
        path.write_bytes(text.encode("utf-8", "backslashreplace"))
        batches = read_batches(
            path, InputOptions(**{"format": "text", "article": "line"} | options)
        )
        outputs = [Job(view=view).run(shortener_for(settings, MODEL), batch) for batch in batches]
        assert not any(output.error for output in outputs)
        return b"".join(output.data for output in outputs).decode()

    return run


@given(TEXT, SETTINGS, st.sampled_from(ARTICLES))
def test_every_line_stays_and_only_lacks_characters(run, text, settings, article):
    output = run(text, settings, article=article)
    for short, long in zip(output.split("\n"), text.split("\n"), strict=True):
        assert is_subsequence(short, long)
        assert short.endswith("\r") == long.endswith("\r")
        assert bool(short.rstrip("\r")) == bool(long.rstrip("\r"))


@given(TEXT, st.builds(Settings, ratio=st.just(1), **METHOD), st.booleans())
def test_ratio_one_is_the_identity(run, text, settings, ensure_ascii):
    assert run(text, settings) == text
    record = json.dumps({"text": text}, ensure_ascii=ensure_ascii)
    assert run(record, settings, format="jsonl") == record


@given(FIELD, SETTINGS, st.booleans())
def test_spans_rebuild_the_output(run, text, settings, ensure_ascii):
    line = json.dumps({"text": text}, ensure_ascii=ensure_ascii)
    record = json.loads(run(line, settings, "spans", format="jsonl"))
    offsets = [offset for span in record["deleted"] for offset in span]
    assert offsets == sorted(set(offsets))
    assert without(text, record["deleted"]) == record["text"]


@given(LINE, st.builds(Settings, ratio=st.sampled_from([0.3, 0.65]), unit=METHOD["unit"]))
def test_brackets_stay_paired(run, line, settings):
    record = json.loads(run(json.dumps({"text": line}), settings, "spans", format="jsonl"))
    gone = {offset for start, end in record["deleted"] for offset in range(start, end)}
    for opener, closer in bracket_pairs(line):
        assert (opener in gone) == (closer in gone)


@given(LINE, SETTINGS)
def test_no_sentence_becomes_empty(run, line, settings):
    record = json.loads(run(json.dumps({"text": line}), settings, "spans", format="jsonl"))
    gone = {offset for start, end in record["deleted"] for offset in range(start, end)}
    assert not any(gone.issuperset(range(*sentence)) for sentence in split_sentences(line))


@given(LINE, LINE, LINE, SETTINGS)
def test_a_line_does_not_depend_on_its_neighbours(run, before, line, after, settings):
    assert run(f"{before}\n{line}\n{after}", settings).split("\n")[1] == run(line, settings)
