"""-j, and how a run ends, with real processes."""

import os
import select
import signal
import subprocess

import psutil
import pytest

from tests.command import (
    PATIENCE,
    SENTENCES,
    TEXT,
    exchange,
    is_gone,
    is_shortened,
    numbered_text,
    shorten,
    started,
    wait_until,
)

LINE = SENTENCES[0] + "\n"


def test_workers_give_the_same_bytes_and_the_same_report():
    text = numbered_text(1000)
    one, three = (
        shorten("-j", jobs, "--max-chars", 3, "--strict", stdin=text, status=3) for jobs in (1, 3)
    )
    assert (one.out, one.err) == (three.out, three.err)
    assert one.out.count("\n") == 1000


def test_an_error_in_a_worker_names_its_line_after_the_good_ones():
    done = shorten(
        "-j", 0, "--format", "jsonl", stdin='{"text": "a"}\n' * 20_000 + "{\n{}\n", status=1
    )
    assert "<stdin>:20001: broken JSON" in done.err
    assert done.out.count("\n") == 20_000


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_slow_producer_gets_each_line_back(jobs):
    with started("-j", jobs) as process:
        for _ in range(3):
            assert is_shortened(exchange(process, LINE), LINE)
        process.stdin.close()
        assert process.wait(PATIENCE) == 0


def test_input_is_not_taken_faster_than_output_is():
    with started("-j", 2, "--ratio", 1) as process:
        exchange(process, LINE)
        os.set_blocking(process.stdin.fileno(), False)
        taken = 0
        while select.select([], [process.stdin], [], 0.5)[1]:
            taken += process.stdin.write(b"a" * 999 + b"\n") or 0
            assert taken < 4_000_000  # two workers hold about nine batches of 256 KB


@pytest.mark.parametrize("busy", [False, True])
def test_a_killed_worker_is_an_error(tmp_path, busy):
    (tmp_path / "in").write_text(numbered_text(30_000), encoding="utf-8")
    with started("-j", 2, "in" if busy else "-", "-o", "out", cwd=tmp_path) as process:
        wait_until(lambda: any(path.stat().st_size >= busy for path in tmp_path.glob(".out*")))
        workers = psutil.Process(process.pid).children()
        workers[0].kill()
        assert process.wait(PATIENCE) == 1
        assert b"was killed by signal 9" in process.stderr.read()
    assert os.listdir(tmp_path) == ["in"]
    assert all(map(is_gone, workers))


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("number, send", [(signal.SIGINT, os.killpg), (signal.SIGTERM, os.kill)])
def test_a_signal_leaves_no_output_and_no_worker(tmp_path, jobs, number, send):
    def heed_interrupts():  # a shell starts background jobs with SIGINT ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with started("-j", jobs, "-o", tmp_path / "out", preexec_fn=heed_interrupts) as process:
        process.stdin.write(TEXT.encode())
        wait_until(lambda: any(path.stat().st_size for path in tmp_path.iterdir()))
        workers = psutil.Process(process.pid).children()
        assert len(workers) == (jobs if jobs > 1 else 0)
        send(process.pid, number)
        assert process.wait(PATIENCE) == 128 + number
        assert process.stderr.read() == b""
    assert os.listdir(tmp_path) == []
    assert all(map(is_gone, workers))


def test_workers_do_not_outlive_a_killed_parent():
    with started("-j", 2) as process:
        exchange(process, LINE)
        workers = psutil.Process(process.pid).children()
    assert len(workers) == 2
    wait_until(lambda: all(map(is_gone, workers)))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_reader_that_leaves_ends_the_run_quietly(tmp_path, jobs):
    (tmp_path / "in").write_text(numbered_text(5000), encoding="utf-8")
    with started("-j", jobs, tmp_path / "in", stdin=subprocess.DEVNULL) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.wait(PATIENCE) == 128 + signal.SIGPIPE
        assert process.stderr.read() == b""
