"""The ordered, bounded map that -j and --scheduler share."""

import threading
from collections.abc import Generator, Iterable
from concurrent.futures import Future, wait
from queue import Empty, SimpleQueue
from typing import Protocol, TypeVar

Item = TypeVar("Item", contravariant=True)
Outcome = TypeVar("Outcome")

_POLL_SECONDS = 0.5


class Executor(Protocol[Item, Outcome]):
    def submit(self, item: Item) -> Future[Outcome]: ...

    def window(self) -> int:
        """How many items may be under way. Called at least twice a second while the map waits,
        so it is also the place to raise ShortenError for lost workers."""


def ordered_map(
    executor: Executor[Item, Outcome], items: Iterable[Item]
) -> Generator[Outcome, None, None]:
    """Outcomes in the items' order, each as soon as it is ready.

    A thread takes the items, so that waiting for a slow producer holds up no finished outcome.
    An error in `items` is raised in its turn.
    """
    futures: SimpleQueue[Future[Outcome] | BaseException | None] = SimpleQueue()
    room = threading.Semaphore(0)
    stopped = threading.Event()

    def feed() -> None:
        try:
            for item in items:
                room.acquire()
                if stopped.is_set():
                    return
                futures.put(executor.submit(item))
            futures.put(None)
        except BaseException as error:
            futures.put(error)

    # A daemon, because a read from a silent pipe cannot be interrupted.
    threading.Thread(target=feed, daemon=True).start()
    granted = 0
    future = None
    try:
        while True:
            if (spare := executor.window() - granted) > 0:
                room.release(spare)
                granted += spare
            if future is None:
                try:
                    entry = futures.get(timeout=_POLL_SECONDS)
                except Empty:
                    continue
                if entry is None:
                    return
                if isinstance(entry, BaseException):
                    raise entry
                future = entry
            if wait([future], _POLL_SECONDS).done:
                yield future.result()
                future = None
                granted -= 1
    finally:
        stopped.set()
        room.release()
