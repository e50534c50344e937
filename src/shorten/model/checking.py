"""Checking a model's files on another core, while the rest of the package is still loading."""

import threading
from contextlib import suppress
from pathlib import Path

from shorten.errors import ShortenError
from shorten.model.manifest import Manifest, read_manifest

BUNDLED_MODEL = Path(__file__).parent.parent / "data" / "model"
_started: dict[Path, "_Check"] = {}


class _Check(threading.Thread):
    def __init__(self, folder: Path) -> None:
        super().__init__(daemon=True)
        self._folder = folder
        self.manifest: Manifest | None = None

    def run(self) -> None:
        with suppress(ShortenError, MemoryError):  # `checked_manifest` meets it again, and raises
            self.manifest = _check(self._folder)


def start_checking(folder: Path) -> None:
    """The next `checked_manifest` of this folder has only to wait for the result."""
    if folder in _started:
        return
    check = _Check(folder)
    with suppress(RuntimeError):  # no room for a thread
        check.start()
        _started[folder] = check


def checked_manifest(folder: Path) -> Manifest:
    """A missing or damaged file raises ShortenError."""
    check = _started.pop(folder, None)
    if check is not None:
        check.join()
    return (check and check.manifest) or _check(folder)


def _check(folder: Path) -> Manifest:
    manifest = read_manifest(folder)
    manifest.table.verified_path(folder)
    manifest.language_model.verified_path(folder)
    return manifest
