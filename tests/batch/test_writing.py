import os
import stat

import pytest
from xopen import xopen

from shorten.batch.archives import COMPRESSION_SUFFIXES
from shorten.batch.writing import open_output
from shorten.errors import ShortenError


def save(path, *parts):
    with open_output(str(path)) as write:
        for part in parts:
            write(part)


@pytest.mark.parametrize(
    "suffix, magic",
    list(zip(COMPRESSION_SUFFIXES, [b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"(\xb5/\xfd"], strict=True)),
)
def test_the_suffix_chooses_the_compression(tmp_path, suffix, magic):
    path = tmp_path / f"a{suffix}"
    for parts in ([], [b"one\n", b"two\n"]):
        save(path, *parts)
        assert path.read_bytes().startswith(magic)
        with xopen(path, "rb", threads=0) as file:
            assert file.read() == b"".join(parts)


@pytest.mark.parametrize("name", ["a", "a.gz", "長" * 85])
def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path, name):
    (tmp_path / name).write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), open_output(str(tmp_path / name)) as write:
        write(b"new")
        assert (tmp_path / name).read_bytes() == b"old"
        raise KeyboardInterrupt
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [(name, b"old")]


def test_a_new_file_follows_the_umask_and_an_old_one_keeps_its_mode(tmp_path):
    path = tmp_path / "a"
    umask = os.umask(0o027)
    try:
        save(path, b"1")
    finally:
        os.umask(umask)
    assert stat.S_IMODE(path.stat().st_mode) == 0o640
    path.chmod(0o604)
    save(path, b"2")
    assert stat.S_IMODE(path.stat().st_mode) == 0o604


def test_a_symlink_stays_and_its_target_is_written(tmp_path):
    (tmp_path / "link").symlink_to("real")
    for data in (b"dangling", b"existing"):
        save(tmp_path / "link", data)
        assert (tmp_path / "link").is_symlink()
        assert (tmp_path / "real").read_bytes() == data


def test_a_named_pipe_is_written_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        save(tmp_path / "pipe", b"data")
        assert reader.read() == b"data"
    assert (tmp_path / "pipe").is_fifo()


def test_a_missing_folder_names_the_output(tmp_path):
    with pytest.raises(ShortenError, match=r"cannot write .*absent/a\.txt: "):
        save(tmp_path / "absent" / "a.txt")
