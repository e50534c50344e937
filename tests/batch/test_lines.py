import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shorten.batch import lines
from shorten.batch.lines import read_line_groups, read_lines
from shorten.errors import ShortenError
from tests.command import numbered_text


def texts(path, encoding="utf-8", **options):
    return [text for group in read_line_groups(path, encoding, **options) for text in group.texts]


def test_lines_are_numbered_and_lose_only_their_ends(tmp_path):
    path = tmp_path / "a"
    path.write_bytes("\ufeff一 \r\n\n\t二\u2028三\f\x85\0四\r五\u3000".encode())
    assert list(read_lines(path)) == [
        (1, "一 "),
        (2, ""),
        (3, "\t二\u2028三\f\x85\0四"),
        (4, "五\u3000"),
    ]


@given(
    st.text("あ漢a\r\n "),
    st.integers(1, 7),
    st.integers(1, 3),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp932", "euc-jp", "iso2022_jp"]),
)
def test_where_a_read_ends_makes_no_difference(tmp_path_factory, text, size, reads, encoding):
    path = tmp_path_factory.getbasetemp() / "reads"
    path.write_bytes(text.encode(encoding))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lines, "READ_BYTES", size)
        assert texts(path, encoding.removesuffix("-sig"), reads=reads) == text.splitlines(True)


@pytest.mark.parametrize(
    "encoding, bad", [("utf-8", b"\xff"), ("cp932", b"\x81\x20"), ("utf-16", b"\x00\xdc")]
)
@pytest.mark.parametrize("good_lines", [0, 2, 900])
def test_undecodable_bytes_name_their_line(tmp_path, encoding, bad, good_lines):
    path = tmp_path / "a.txt"
    path.write_bytes((numbered_text(good_lines) + "あ").encode(encoding) + bad + b"\n\n")
    with pytest.raises(
        ShortenError, match=rf"a\.txt:{good_lines + 1}: not valid {encoding}.*--encoding"
    ):
        texts(path, encoding)


def test_a_file_that_ends_inside_a_character_is_an_error(tmp_path):
    (tmp_path / "a").write_bytes("一\n二".encode()[:-1])
    with pytest.raises(ShortenError, match="a:2: not valid utf-8; save the file as UTF-8"):
        list(read_lines(tmp_path / "a"))


def test_the_record_limit_is_exact(tmp_path):
    path = tmp_path / "a"
    path.write_bytes(b"\n" + b"a" * 10_000_000 + b"\r\n")
    assert [len(text) for _, text in read_lines(path)] == [0, 10_000_000]
    path.write_bytes(b"\n" + b"a" * 10_000_001 + b"\n")
    with pytest.raises(ShortenError, match=r"a:2: .* 10,000,000 characters"):
        texts(path)


def test_an_endless_line_is_refused():
    with pytest.raises(ShortenError, match="over the limit"):
        texts("/dev/zero")


def test_an_unreadable_file_is_named(tmp_path):
    with pytest.raises(ShortenError, match=f"absent: {os.strerror(2)}"):
        texts(tmp_path / "absent")
