import json
import re
import subprocess
import sys

from tests.command import environment
from tests.shared import ROOT


def judge(*arguments):
    command = [sys.executable, ROOT / "scripts/judge.py", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=environment(), check=False)


def test_a_sheet_names_no_system_and_its_verdicts_are_tallied_for_each(tmp_path):
    key, answers = tmp_path / "key.jsonl", tmp_path / "answers.txt"
    systems = ["--system", "mine=shorten", "--system", "paper=shorten --classic"]
    sheet = judge("draw", ROOT / "data/articles.txt", "--sentences", 10, "--key", key, *systems)
    assert not re.search("mine|paper", sheet.stdout)
    records = [x for x in map(json.loads, key.read_text().splitlines()) if x["deleted"]]
    assert {x["item"] for x in records} == set(re.findall(r"^  (\d+[a-z]) ", sheet.stdout, re.M))
    assert "has no verdict" in judge("tally", key).stderr

    mine = {x["item"] for x in records if x["system"] == "mine"}
    lines = [f"{x['item']} {'ok' if x['item'] in mine else 'false'}" for x in records]
    answers.write_text("\n".join(lines))
    table = judge("tally", key, answers).stdout
    assert f"| mine | {len(mine)} | 100.0% | 0.0% |" in table
    assert not re.search(r"paper \| \d+ \| 100", table)
    assert judge("tally", key).stdout == table
