import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shorten.batch.formats.json_record import parse_members, parse_record
from shorten.batch.pieces import BadRecord

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


def replaced(line, text, **added):
    record = parse_record(line, "text")
    return record.rewritten(record.spell(text), added)


def test_everything_around_the_field_keeps_its_spelling():
    before = (
        ' {"n":1.10,"big" : '
        + "9" * 5000
        + ',"e":1E400,"k":1,"k":-0,"in":{"text":"あ"},"\\u0074ext":\t'
    )
    after = ' , "s":"\\ud800\\/","nan":NaN } \r\n'
    assert replaced(f'{before}"あい"{after}', "あ") == f'{before}"あ"{after}'


def test_the_field_keeps_its_style_of_escapes():
    assert replaced('{"text":"\\u3042\\n\\u3044"}', "あ\n") == '{"text":"\\u3042\\n"}'
    assert replaced('{"text":"あ\\/"}', "あ/") == '{"text":"あ\\/"}'


def test_added_fields_come_last():
    assert (
        replaced('{"text": "あ", "id": 1 }\n', "あ", n=[]) == '{"text": "あ", "id": 1, "n": [] }\n'
    )


@pytest.mark.parametrize(
    "line, cause",
    [
        ('{"body": "あ"}', "no field 'text' .*'body'.*--field"),
        ("{}", "no field 'text'"),
        ('{"text": null}', "is null, not a string"),
        ('{"text": 3}', "is a number"),
        ('{"text": ["あ"]}', "is an array"),
        ('{"text": "あ", "text": "い"}', "appears 2 times"),
        ('["あ"]', "not a JSON object"),
        ("{\n", "ends inside the object"),
        ('{"text": "あ', "Unterminated string"),
        ('{"text": "あ",}', "column 13"),
        ('{"text": "あ"}{"text": "い"}', "broken JSON"),
        ("{'text': 'あ'}", "double quotes"),
        pytest.param('{"a": ' + "[" * 500_000, "nested too deeply", id="deep"),
    ],
)
def test_a_bad_record_names_its_cause(line, cause):
    with pytest.raises(BadRecord, match=cause):
        parse_record(line, "text")


@given(st.dictionaries(st.text(), VALUES, max_size=4), st.text(), st.text(), st.booleans())
def test_only_the_field_changes(others, old, new, ensure_ascii):
    record = others | {"text": old, "last": 1}
    line = json.dumps(record, ensure_ascii=ensure_ascii)
    assert list(json.loads(replaced(line, new)).items()) == list((record | {"text": new}).items())


@given(
    st.lists(st.sampled_from(["{", "}", '"a"', '"a":1', ":", ",", " ", "1", "[", "]"]), max_size=6)
)
def test_it_accepts_what_json_accepts(tokens):
    line = "{" + "".join(tokens) + "}"
    try:
        expected = json.loads(line)
    except ValueError:
        with pytest.raises(BadRecord):
            parse_members(line)
    else:
        assert {member.key: member.value for member in parse_members(line)} == expected
