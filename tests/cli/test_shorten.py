"""The command's options and messages."""

import fcntl
import json
import os
import pty
import re
import struct
import subprocess
import sys
import termios
import time

import pytest
from click.testing import CliRunner

from shorten.cli.shorten import main
from shorten.shortener import Shortener
from shorten.version import VERSION
from tests.command import (
    ARTICLE,
    MODEL,
    SENTENCES,
    TEXT,
    exchange,
    is_shortened,
    shorten,
    started,
    without,
)
from tests.shared import ROOT

UNCUTTABLE = "東京へ行く。"


def on_terminal(*arguments, stream, lines=(TEXT,), pause=0, **env):
    """What the command shows when `stream` is a terminal."""
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    with started(*arguments, env={"TERM": "xterm"} | env, **{stream: terminal}) as process:
        for line in lines:
            exchange(process, line) if pause else process.stdin.write(line.encode())
            time.sleep(pause)
        process.communicate()
    os.write(terminal, b"\0")
    shown = b""
    while not shown.endswith(b"\0"):
        shown += os.read(screen, 1 << 16)
    os.close(terminal)
    os.close(screen)
    return shown[:-1].decode()


@pytest.mark.parametrize(
    "arguments, settings",
    [
        ("", {}),
        ("--unit char --ratio 0.4 --min-chars 45", {"unit": "char", "ratio": 0.4, "min_chars": 45}),
        (
            "--classic --unit bunsetsu --alpha 90 --max-chars 20",
            {"classic": True, "unit": "bunsetsu", "alpha": 90, "max_chars": 20},
        ),
    ],
)
def test_the_command_gives_what_the_api_gives(arguments, settings):
    output = shorten(*arguments.split(), stdin=ARTICLE).out
    assert output == Shortener(model=MODEL, **settings).shorten(ARTICLE).text
    assert is_shortened(output, ARTICLE)


@pytest.mark.parametrize("method", [[], ["--classic"]])
def test_kept_terms_survive(tmp_path, method):
    (tmp_path / "terms").write_bytes("\ufeff地元の新聞\r\n\r\n 強い寒気\u3000\r\n".encode())
    arguments = [
        "--keep",
        "先週から",
        "--keep",
        "古い",
        "--keep-file",
        tmp_path / "terms",
        "--keep-regex",
        r"\d+日",
    ]
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    output = shorten(*method, "--ratio", 0.2, *arguments, stdin=TEXT, env=ascii_locale).out
    assert is_shortened(output, TEXT)
    assert [
        term
        for term in ["地元の新聞", "強い寒気", "先週から", "古い", "12日"]
        if term not in output
    ] == []


def test_a_keep_file_that_is_not_utf8_is_refused(tmp_path):
    (tmp_path / "terms").write_bytes("市民会館".encode("cp932"))
    assert "terms:1: not valid utf-8" in shorten("--keep-file", tmp_path / "terms", status=1).err


def test_the_model_option_outranks_the_variable(tmp_path):
    env = {"SHORTEN_MODEL": str(tmp_path / "variable")}
    assert str(tmp_path / "variable") in shorten(env=env, status=1).err
    assert (
        str(tmp_path / "option") in shorten("--model", tmp_path / "option", env=env, status=1).err
    )


def test_one_line_counts_the_sentences_over_budget():
    arguments = ["--max-chars", 2, "--keep", UNCUTTABLE]
    done = shorten(*arguments, stdin=f"{UNCUTTABLE * 2}\n雨。\n")
    assert done.out == f"{UNCUTTABLE * 2}\n雨。\n"
    assert done.err == "shorten: 2 of 3 sentences stayed over budget (--strict lists them)\n"
    assert shorten(*arguments, "--quiet", stdin=UNCUTTABLE).err == ""


def test_strict_lists_each_miss_and_still_writes(tmp_path):
    text = f"雨。\n\n雨。\n{UNCUTTABLE}\n雨。\n"
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    (tmp_path / "b.jsonl").write_text("\n" + json.dumps({"text": text}), encoding="utf-8")
    arguments = ["--strict", "--max-chars", 2, "--keep", UNCUTTABLE, "--article", "block"]
    done = shorten(*arguments, "a.txt", "b.jsonl", "-o", "out", cwd=tmp_path, status=3)
    assert done.err.splitlines()[:2] == [
        f"{place}: over budget: 6 characters, ceiling 2: {UNCUTTABLE}…"
        for place in ("a.txt:4", "b.jsonl:2")
    ]
    assert (tmp_path / "out").read_text(encoding="utf-8").startswith(text)
    assert shorten(*arguments, stdin="雨。").err == ""


def test_stats_count_the_run():
    done = shorten("--stats", "--quiet", stdin=f"{ARTICLE}\n\n{TEXT}")
    rows = {
        label: int(value.replace(",", ""))
        for label, value in (row.split(":") for row in done.err.splitlines())
    }
    assert (rows["articles"], rows["sentences"], rows["characters in"]) == (4, 6, 2 * len(ARTICLE))
    assert rows["characters out"] == len(done.out.replace("\n", ""))
    assert rows["characters a second"] > 0
    assert "sentences over budget" in rows


