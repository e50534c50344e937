import shutil

import pytest

from shorten.errors import ShortenError
from shorten.model.checking import checked_manifest, start_checking
from shorten.model.manifest import read_manifest
from tests.shared import ROOT


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ROOT / "tests/model/format-1/binary", tmp_path / "model")


def damage(folder):
    path = next(folder.glob("table-*"))
    path.write_bytes(bytes(path.stat().st_size))


def test_a_check_that_began_early_serves_only_once(folder):
    start_checking(folder)
    assert checked_manifest(folder) == read_manifest(folder)
    damage(folder)
    with pytest.raises(ShortenError, match="damaged"):
        checked_manifest(folder)


def test_damage_is_raised_by_the_caller_and_the_thread_is_silent(folder, capfd):
    damage(folder)
    start_checking(folder)
    with pytest.raises(ShortenError, match="damaged"):
        checked_manifest(folder)
    assert capfd.readouterr() == ("", "")
