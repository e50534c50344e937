"""A whole run: read batches, shorten them here or on workers, write them in order."""

import functools
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, NamedTuple, Protocol

from shorten.batch.job import Job, Output
from shorten.batch.plan import Target
from shorten.batch.reading import Batch, InputOptions, read_batches
from shorten.batch.wrapping import WrapWatcher
from shorten.batch.writing import open_output
from shorten.errors import ShortenError

if TYPE_CHECKING:
    from shorten.shortener import Shortener


class Placement(NamedTuple):
    """Where the work runs."""

    jobs: int = 1  # 0 for all cores
    scheduler: str | None = None
    model: str | None = None  # the folder that a cluster's workers load


class Observer(Protocol):
    def warn(self, message: str) -> None: ...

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
    watcher = WrapWatcher(options.field, observer.warn)

    # One stream for all files, so that workers stay busy across many small ones.
    def batches(reads: int) -> Iterator[Batch]:
        for target in targets:
            for path in target.inputs:
                yield from map(watcher.watch, read_batches(path, options, reads))

    with _outputs(batches, job, shortener, placement) as outputs:
        for target in targets:
            _write_target(target, outputs, observer)


@contextmanager
def _outputs(
    batches: Callable[[int], Iterator[Batch]],
    job: Job,
    shortener: "Shortener",
    placement: Placement,
) -> Iterator[Iterator[Output]]:
    work = functools.partial(job.run, shortener)
    if placement.scheduler is None and placement.jobs == 1:
        yield map(work, batches(1))
        return
    from shorten.batch.cluster import READS_A_BATCH, Cluster
    from shorten.batch.ordered import ordered_map
    from shorten.batch.workers import Workers, available_cores

    executor: Cluster | Workers[Batch, Output]
    if placement.scheduler is None:
        executor, reads = Workers(work, placement.jobs or available_cores()), 1
    else:
        executor = Cluster(placement.scheduler, job, shortener, placement.model)
        reads = READS_A_BATCH
    with closing(executor):
        executor.start()
        with closing(ordered_map(executor, batches(reads))) as outputs:
            yield outputs


def _write_target(target: Target, outputs: Iterator[Output], observer: Observer) -> None:
    with open_output(target.output) as write:
        files_left = len(target.inputs)
        ends_mid_line = False
        while files_left:
            output = next(outputs)
            if output.data:
                observer.before_write()
                # One file's unterminated last line must not run into the next file's first.
                write(b"\n" + output.data if ends_mid_line else output.data)
                ends_mid_line = not output.data.endswith((b"\n", b"\r"))
            if output.error:
                raise ShortenError(output.error)
            observer.written(output)
            files_left -= output.is_last
