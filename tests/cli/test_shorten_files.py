"""The command on files as people have them, good and bad."""

import gzip
import json
import lzma
import os
import resource
import subprocess
import sys
import textwrap

import pytest

from tests.command import (
    ARTICLE,
    SENTENCES,
    TEXT,
    is_shortened,
    is_subsequence,
    numbered_text,
    shorten,
)

RECORD = json.dumps({"text": TEXT}, ensure_ascii=False) + "\n"


@pytest.fixture(scope="module")
def short():
    output = shorten(stdin=TEXT).out
    assert is_shortened(output, TEXT)
    return output


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(TEXT, encoding="utf-8")
    return tmp_path


def test_ways_of_saving_give_the_same_result(here, short):
    ways = {
        "bom": lambda text: text,
        "crlf": lambda text: text.replace("\n", "\r\n"),
        "cr": lambda text: text.replace("\n", "\r"),
        "unterminated": lambda text: text.rstrip("\n"),
        "spaced": lambda text: "".join(f"\u3000{line} \t\n\n" for line in text.splitlines()),
        "docs": lambda text: f'<doc id="1" title="{SENTENCES[0]}">\n{text}</doc>\n',
        "empty": lambda text: "",
    }
    for name, way in ways.items():
        (here / name).write_bytes(way(TEXT).encode("utf-8-sig" if name == "bom" else "utf-8"))
    shorten(*ways, "--out-dir", "out")
    assert {name: (here / "out" / name).read_bytes().decode() for name in ways} == {
        name: way(short) for name, way in ways.items()
    }


def test_other_encodings_are_named_not_guessed_and_output_is_utf8(short):
    assert (
        shorten(
            "--encoding", "cp932", stdin=TEXT.encode("cp932"), env={"PYTHONIOENCODING": "latin-1"}
        ).out
        == short
    )
    error = shorten(stdin=b"ok\n" + TEXT.encode("cp932"), status=1).err
    assert "<stdin>:2: " in error and "--encoding" in error


def test_compressed_stdin_and_output(here, short):
    shorten("-o", "out.xz", stdin=gzip.compress(TEXT.encode()))
    assert lzma.decompress((here / "out.xz").read_bytes()).decode() == short


def test_a_files_last_line_does_not_run_into_the_next_file(here):
    (here / "b").write_text("one")
    assert shorten("b", "-", "b", stdin="two").out == "one\ntwo\none"


def test_other_fields_keep_their_bytes(here):
    before, after = (
        '{"id":12345678901234567890123,"x":0.10000000000000000001,"x":1e999,"body":',
        ',"s":"\\udc00"}\r\n',
    )
    (here / "a.jsonl.gz").write_bytes(gzip.compress(f"{before}{json.dumps(TEXT)}{after}".encode()))
    output = shorten("--field", "body", "a.jsonl.gz").out
    assert output.startswith(before) and output.endswith(after)
    body = json.loads(output)["body"]
    assert is_shortened(body, TEXT) and body.count("\n") == 3


def test_json_as_text_is_refused():
    done = shorten(stdin=RECORD, status=1)
    assert "--format jsonl" in done.err and done.out == ""


def test_hard_wrapped_text_is_refused_until_article_is_given():
    text = textwrap.fill(ARTICLE * 3, 35)
    done = shorten("-q", stdin=text, status=1)
    assert "--article block" in done.err and done.out == ""
    for article in ("line", "block"):
        done = shorten("--article", article, stdin=text)
        assert is_shortened(done.out, text) and "wrapped" not in done.err


@pytest.mark.parametrize("place", [["-o", "out"], ["--out-dir", "out"], ["-j", 2, "-o", "out"]])
def test_a_field_that_no_record_has_fails_and_leaves_no_output(here, place):
    (here / "a.jsonl").write_text(RECORD * 3, encoding="utf-8")
    error = shorten("--field", "txet", "--on-error", "keep", "-q", "a.jsonl", *place, status=1).err
    assert "a.jsonl:1: no field 'txet' (the record has 'text')" in error
    assert sorted(path.name for path in here.rglob("*") if path.is_file()) == ["a.jsonl", "a.txt"]


