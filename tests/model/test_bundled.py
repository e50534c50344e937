import sys
from pathlib import Path

import pytest

from shorten.model.folder import BUNDLED_MODEL, Model
from tests.shared import ROOT


def test_it_opens_silently_and_prefers_japanese_word_order(capfd):
    model = Model().language_model
    assert capfd.readouterr() == ("", "")
    assert model.order == 5
    assert (
        model.score(" ".join("政府は計画を発表した。"))
        > model.score(" ".join("は政府を計画した発表。")) + 5
    )


def test_an_unseen_name_outweighs_a_common_noun_and_that_a_particle():
    table = Model().table
    name, noun, particle = (table.idf(word, 0, len(word)) for word in ["鵜飼瑠璃彦", "政府", "の"])
    assert name > 14 > noun > 1 > particle


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_processes_share_its_pages():
    model = Model()
    mappings = Path("/proc/self/maps").read_text().splitlines()
    for file in (model.manifest.language_model, model.manifest.table):
        assert {line.split()[1] for line in mappings if line.endswith(file.name)} == {"r--s"}


def test_it_is_at_most_45_megabytes():
    assert sum(path.stat().st_size for path in BUNDLED_MODEL.iterdir()) <= 45_000_000


def test_its_credits_travel_beside_it():
    assert (BUNDLED_MODEL.parent / "CREDITS.md").read_bytes() == (
        ROOT / "data/CREDITS.md"
    ).read_bytes()
