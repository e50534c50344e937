"""How every command ends: a message and an exit status, never a traceback."""

import functools
import io
import os
import signal
import sys
from collections.abc import Callable
from types import FrameType
from typing import NoReturn, ParamSpec

import click

from shorten.errors import ShortenError

Parameters = ParamSpec("Parameters")

_OUT_OF_MEMORY = "out of memory; each article is held whole, so use smaller ones or fewer workers"
_NO_DICTIONARY = "cannot open MeCab's dictionary: out of memory, or unidic-lite needs reinstalling"


def with_exit_codes(command: Callable[Parameters, None]) -> Callable[Parameters, None]:
    """Decorates a command's function, below all of click's decorators.

    ShortenError, OSError and MemoryError exit 1. Ctrl-C, SIGTERM, SIGHUP and a closed pipe exit
    quietly with 128 plus the signal's number, after `finally` blocks have run.
    """

    @functools.wraps(command)
    def run(*args: Parameters.args, **kwargs: Parameters.kwargs) -> None:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) == signal.SIG_DFL:  # nohup's choice stands
                signal.signal(number, _exit_on_signal)
        try:
            command(*args, **kwargs)
            if sys.stdout:
                sys.stdout.flush()
        except KeyboardInterrupt:
            sys.exit(128 + signal.SIGINT)
        except BrokenPipeError:
            # Python flushes stdout once more as it exits, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            sys.exit(128 + signal.SIGPIPE)
        except ShortenError as error:
            raise click.ClickException(str(error)) from error
        except MemoryError as error:
            error.__traceback__ = None  # its frames hold the memory that the message needs
            raise click.ClickException(_OUT_OF_MEMORY) from None
        except RuntimeError as error:
            # MeCab reports a dictionary that it has no room to map as a missing file.
            if "Failed initializing MeCab" not in str(error):
                raise
            raise click.ClickException(_NO_DICTIONARY) from None
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from error

    return run


def _exit_on_signal(number: int, frame: FrameType | None) -> NoReturn:
    sys.exit(128 + number)
