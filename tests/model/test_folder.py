import json
import math
import re
import shutil

import pytest

from shorten.errors import ShortenError
from shorten.model.folder import BUNDLED_MODEL, Model
from tests.shared import ROOT

# Users keep their models for years. Never rebuild these folders: every release must open them.
FORMAT_1 = ROOT / "tests/model/format-1"


@pytest.fixture(params=["arpa", "binary"])
def folder(request, tmp_path):
    return shutil.copytree(FORMAT_1 / request.param, tmp_path / "モデル")


def assert_refused(folder, path, cause=""):
    with pytest.raises(ShortenError, match=f"^{re.escape(str(path))}: .*{cause}"):
        Model(folder)


def test_format_version_1_still_opens_silently_with_the_same_values(folder, capfd):
    model = Model(str(folder))
    assert capfd.readouterr() == ("", "")
    assert model.table.documents == 4
    # The corpus has 青葉市 twice in two articles, パンダ twice in one, and 動物園 only once.
    for word, idf, tf in [("青葉市", 1, 2), ("パンダ", 2, 2)]:
        assert model.table.idf(word, 0, 3) == idf
        assert model.table.ridf(word, 0, 3) == pytest.approx(idf + math.log2(1 - math.exp(-tf / 4)))
    assert (model.table.idf("動物園", 0, 3), model.table.ridf("動物園", 0, 3)) == (2, 0)
    assert model.language_model.order == 5
    assert model.language_model.score("青 葉 市 の 図 書 館 。") == pytest.approx(-8.9709, abs=1e-4)


def test_the_fingerprint_comes_from_content_and_not_from_place():
    assert Model(FORMAT_1 / "arpa").fingerprint == "f6b0bdc8d940"


def test_a_folder_that_is_missing_or_no_model_is_named(tmp_path):
    (tmp_path / "file").touch()
    for path in (tmp_path, tmp_path / "missing", tmp_path / "file"):
        assert_refused(path, path / "manifest.json", "shorten-train")


@pytest.mark.parametrize("name", ["manifest.json", "table-*", "language-*"])
@pytest.mark.parametrize("damage", ["missing", "empty", "half", "zeroed end"])
def test_a_damaged_file_is_named(folder, name, damage):
    path = next(folder.glob(name))
    data = path.read_bytes()
    half = data[: len(data) // 2]
    path.unlink()
    if damage != "missing":
        path.write_bytes(
            {"empty": b"", "half": half, "zeroed end": half.ljust(len(data), b"\0")}[damage]
        )
    assert_refused(folder, path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format_version": 3, "table": None}, "format version 3.*upgrade"),
        ({"format_version": 0}, "not a valid"),
        ({"format_version": "1"}, "not a valid"),
        ({"format": "another program's"}, "not a valid"),
        ({"table": None}, "not a valid"),
        ({"table": {}}, "it has no 'name'"),
        ({"table": {"name": "../elsewhere", "size": 1}}, "not the name"),
    ],
)
def test_a_newer_or_corrupt_manifest_is_named(folder, change, cause):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    assert_refused(folder, path, cause)


@pytest.mark.parametrize(
    "data", [b"[]", b"null", b"{}", b"\xff\x00\xfe", b"[" * 100_000], ids=range(5)
)
def test_a_manifest_of_another_shape_is_named(folder, data):
    (folder / "manifest.json").write_bytes(data)
    assert_refused(folder, folder / "manifest.json", "not a valid")


def test_a_manifest_saved_on_windows_still_opens(folder):
    path = folder / "manifest.json"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert Model(folder).table.documents == 4


@pytest.mark.parametrize("name", ["table-*", "language-*"])
def test_one_flipped_bit_in_the_middle_of_a_large_file_is_refused(tmp_path, name):
    folder = shutil.copytree(BUNDLED_MODEL, tmp_path / "model")
    path = next(folder.glob(name))
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)
    assert_refused(folder, path, "damaged")