def test_a_padded_archive_can_replace_itself_and_a_damaged_one_is_kept(here, short):
    stream = lzma.compress(TEXT.encode())
    (here / "a.xz").write_bytes(stream + bytes(4) + stream)
    shorten("a.xz", "-o", "a.xz")
    assert lzma.decompress((here / "a.xz").read_bytes()).decode() == short * 2
    (here / "a.xz").write_bytes(damaged := stream + b"?" + stream[1:])
    assert "damaged archive" in shorten("a.xz", "-o", "a.xz", status=1).err
    assert (here / "a.xz").read_bytes() == damaged


def test_tables_and_subtitles_keep_one_bom_and_are_the_same_on_workers(here):
    rows = "".join(f'{n};"{SENTENCES[n % 3]}\r\n{SENTENCES[0]}"\r\n' for n in range(400))
    (here / "A.CSV.gz").write_bytes(gzip.compress(f"\ufeffid;text\r\n{rows}".encode()))
    (here / "b.srt").write_text(f"\ufeff1\n0:00:01,0 --> 0:00:02,0\n{TEXT}", encoding="utf-8")
    output = shorten("A.CSV.gz", "b.srt").out
    assert output.startswith("\ufeffid;text\r\n0;") and output.count("\ufeff") == 1
    assert len(output) < len(rows)
    assert shorten("-j", 2, "A.CSV.gz", "b.srt").out == output


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_running_out_of_memory_is_one_line(here, jobs):
    script = (
        "from shorten.cli.shorten import main; from shorten.shortener import Shortener;"
        "Shortener.shorten_all = lambda *_: bytearray(1 << 60); main()"
    )
    command = [sys.executable, "-c", script, "-j", jobs, "a.txt", "-o", "out"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "out of memory" in line, os.listdir()) == (1, True, ["a.txt"])


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")
def test_no_room_for_the_dictionary_is_one_line():
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20))

    (line,) = shorten(stdin=TEXT, status=1, preexec_fn=limit_memory).err.splitlines()
    assert "memory" in line


def test_skip_existing_redoes_a_stale_output_and_refuses_a_folder(here, short):
    arguments = ["--out-dir", "out", "--skip-existing", "a.txt"]
    (here / "out/a.txt").mkdir(parents=True)
    assert "is a folder" in shorten(*arguments, status=2).err
    (here / "out/a.txt").rmdir()
    (here / "out/a.txt").write_text("stale")
    os.utime("out/a.txt", (0, os.stat("a.txt").st_mtime - 1))
    shorten(*arguments)
    assert (here / "out/a.txt").read_text(encoding="utf-8") == short


def test_on_error_keep_copies_and_counts_bad_records():
    bad = '{"text": "切れた\n{"id": 1}\n{"text": 2}\n'
    assert (
        "<stdin>:2: broken JSON" in shorten("--format", "jsonl", stdin=RECORD + bad, status=1).err
    )
    done = shorten("--format", "jsonl", "--on-error", "keep", stdin=bad + RECORD)
    assert done.out.startswith(bad) and is_shortened(done.out.removeprefix(bad), RECORD)
    assert "3 bad records copied" in done.err


@pytest.mark.parametrize(
    "data, cause",
    [
        (b'{"text": "", "deleted": false}', "in:1: --spans would overwrite"),
        (RECORD.encode() + b"\xff", "in:2: not valid utf-8"),
        (gzip.compress(RECORD.encode())[:-4], "truncated"),
    ],
    ids=["field", "bytes", "archive"],
)
def test_other_errors_always_stop_and_leave_the_old_output(here, data, cause):
    (here / "in").write_bytes(data)
    assert (
        cause
        in shorten(
            "--format", "jsonl", "--spans", "--on-error", "keep", "in", "-o", "a.txt", status=1
        ).err
    )
    assert (here / "a.txt").read_text(encoding="utf-8") == TEXT
    assert sorted(os.listdir()) == ["a.txt", "in"]