def test_diff_spans_and_explain_are_views_of_one_result():
    plain = shorten(stdin=ARTICLE).out
    diff = shorten("--diff", stdin=ARTICLE).out
    assert re.sub(r"\[-|-\]", "", diff) == ARTICLE
    assert re.sub(r"\[-.*?-\]", "", diff) == plain

    line = json.dumps({"text": ARTICLE, "id": 1})
    assert json.loads(shorten("--format", "jsonl", "--diff", stdin=line).out) == {
        "text": diff,
        "id": 1,
    }
    record = json.loads(shorten("--format", "jsonl", "--spans", stdin=line).out)
    assert list(record) == ["text", "id", "deleted", "over_budget"]
    assert record["text"] == without(ARTICLE, record["deleted"]) == plain

    explained = shorten("--explain", stdin=f"\n{ARTICLE}").out
    assert explained.count("<stdin>:2: ") == len(SENTENCES)
    assert explained.count(", over budget") == record["over_budget"]
    assert "".join(re.findall(r"^  =  (.*)", explained, re.MULTILINE)) == plain
    assert (
        without(ARTICLE, [map(int, span) for span in re.findall(r"\[(\d+), (\d+)\)", explained)])
        == plain
    )
    assert re.search(r"importance \S+ = .*perplexity \S+", explained)


def test_diff_is_in_colour_on_a_terminal_unless_no_color_is_set():
    coloured = on_terminal("--diff", stream="stdout")
    assert "\x1b[31" in coloured and "[-" not in coloured
    plain = on_terminal("--diff", stream="stdout", NO_COLOR="1")
    assert "[-" in plain and "\x1b" not in plain


def test_the_bar_shows_only_when_the_work_is_long():
    assert on_terminal("--ratio", 1, stream="stderr") == ""
    assert "chars/s" in on_terminal("--ratio", 1, stream="stderr", lines=["雨。\n"] * 3, pause=0.55)


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("--ratio 0", "ratio must be above 0"),
        ("--ratio nan", "ratio must be above 0"),
        ("--max-chars 0", "max-chars"),
        ("--alpha -1", "alpha"),
        ("--keep-regex (", "keep-regex"),
        ("--encoding base64", "not a text encoding"),
        ("--spans", "--format jsonl"),
        ("--field text", "--field needs jsonl, csv, tsv or parquet"),
        ("--ratio 65", "for 65% write 0.65"),
        ("--ratio 65%", "for 65% write 0.65"),
        ("--ratio ６５％", "for 65% write 0.65"),
        ("--ratio 1%", "for 1% write 0.01"),
        ("--ratio abc", "not a valid float"),
        ("市は図書館を開く。", "text is piped in"),
        ("市は図書館を開く" * 99, "text is piped in"),
        ("記事.txt", "'記事.txt' does not exist"),
        ("--output-field short", "--output-field needs jsonl"),
        ("--format jsonl --field a --field a", "'a' is given twice"),
        ("--format jsonl --field a --field b --output-field c", "one --output-field for each"),
        ("--format jsonl --output-field deleted --spans", "another name"),
        ("--format jsonl --output-field a --pairs", "together"),
        ("--pairs --diff", "together"),
        ("-o a.parquet", "not Parquet"),
        ("--field 2 --format srt", "--field needs"),
        ("--delimiter ;", "--delimiter needs"),
        ("--format csv --delimiter ;;", "one character"),
        ("--diff --explain", "together"),
        ("-j -1", "--jobs"),
        ("-j 2 --scheduler unused", "together"),
        ("--skip-existing", "needs --out-dir"),
        ("--out-dir out", "stdin has no name"),
        ("--out-dir out -o a", "together"),
        ("-o out/", "--out-dir"),
        ("absent.txt", "absent.txt"),
    ],
)
def test_usage_errors_exit_2(arguments, cause):
    result = CliRunner().invoke(main, arguments.split())
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_help_version_and_completion():
    text = " ".join(shorten("--help").out.split())
    for phrase in [
        "Examples:",
        "Fixed ceiling on each sentence",
        "can change the meaning",
        "SHORTEN_MODEL",
    ]:
        assert phrase in text
    assert shorten("--version").out == f"shorten {VERSION}\n"
    typing = {
        "_SHORTEN_COMPLETE": "bash_complete",
        "COMP_WORDS": "shorten --unit b",
        "COMP_CWORD": "2",
    }
    assert shorten(env=typing).out == "plain,bunsetsu\n"


def test_a_plain_run_imports_nothing_optional():
    script = "import sys; from shorten.cli.shorten import main; main([], standalone_mode=False); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], input=TEXT.encode(), capture_output=True, check=True
    )
    imported = set(done.stdout.decode().split())
    assert "shorten.shortener" in imported
    assert not imported & {
        "xopen",
        "tqdm",
        "distributed",
        "multiprocessing",
        "concurrent.futures",
        "shorten.training",
    }


def test_the_manual_names_every_option():
    manual = (ROOT / "docs/usage.md").read_text(encoding="utf-8")
    names = [name for option in main.params for name in option.opts if name.startswith("-")]
    assert [name for name in names if not re.search(rf"[` ]{name}[` ]", manual)] == []
