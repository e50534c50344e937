"""Worker processes on this machine.

ProcessPoolExecutor will not do: its workers share one pipe, so one that is killed while it
answers hangs the rest, and they outlive a killed parent. Here each has a pipe of its own.
"""

import errno
import gc
import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Generic, TypeVar

from shorten.errors import ShortenError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

# Enough that the others keep working while one has a slow batch.
_BATCHES_A_WORKER = 4
_STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers(Generic[Item, Outcome]):
    """Runs `work` in forked processes, which share every page of a model loaded beforehand."""

    def __init__(self, work: Callable[[Item], Outcome], count: int) -> None:
        self._work = work
        self._count = count
        self._processes: list[BaseProcess] = []
        self._idle: SimpleQueue[tuple[BaseProcess, Connection]] = SimpleQueue()
        self._threads = ThreadPoolExecutor(count)

    def start(self) -> None:
        gc.freeze()  # or each worker's collector would touch, and so copy, the shared objects
        context = multiprocessing.get_context("fork")
        ours: list[Connection] = []
        # Held back until each worker has its own handlers.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
        try:
            for _ in range(self._count):
                near, far = context.Pipe()
                ours.append(near)
                process = context.Process(target=_serve, args=(self._work, far, ours))
                process.start()
                far.close()
                self._processes.append(process)
                self._idle.put((process, near))
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def close(self) -> None:
        for process in self._processes:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            process.join()

    def submit(self, item: Item) -> Future[Outcome]:
        return self._threads.submit(self._ask, item)

    def window(self) -> int:
        for process in self._processes:
            if process.exitcode is not None:
                raise _lost(process)
        return _BATCHES_A_WORKER * self._count

    def _ask(self, item: Item) -> Outcome:
        process, connection = worker = self._idle.get()
        try:
            connection.send(item)
            outcome: Outcome = connection.recv()
        except (EOFError, OSError):
            process.join(1)
            raise _lost(process) from None
        finally:
            self._idle.put(worker)
        return outcome


def _lost(process: BaseProcess) -> ShortenError:
    code = process.exitcode
    cause = f"was killed by signal {-code}" if code and code < 0 else "stopped"
    if code == errno.ENOMEM:
        cause = "ran out of memory"
    return ShortenError(f"worker process {process.pid} {cause}, so the run is incomplete")


def _serve(
    work: Callable[[Item], Outcome], connection: Connection, inherited: list[Connection]
) -> None:
    # Ctrl-C and a hang-up reach the whole process group, and the parent deals with them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
    for parents_end in inherited:
        parents_end.close()  # so that the parent's death ends this loop
    while True:
        try:
            connection.send(work(connection.recv()))
        except (EOFError, ConnectionError):
            return
        except MemoryError:
            os._exit(errno.ENOMEM)  # an answer would need memory too
