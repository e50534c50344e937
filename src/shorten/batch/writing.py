"""Output files that appear whole or not at all."""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import BinaryIO

from shorten.batch.archives import compression_by_name
from shorten.errors import ShortenError

STDOUT = "-"
# These name a descriptor. Replacing the file behind it would undo the shell's `>>`.
_DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")
_GZIP_LEVEL = 6  # gzip's own default; xopen's is 1


@contextmanager
def open_output(path: str) -> Iterator[Callable[[bytes], None]]:
    """Gives a function that writes to `path`, compressing as its suffix says. "-" is stdout.

    A regular file is replaced only when the block succeeds. Pipes and devices are written directly.
    """
    compression = compression_by_name(path)
    with ExitStack() as stack:
        with _named_errors(path):
            file = stack.enter_context(_direct(path) if is_stream(path) else _atomic(path))
            if compression:
                file = stack.enter_context(_compressed(file, compression))

        def write(data: bytes) -> None:
            with _named_errors(path):
                file.write(data)
                # A slow producer's line must not wait here. Flushing an archive would make its
                # bytes depend on how the input happened to arrive.
                if not compression:
                    file.flush()

        yield write
        with _named_errors(path):
            stack.close()


def is_stream(path: str) -> bool:
    """Whether the path is stdout, a pipe or a device, not a file that can be replaced."""
    if path == STDOUT or os.path.abspath(path).startswith(_DESCRIPTORS):
        return True
    return os.path.exists(path) and not os.path.isfile(path)


@contextmanager
def _named_errors(path: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        name = "<stdout>" if path == STDOUT else path
        raise ShortenError(f"cannot write {name}: {error.strerror or error}") from error


@contextmanager
def _closing(file: BinaryIO) -> Iterator[BinaryIO]:
    """Closing flushes, and on a full disk its second failure would hide the first."""
    try:
        yield file
    except BaseException:
        with suppress(OSError, ValueError):
            file.close()
        raise
    file.close()


@contextmanager
def _direct(path: str) -> Iterator[BinaryIO]:
    target = 1 if path in (STDOUT, "/dev/stdout") else path
    with _closing(open(target, "wb" if target == 1 else "ab", closefd=target != 1)) as file:
        yield file


@contextmanager
def _atomic(path: str) -> Iterator[BinaryIO]:
    target = os.path.realpath(path)  # a symlink stays one
    folder, name = os.path.split(target)
    temporary = os.path.join(folder, f".{name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        # Not tempfile, whose files ignore the umask and are private for good.
        with _closing(open(temporary, "xb")) as file:
            _copy_permissions(target, file.fileno())
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise


def _copy_permissions(target: str, descriptor: int) -> None:
    try:
        existing = os.stat(target)
    except FileNotFoundError:
        return
    # As far as the user's rights and the file system allow.
    for owner, group in ((-1, existing.st_gid), (existing.st_uid, -1)):
        with suppress(OSError):
            os.fchown(descriptor, owner, group)
    with suppress(OSError):
        os.fchmod(descriptor, stat.S_IMODE(existing.st_mode))


@contextmanager
def _compressed(file: BinaryIO, format: str) -> Iterator[BinaryIO]:
    from xopen import xopen

    level = _GZIP_LEVEL if format == "gz" else None
    with _closing(xopen(file, "wb", level, threads=0, format=format)) as archive:
        # zstd makes no frame until it is written to, and an empty file is no archive.
        getattr(archive, "raw", archive).write(b"")
        yield archive