def test_the_output_may_be_the_input(here, short):
    shorten("a.txt", "-o", "a.txt")
    assert (here / "a.txt").read_text(encoding="utf-8") == short


def test_dev_stdout_appends_where_the_shell_does(here, short):
    with open("a.txt", "ab") as file:
        shorten("-o", "/dev/stdout", stdin=TEXT, stdout=file)
        assert "also the output" in shorten("a.txt", stdout=file, status=2).err
    assert (here / "a.txt").read_text(encoding="utf-8") == TEXT + short


@pytest.mark.parametrize("name", ["out", "out.gz"])
def test_running_out_of_space_leaves_no_output(here, name):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    done = shorten("-o", name, stdin=numbered_text(50), status=1, preexec_fn=limit_file_size)
    assert done.err == f"Error: cannot write {name}: File too large\n"
    assert os.listdir() == ["a.txt"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no /dev/full")
def test_a_full_stdout_is_an_error():
    with open("/dev/full", "wb") as full:
        assert (
            shorten(stdin=TEXT, stdout=full, status=1).err
            == "Error: cannot write <stdout>: No space left on device\n"
        )


def test_an_out_dir_run_resumes(here, short):
    (here / "b.txt").write_bytes(b"\xff")
    arguments = ["-j", 2, "--out-dir", "out/new", "--skip-existing", "a.txt", "b.txt"]
    shorten(*arguments, status=1)
    assert os.listdir("out/new") == ["a.txt"]
    (here / "a.txt").write_bytes(b"\xff")
    os.utime("a.txt", (0, 0))
    (here / "b.txt").write_text(TEXT, encoding="utf-8")
    assert "skipping 1 of 2" in shorten(*arguments).err
    assert [path.read_text(encoding="utf-8") for path in (here / "out/new").iterdir()] == [
        short,
        short,
    ]


def test_clashing_outputs_are_refused_before_any_work(here):
    (here / "old").mkdir()
    (here / "old/a.txt").touch()
    assert (
        "would both be written" in shorten("a.txt", "old/a.txt", "--out-dir", "out", status=2).err
    )
    assert not (here / "out").exists()
    assert "would overwrite the input" in shorten("a.txt", "--out-dir", ".", status=2).err


@pytest.mark.parametrize("method", [[], ["--classic"]])
def test_what_would_crash_mecab_passes_through(method):
    lines = [
        "a," * 100_000,
        "あ" + "a," * 100_000 + "。",
        "「" * 100_000,
        "（あ" * 100_000 + "。",
        "ア" * 200_000 + "。",
    ]
    text = "\n".join(lines)
    done = shorten(*method, stdin=text)
    assert done.out == text
    assert "3 of " in done.err


def test_a_long_sentence_is_split_at_its_inner_full_stops():
    text = f"市長は「{ARTICLE * 10}」と述べた。"
    assert shorten(stdin=text).out == text
    output = shorten("--cut-quotes", stdin=text).out
    assert is_shortened(output, text) and "「" in output and "」" in output


def test_text_after_a_nul_and_a_lone_surrogate_is_not_lost():
    text = f"{SENTENCES[0]}\0{SENTENCES[1]}\ud800{SENTENCES[2]}"
    line = json.dumps({"text": text}, ensure_ascii=False).encode("utf-8", "backslashreplace")
    output = json.loads(shorten("--format", "jsonl", stdin=line).out)["text"]
    assert is_shortened(output, text) and output.count("。") == 3


def test_a_line_of_two_million_characters_takes_linear_time():
    def seconds(characters):
        text = ARTICLE * (characters // len(ARTICLE))
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        output = shorten("--unit", "bunsetsu", "--ratio", 0.95, "--keep", "12日", stdin=text).out
        assert is_subsequence(output, text) and len(output) < 0.95 * len(text)
        assert output.count("。") == text.count("。")
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before

    # Quadratic time would give 100.
    assert seconds(2_000_000) < 25 * seconds(200_000)
