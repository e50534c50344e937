import io
import lzma
import random

import pytest
from xopen import xopen

from shorten.batch import archives, lines
from shorten.batch.archives import COMPRESSION_SUFFIXES
from shorten.batch.lines import read_line_groups
from shorten.batch.writing import open_output
from shorten.errors import ShortenError
from tests.command import TEXT

every_kind = pytest.mark.parametrize("suffix", COMPRESSION_SUFFIXES)


def packed(text, suffix):
    file = io.BytesIO()
    with xopen(file, "wb", threads=0, format=suffix[1:]) as archive:
        archive.write(text.encode())
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(data, name="unnamed"):
        (tmp_path / name).write_bytes(data)
        return "".join("".join(group.texts) for group in read_line_groups(tmp_path / name, "utf-8"))

    return read


@every_kind
@pytest.mark.parametrize("read_bytes", [1, 5, 1 << 16])
def test_every_stream_is_read_however_the_bytes_arrive(read, monkeypatch, suffix, read_bytes):
    monkeypatch.setattr(lines, "READ_BYTES", read_bytes)
    monkeypatch.setattr(archives, "_BLOCK_BYTES", read_bytes)
    assert read(b"".join(packed(text, suffix) for text in (TEXT, "", "二。\n"))) == TEXT + "二。\n"


@every_kind
def test_streams_longer_than_a_read_are_whole(read, suffix):
    text = random.Random(0).randbytes(100_000).hex() + "\n" * 300_000
    assert read(packed(text, suffix) * 2) == text * 2


@pytest.mark.parametrize("padding", [4, 8, 200_000])
def test_xz_streams_may_be_padded(read, padding):
    streams = [lzma.compress(text.encode()) + bytes(padding) for text in ("一。\n", "二。\n")]
    assert read(b"".join(streams)) == "一。\n二。\n"


@every_kind
def test_every_truncation_is_an_error(read, suffix):
    whole = packed(TEXT, suffix)
    for size in {*range(2 * len(whole))} - {len(whole)}:
        with pytest.raises(ShortenError, match=r":\d+: truncated or damaged archive"):
            read((whole * 2)[:size], f"a{suffix}")


@pytest.mark.parametrize("suffix", [".gz", ".bz2", ".xz"])  # a zst frame need not have a checksum
def test_damage_anywhere_in_a_later_stream_is_an_error_or_harmless(read, suffix):
    first, second = packed(TEXT, suffix), packed("二。\n", suffix)
    for index in range(len(second)):
        damaged = bytearray(second)
        damaged[index] ^= 0x55
        try:
            assert read(first + damaged) == TEXT + "二。\n"
        except ShortenError as error:
            assert "damaged archive" in str(error) or "not valid utf-8" in str(error)


@every_kind
@pytest.mark.parametrize("tail", [b"x", b"\0\0\0x", b"\0\0\0\0some text\n"])
def test_bytes_after_the_last_stream_are_an_error(read, suffix, tail):
    with pytest.raises(ShortenError, match="damaged archive"):
        read(packed(TEXT, suffix) + tail)


@pytest.mark.parametrize("text", ["B", "BZh", "BZh9", "BZhは記号だ。\n", "BZh91AY\n", "("])
def test_text_that_starts_like_an_archive_is_text(read, text):
    assert read(text.encode()) == text


@every_kind
def test_an_upper_case_name_is_compressed(tmp_path, suffix):
    path = tmp_path / f"OUT{suffix.upper()}"
    with open_output(str(path)) as write:
        write(TEXT.encode())
    with xopen(io.BytesIO(path.read_bytes()), "rb", threads=0, format=suffix[1:]) as archive:
        assert archive.read() == TEXT.encode()
