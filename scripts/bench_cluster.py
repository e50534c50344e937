"""Measure how many Dask workers one `shorten` client can feed.

Runs the default method on a loopback cluster of one worker, and compares the processor time that
the worker, the client and the scheduler spend on the same text. The client and the scheduler can
each use one core, so the busier of them sets the limit. The network is left out.
"""

import resource
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import click
import psutil
from bench_text import SHORTEN, sample_options, write_sample
from distributed import LocalCluster

from shorten.errors import ShortenError


def processor_seconds(worker: psutil.Process) -> dict[str, float]:
    """So far. The scheduler runs in this process, and clients are its finished children."""
    clients = resource.getrusage(resource.RUSAGE_CHILDREN)
    return {
        "worker": sum(worker.cpu_times()[:2]),
        "client": clients.ru_utime + clients.ru_stime,
        "scheduler": sum(psutil.Process().cpu_times()[:2]),
    }


def spent(address: str, worker: psutil.Process, text: Path) -> dict[str, float]:
    before = processor_seconds(worker)
    command = [*SHORTEN, "--scheduler", address, str(text)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return {name: seconds - before[name] for name, seconds in processor_seconds(worker).items()}


@click.command(help=__doc__)
@sample_options(default_chars=20_000_000)
def main(files: tuple[str, ...], chars: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        try:
            text = write_sample(files, Path(folder, "text"), chars)
        except ShortenError as error:
            raise click.ClickException(str(error)) from error
        empty = Path(folder, "empty")
        empty.touch()
        cluster: Any = LocalCluster(  # type: ignore[no-untyped-call]
            n_workers=1,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
        )
        with cluster:
            worker, address = psutil.Process(cluster.workers[0].pid), cluster.scheduler_address
            spent(address, worker, empty)  # the worker's imports
            starting, whole = spent(address, worker, empty), spent(address, worker, text)
    work = {name: whole[name] - starting[name] for name in whole}
    if min(work.values()) <= 0:
        raise click.ClickException("too little text to tell the work from the start; raise --chars")
    click.echo(f"Processor time for {chars:,} characters, without the start:")
    for name, seconds in work.items():
        click.echo(f"  {name:<10}{seconds:>7.2f} s {chars / seconds:>14,.0f} characters a second")
    workers = work["worker"] / max(work["client"], work["scheduler"])
    click.echo(f"Estimate: one client feeds {workers:.0f} workers.")


if __name__ == "__main__":
    main()
