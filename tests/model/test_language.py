import pytest

from shorten.errors import ShortenError
from shorten.model.language import load_language_model

SEVEN_ORDERS = "\\data\\\n" + "".join(f"ngram {n}=1\n" for n in range(1, 8)) + "\n"


def refusal(tmp_path, data):
    path = tmp_path / "model.arpa"
    path.write_bytes(data)
    with pytest.raises(ShortenError) as raised:
        load_language_model(path)
    prefix, _, cause = str(raised.value).partition(": KenLM cannot read it: ")
    assert prefix == str(path)
    return cause


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (SEVEN_ORDERS.encode(), "This model has order 7 but KenLM was compiled to support up to 6"),
        (b"hello\n", 'first non-empty line was "hello"'),
        (b"\xff\xfe\n", 'first non-empty line was "\\xff\\xfe"'),
        (b"", "End of file"),
    ],
    ids=["several lines", "one line", "not UTF-8", "no signature"],
)
def test_a_load_error_opens_with_its_cause(tmp_path, data, cause):
    shown = refusal(tmp_path, data)
    assert shown.startswith(cause) and "\n" not in shown


def test_a_long_bad_line_is_not_quoted_whole(tmp_path):
    assert len(refusal(tmp_path, b"x" * 100_000 + b"\n")) < 1000
