"""Measure how many Dask workers one `shorten` client can feed.

On a loopback cluster, it times the default method on one worker. Then it times the same text going
to the worker and back untouched, which is all that the client and the scheduler ever do. The ratio
is the number of workers that they can keep busy. A real network is left out.
"""

import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import click
from bench_text import SHORTEN, sample_options, write_sample
from distributed import LocalCluster

from shorten.errors import ShortenError

UNTOUCHED = ["--format", "jsonl", "--on-error", "keep"]
COPIES = 50


def as_bad_records(text: Path) -> Path:
    """The worker copies each line that is not JSON. A run with no good record would fail."""
    records = text.with_name("records")
    records.write_bytes(b'{"text": ""}\n' + text.read_bytes())
    return records


def seconds(address: str, *arguments: str) -> float:
    start = time.perf_counter()
    command = [*SHORTEN, "--scheduler", address, *arguments]
    subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


@click.command(help=__doc__)
@sample_options(default_chars=2_000_000)
def main(files: tuple[str, ...], chars: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        try:
            text = str(write_sample(files, Path(folder, "text"), chars))
        except ShortenError as error:
            raise click.ClickException(str(error)) from error
        records = str(as_bad_records(Path(text)))
        cluster: Any = LocalCluster(  # type: ignore[no-untyped-call]
            n_workers=1,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
        )
        with cluster:
            address = cluster.scheduler_address
            seconds(address)  # the worker's imports
            starting = seconds(address)
            working = seconds(address, text) - starting
            carrying = (seconds(address, *UNTOUCHED, *[records] * COPIES) - starting) / COPIES
    if min(working, carrying) <= 0:
        raise click.ClickException("too little text to tell the work from the start; raise --chars")
    click.echo(f"One worker shortens {chars / working:,.0f} characters a second.")
    click.echo(f"One client sends and collects {chars / carrying:,.0f} characters a second.")
    click.echo(f"Estimate: one client feeds {working / carrying:.0f} workers.")


if __name__ == "__main__":
    main()
