"""Workers on a Dask cluster. Only the client reads and writes files."""

import functools
import logging
import os
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from shorten.batch.job import Job, Output
from shorten.batch.pieces import Batch
from shorten.errors import ShortenError
from shorten.settings import Settings

if TYPE_CHECKING:
    from shorten.shortener import Shortener

# Dask spends milliseconds on each task, so its batches are twice those of -j.
READS_A_BATCH = 8
_BATCHES_A_THREAD = 3
_PATIENCE_SECONDS = 60
_CLOSE_SECONDS = 5
_CENSUS_SECONDS = 1

# A shortener is not for two threads at once, and they would share the GIL anyway.
_turn = threading.Lock()


class Order(NamedTuple):
    """What a worker needs to make the client's shortener, and to prove that it has."""

    job: Job
    settings: Settings
    model: str | None
    signature: str
    run: str  # so that a worker looks at the model folder afresh for each run


class Cluster:
    """Runs batches on the workers of a scheduler. Dask reruns those that a lost worker held."""

    def __init__(self, address: str, job: Job, shortener: "Shortener", model: str | None) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise ShortenError("--scheduler needs Dask: pip install 'shorten[dask]'") from None
        logging.disable()  # Dask logs a traceback for each failure that is reported here
        connect: Any = Client  # which is only partly typed
        folder = model and os.path.abspath(model)
        self._order = Order(
            job, shortener.settings, folder, shortener.signature, os.urandom(8).hex()
        )
        self._address = address
        self._threads = 0
        self._counted = float("-inf")
        self._last_staffed = time.monotonic()
        try:
            self._client = connect(address)
        except (OSError, ValueError) as error:
            raise ShortenError(f"cannot reach the scheduler {address}: {error}") from error
        self._executor = self._client.get_executor(pure=False)

    def start(self) -> None:
        """Refuses an unfit worker before any work. One that joins later is checked by its task."""
        try:
            answers = self._client.run(_check, self._order, on_error="return")
        except Exception as error:
            raise self._failure(error) from error
        for worker, answer in answers.items():
            if answer is not None:
                raise ShortenError(f"worker {worker} is refused: {answer}")

    def close(self) -> None:
        with suppress(Exception):  # a lost scheduler has been reported, or no longer matters
            self._client.close(timeout=_CLOSE_SECONDS)

    def submit(self, batch: Batch) -> Future[Output]:
        outcome: Future[Output] = Future()

        def settle(task: Future[Output]) -> None:
            try:
                outcome.set_result(task.result())
            except Exception as error:
                outcome.set_exception(self._failure(error))

        try:
            self._executor.submit(_Task(self._order, batch)).add_done_callback(settle)
        except Exception as error:
            raise self._failure(error) from error
        return outcome

    def window(self) -> int:
        now = time.monotonic()
        if now - self._counted > _CENSUS_SECONDS:
            try:
                threads = self._client.sync(
                    self._client.scheduler.ncores, callback_timeout=_PATIENCE_SECONDS
                )
            except Exception as error:
                raise self._failure(error) from error
            self._threads, self._counted = sum(threads.values()), now
            if self._threads:
                self._last_staffed = now
            elif now - self._last_staffed > _PATIENCE_SECONDS:
                raise ShortenError(
                    f"{self._address} has had no worker for {_PATIENCE_SECONDS} seconds"
                )
        # With no worker yet, one waiting task lets an adaptive cluster grow.
        return max(1, _BATCHES_A_THREAD * self._threads)

    def _failure(self, error: BaseException) -> ShortenError:
        if isinstance(error, ShortenError):
            return error
        return ShortenError(
            f"the cluster at {self._address} failed: {type(error).__name__}: {error}"
        )


class _Task:
    """A batch as a callable, so that Dask does not search its every line for task keys."""

    def __init__(self, order: Order, batch: Batch) -> None:
        self._order = order
        self._batch = batch

    def __call__(self) -> Output:
        from distributed import get_worker

        if refusal := _check(self._order):
            raise ShortenError(f"worker {get_worker().address} is refused: {refusal}")
        with _turn:
            return self._order.job.run(_shortener(self._order), self._batch)


def _check(order: Order) -> str | None:
    """Why this worker's output could differ from the client's, if it could."""
    try:
        signature = _shortener(order).signature
    except ShortenError as error:
        return str(error)
    if signature != order.signature:
        both = f"  worker: {signature}\n  client: {order.signature}"
        return f"it has another model, version or weights\n{both}"
    return None


@functools.lru_cache(maxsize=4)
def _shortener(order: Order) -> "Shortener":
    from shorten.shortener import Shortener

    return Shortener.from_settings(order.settings, os.environ.get("SHORTEN_MODEL") or order.model)
