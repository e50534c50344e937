import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shorten.batch.formats.json_members import parse_members
from shorten.batch.formats.json_record import JsonRecord
from shorten.batch.pieces import BadRecord, Clash, InputOptions
from shorten.result import Result
from tests.batch.formats.runs import Cutter

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


def parsed(line, *fields, **options):
    return JsonRecord(line, InputOptions(fields=fields, **options))


def replaced(line, text):
    record = parsed(line)
    [source] = record.texts
    return record.shortened([Result(source, text, () if text == source else ((0, 1),), ())])


def cut(line, *fields, view="shortened", **options):
    record = parsed(line, *fields, **options)
    return getattr(record, view)(Cutter("消").shorten_all(record.texts))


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
    assert cut('{"text": "あ消", "id": 1 }\n', view="with_spans") == (
        '{"text": "あ", "id": 1, "deleted": [[1, 2]], "over_budget": 0 }\n'
    )


# Each 消 is in a field and goes. Each ✕ stands for a 消 elsewhere, which stays.
@pytest.mark.parametrize(
    "line, fields",
    [
        ('{"b": "あ消", "c": "✕", "a": "い消"}', ["a", "b"]),
        ('{"b":"✕","a":{ "n" : 1.10 ,"b" :\t"あ消" , "c":{"b":"✕"} }}', ["a.b"]),
        ('{"a": {"b": "✕"}, "a.b": "あ消"}', ["a.b"]),
        ('{"a.b": {"c.d": "あ消"}}', ["a.b.c.d"]),
        ('{"a": [ "あ消" ,null,["い消"], [] ]}', ["a"]),
        ('{"a": [{"b": "あ消", "c": "✕"}, null, {"b": ["い消"]}]}', ["a.b"]),
        ('{"a": null, "b": "✕"}', ["a"]),
        ('{"a": null, "b": "あ消"}', ["a.b", "b"]),
    ],
)
def test_fields_are_reached_wherever_they_are(line, fields):
    assert cut(line.replace("✕", "消"), *fields) == line.replace("消", "").replace("✕", "消")


@pytest.mark.parametrize(
    "line, fields, outputs, expected",
    [
        ('{"a": "あ消", "n": 1}', "a", "s", '{"a": "あ消", "s": "あ", "n": 1}'),
        ('{"a": null}', "a", 's"', '{"a": null, "s\\"": null}'),
        ('{"a": ["消あ",null]}', "a", "s", '{"a": ["消あ",null], "s": ["あ",null]}'),
        ('{"a": {"b": "消あ"}}', "a.b", "s", '{"a": {"b": "消あ", "s": "あ"}}'),
        ('{"a": [{"b": "消あ"}]}', "a.b", "a.s", '{"a": [{"b": "消あ", "s": "あ"}]}'),
        (
            '{"b": "消い", "a": "消あ"}',
            "a b",
            "s t",
            '{"b": "消い", "t": "い", "a": "消あ", "s": "あ"}',
        ),
    ],
)
def test_an_output_field_stands_beside_its_source(line, fields, outputs, expected):
    assert cut(line, *fields.split(), output_fields=tuple(outputs.split())) == expected


@pytest.mark.parametrize("name", ["a", "b"])
def test_an_output_field_overwrites_nothing(name):
    with pytest.raises(Clash, match=f"overwrite the record's field '{name}'"):
        parsed('{"a": "あ", "b": null}', "a", output_fields=(name,))


def test_spans_have_the_shape_of_the_fields():
    line = '{"a": ["あ消", null, "い"], "b": {"c": "消う"}, "d": null}'
    assert json.loads(cut(line, "a", view="with_spans"))["deleted"] == [[[1, 2]], None, []]
    several = json.loads(cut(line, "b.c", "d", view="with_spans"))
    assert several["deleted"] == {"b.c": [[0, 1]], "d": None}


def test_a_wrong_path_says_where_it_ends():
    with pytest.raises(BadRecord, match=r"no field 'a.c' \('a' has 'b'\)"):
        parsed('{"a": {"b": "あ"}}', "a.c")
    with pytest.raises(BadRecord, match=r"no field 'a.c', since 'a' is a string"):
        parsed('{"a": "あ"}', "a.c")


def test_a_side_field_is_read_but_is_no_article():
    line = '{"text": "あ", "q": {"ja": "問", "en": null}, "n": 1}'
    record = parsed(line, side_field="q.ja")
    assert (record.texts, record.side) == (["あ"], "問")
    assert parsed(line, side_field="q.en").side is None
    with pytest.raises(BadRecord, match="'n' is not a string"):
        parsed(line, side_field="n")


@pytest.mark.parametrize(
    "line, cause",
    [
        ('{"body": "あ"}', "no field 'text' .*'body'.*--field"),
        ("{}", "no field 'text'"),
        ('{"text": {}}', "is an object, not a string"),
        ('{"text": 3}', "is a number"),
        ('{"text": ["あ", 3]}', r"'text\[1\]' is a number"),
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
        parsed(line)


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
