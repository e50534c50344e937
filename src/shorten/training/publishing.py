"""Putting a new model in place, so that a folder holds a whole model at every moment.

Data files are named after their content and go in beside the old ones. One rename of the
manifest then switches models. Nothing but a model's own files is ever removed.
"""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from shorten.errors import ShortenError
from shorten.model.manifest import (
    DATA_FILE_NAME,
    FORMAT,
    MANIFEST_NAME,
    DataFile,
    Manifest,
    content_digest,
)

_STAGING_PREFIX = ".shorten-train-"


@contextmanager
def staging_folder(output: Path) -> Iterator[Path]:
    """A scratch folder inside `output`, which must be new, empty or a model."""
    is_new = not output.exists()
    if not is_new:
        _require_replaceable(output)
    output.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(prefix=_STAGING_PREFIX, dir=output) as name:
            yield Path(name)
    finally:
        if is_new:
            with suppress(OSError):  # It is not empty once a model is in it.
                output.rmdir()


def name_by_content(path: Path) -> DataFile:
    """Rename a finished file, such as table.bin to table-0123456789ab.bin."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())
    target = path.rename(path.with_stem(f"{path.stem}-{content_digest(path)}"))
    return DataFile(target.name, target.stat().st_size)


def write_manifest(staging: Path, manifest: Manifest) -> None:
    with (staging / MANIFEST_NAME).open("wb") as file:
        file.write(manifest.to_json().encode())
        file.flush()
        os.fsync(file.fileno())


def publish(staging: Path, manifest: Manifest, output: Path) -> None:
    names = [manifest.table.name, manifest.language_model.name]
    old_files = [path for path in output.iterdir() if DATA_FILE_NAME.fullmatch(path.name)]
    for name in [*names, MANIFEST_NAME]:
        (staging / name).replace(output / name)
    for path in old_files:
        if path.name not in names:
            path.unlink(missing_ok=True)


def _require_replaceable(output: Path) -> None:
    if not output.is_dir():
        raise ShortenError(f"{output}: not a folder; a model is a folder of several files")
    if _has_model_manifest(output):
        return
    names = {path.name for path in output.iterdir() if not path.name.startswith(_STAGING_PREFIX)}
    data_names = set(filter(DATA_FILE_NAME.fullmatch, names))
    # A manifest that cannot be read is a model's only if model files lie beside it.
    if strangers := names - data_names - ({MANIFEST_NAME} if data_names else set()):
        raise ShortenError(
            f"{output}: this folder is not a model, and holds {min(strangers)}; "
            "choose a new or empty folder"
        )


def _has_model_manifest(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / MANIFEST_NAME).read_bytes())["format"] == FORMAT)
    except (OSError, ValueError, KeyError, TypeError):
        return False
