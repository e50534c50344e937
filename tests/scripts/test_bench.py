"""The benchmark runs and prints every row. Its figures are not tested."""

import subprocess
import sys

from tests.command import numbered_text
from tests.shared import ROOT


def bench(tmp_path, chars):
    (tmp_path / "a.txt").write_text(numbered_text(10), encoding="utf-8")
    command = [
        sys.executable,
        ROOT / "scripts/bench.py",
        tmp_path / "a.txt",
        "--rounds",
        "1",
        "--chars",
        str(chars),
    ]
    return subprocess.run(command, capture_output=True, text=True)


def test_every_row_gets_a_verdict(tmp_path):
    done = bench(tmp_path, 400)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("| met ") + done.stdout.count("| MISSED ") == 11


def test_too_little_text_is_refused(tmp_path):
    done = bench(tmp_path, 2_000_000)
    assert done.returncode == 1 and "name more, or lower --chars" in done.stderr
