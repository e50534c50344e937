"""A whole run: read batches, shorten them here or on workers, write them in order."""

import functools
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, NamedTuple, Protocol

from shorten.batch.formats import format_of
from shorten.batch.job import Job, Output
from shorten.batch.lines import BOM
from shorten.batch.pieces import Batch, InputOptions
from shorten.batch.plan import Target
from shorten.batch.reading import read_batches
from shorten.batch.writing import open_output
from shorten.errors import ShortenError

if TYPE_CHECKING:
    from shorten.shortener import Shortener

# In a smaller batch, each stage spends much of its time refilling the processor's cache.
_READS_A_BATCH = 4


class Placement(NamedTuple):
    """Where the work runs."""

    jobs: int = 1  # 0 for all cores
    scheduler: str | None = None
    model: str | None = None  # the folder that a cluster's workers load


class Observer(Protocol):
    def before_write(self) -> None: ...

    def written(self, output: Output) -> None: ...


def run(
    targets: Sequence[Target],
    options: InputOptions,
    job: Job,
    shortener: "Shortener",
    placement: Placement,
    observer: Observer,
) -> None:
    # One stream for all files, so that workers stay busy across many small ones.
    def batches(reads: int) -> Iterator[Batch]:
        for target in targets:
            for path in target.inputs:
                yield from read_batches(path, options, reads)

    with _outputs(batches, job, shortener, placement) as outputs:
        for target in targets:
            with _opened(target, options, job) as write:
                _write_target(target, write, outputs, observer)


@contextmanager
def _opened(target: Target, options: InputOptions, job: Job) -> Iterator[Callable[[bytes], None]]:
    with open_output(target.output) as write:
        if writes_parquet(target.inputs[0], options, job):
            from shorten.batch.formats.parquet_output import as_parquet

            with as_parquet(write, target.inputs, options, job.view == "spans") as write_rows:
                yield write_rows
        else:
            yield write


def writes_parquet(path: str, options: InputOptions, job: Job) -> bool:
    """The other views are for reading, so they are text."""
    return job.view in ("text", "spans") and format_of(path, options) == "parquet"


@contextmanager
def _outputs(
    batches: Callable[[int], Iterator[Batch]],
    job: Job,
    shortener: "Shortener",
    placement: Placement,
) -> Iterator[Iterator[Output]]:
    work = functools.partial(job.run, shortener)
    if placement.scheduler is None and placement.jobs == 1:
        yield map(work, batches(_READS_A_BATCH))
        return
    from shorten.batch.cluster import READS_A_BATCH, Cluster
    from shorten.batch.ordered import ordered_map
    from shorten.batch.workers import Workers, available_cores

    executor: Cluster | Workers[Batch, Output]
    if placement.scheduler is None:
        executor, reads = Workers(work, placement.jobs or available_cores()), _READS_A_BATCH
    else:
        executor = Cluster(placement.scheduler, job, shortener, placement.model)
        reads = READS_A_BATCH
    with closing(executor):
        executor.start()
        with closing(ordered_map(executor, batches(reads))) as outputs:
            yield outputs


def _write_target(
    target: Target, write: Callable[[bytes], None], outputs: Iterator[Output], observer: Observer
) -> None:
    files_left = len(target.inputs)
    last_byte = b""
    has_article, first_fault = False, None
    while files_left:
        output = next(outputs)
        if output.data:
            observer.before_write()
            write(_lead_in(last_byte, output) + output.data)
            last_byte = output.data[-1:]
        if output.error:
            raise ShortenError(output.error)
        observer.written(output)
        has_article = has_article or output.counts["articles"] > 0
        first_fault = first_fault or output.first_fault
        files_left -= output.is_last
    # Raised before the output is in place, where it would pass for a finished one.
    if first_fault and not has_article:
        raise ShortenError(f"no record could be shortened; the first is {first_fault}")


def _lead_in(last_byte: bytes, output: Output) -> bytes:
    if not last_byte:
        return BOM.encode() if output.needs_bom else b""
    # One file's unterminated last line must not run into the next file's first.
    return b"" if last_byte in b"\r\n" else b"\n"
