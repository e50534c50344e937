"""Which inputs go to which output. Everything that can be refused is refused here, before work."""

import os
import stat
from collections.abc import Sequence
from typing import NamedTuple

from shorten.batch.archives import compression_by_name
from shorten.batch.lines import STDIN, display_name
from shorten.batch.writing import STDOUT, is_stream


class BadPlan(Exception):
    """The inputs and outputs do not go together."""


class Target(NamedTuple):
    output: str
    inputs: Sequence[str]


def plan_one_output(inputs: Sequence[str], output: str) -> list[Target]:
    if not output or output.endswith(os.sep):
        raise BadPlan(f"-o needs a file's name, not {output!r}; for a folder use --out-dir")
    if is_stream(output) and (written := _identity(1 if output == STDOUT else output)):
        for path in inputs:
            if _identity(0 if path == STDIN else path) == written:
                raise BadPlan(f"{display_name(path)} is also the output; use -o to replace a file")
    return [Target(output, inputs)]


def plan_folder(
    inputs: Sequence[str], folder: str, skip_existing: bool, suffix: str = ""
) -> list[Target]:
    """One output in `folder` for each input, under the input's own name and any further suffix."""
    if STDIN in inputs:
        raise BadPlan("--out-dir needs input files, since stdin has no name")
    originals = {os.path.realpath(path): path for path in inputs}
    sources: dict[str, str] = {}
    for path in inputs:
        output = os.path.join(folder, _suffixed(os.path.basename(path), suffix))
        if output in sources:
            raise BadPlan(f"{sources[output]} and {path} would both be written to {output}")
        if original := originals.get(os.path.realpath(output)):
            raise BadPlan(f"--out-dir would overwrite the input {original}; name another folder")
        if os.path.isdir(output):
            raise BadPlan(f"{path} would be written to {output}, which is a folder")
        sources[output] = path
    return [
        Target(output, [path])
        for output, path in sources.items()
        if not (skip_existing and _is_up_to_date(output, path))
    ]


def _suffixed(name: str, suffix: str) -> str:
    """An archive's suffix stays last, and none is doubled."""
    stem, archive = os.path.splitext(name) if compression_by_name(name) else (name, "")
    return name if stem.lower().endswith(suffix) else stem + suffix + archive


def _is_up_to_date(output: str, path: str) -> bool:
    """By make's rule. A pipe's time says nothing about what will come through it."""
    if not (os.path.isfile(output) and os.path.isfile(path)):
        return False
    return os.stat(output).st_mtime_ns >= os.stat(path).st_mtime_ns


def stored_bytes(targets: Sequence[Target]) -> int | None:
    """The inputs' total size, or None when one is a pipe."""
    files = [os.stat(0 if path == STDIN else path) for each in targets for path in each.inputs]
    if all(stat.S_ISREG(file.st_mode) for file in files):
        return sum(file.st_size for file in files)
    return None


def _identity(path: str | int) -> tuple[int, int] | None:
    """The same for two names of one regular file; None for anything else."""
    try:
        file = os.stat(path)
    except OSError:
        return None
    return (file.st_dev, file.st_ino) if stat.S_ISREG(file.st_mode) else None
