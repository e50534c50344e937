"""--scheduler, on a real cluster that listens on loopback only."""

import json
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
from distributed import Client

from shorten.training.trainer import train
from tests.command import (
    PATIENCE,
    SENTENCES,
    TEXT,
    exchange,
    is_shortened,
    numbered_text,
    shorten,
    started,
    wait_until,
)

DASK = (sys.executable, "-m", "dask")
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
SILENT = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
IMPATIENT = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "1s"}
LINE = SENTENCES[0] + "\n"


class Loopback:
    def __init__(self, scheduler, client, folder):
        self.scheduler, self.client, self.folder = scheduler, client, folder
        self.address = client.scheduler.address

    @contextmanager
    def worker(self, **env):
        before = set(self.client.nthreads())
        options = ["--no-nanny", "--nthreads", 1, "--local-directory", self.folder, *LOOPBACK]
        with started("worker", self.address, *options, program=DASK, env=env, **SILENT) as process:
            (process.address,) = wait_until(lambda: set(self.client.nthreads()) - before)
            yield process
        if self.scheduler.poll() is None:
            wait_until(lambda: process.address not in self.client.nthreads())


@contextmanager
def loopback_cluster(folder):
    file = folder / "scheduler.json"
    options = ["--port", 0, "--scheduler-file", file, *LOOPBACK]
    with started("scheduler", *options, program=DASK, **SILENT) as scheduler:
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        with Client(json.loads(file.read_text())["address"], set_as_default=False) as client:
            yield Loopback(scheduler, client, folder)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with loopback_cluster(tmp_path_factory.mktemp("dask")) as cluster, cluster.worker():
        yield cluster


def test_output_is_identical_even_when_a_worker_is_killed_midway(cluster, tmp_path):
    (tmp_path / "in").write_text(numbered_text(5000), encoding="utf-8")
    arguments = ["in", "--min-chars", 45, "--keep", "12日"]
    with (
        cluster.worker() as doomed,
        started(*arguments, "--scheduler", cluster.address, "-o", "out", cwd=tmp_path) as process,
    ):
        wait_until(lambda: cluster.client.processing()[doomed.address])
        doomed.kill()
        assert process.wait(PATIENCE) == 0, process.stderr.read()
    assert (tmp_path / "out").read_bytes() == shorten(*arguments, cwd=tmp_path).stdout


def test_a_worker_with_another_model_is_refused_even_if_it_joins_late(cluster, tmp_path):
    train(SENTENCES, tmp_path / "model")
    with started("--scheduler", cluster.address) as running:
        assert is_shortened(exchange(running, LINE), LINE)
        with cluster.worker(SHORTEN_MODEL=str(tmp_path / "model")) as odd:
            done = shorten("--scheduler", cluster.address, stdin=TEXT, status=1)
            assert f"worker {odd.address} is refused: it has another model" in done.err
            assert done.out == ""
            _, errors = running.communicate(numbered_text(8000).encode(), PATIENCE)
            assert running.returncode == 1
            assert f"worker {odd.address} is refused" in errors.decode()


def test_a_worker_with_another_version_is_refused(cluster, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import shorten.version\nshorten.version.VERSION = '0.0.1'\n"
    )
    done = shorten(
        "--scheduler", cluster.address, stdin=TEXT, status=1, env={"PYTHONPATH": str(tmp_path)}
    )
    assert "another model, version or weights" in done.err
    assert "0.0.1" in done.err


def test_a_lost_scheduler_is_an_error(tmp_path):
    with (
        loopback_cluster(tmp_path) as cluster,
        started("--scheduler", cluster.address, "-o", tmp_path / "out", env=IMPATIENT) as process,
    ):
        wait_until(lambda: list(tmp_path.glob(".out*")))
        process.stdin.write(TEXT.encode())
        cluster.client.close()
        cluster.scheduler.kill()
        assert process.wait(PATIENCE) == 1
        assert (
            process.stderr.read()
            .decode()
            .startswith(f"Error: the cluster at {cluster.address} failed")
        )
    assert not list(tmp_path.glob("*out*"))


def test_an_unreachable_scheduler_is_an_error():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        done = shorten("--scheduler", address, env=IMPATIENT, status=1)
    assert done.err.startswith(f"Error: cannot reach the scheduler {address}")
