"""manifest.json: which files make up a model, and how it was trained."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from shorten.errors import ShortenError

MANIFEST_NAME = "manifest.json"
FORMAT = "shorten-model"
FORMAT_VERSION = 2
DIGEST_CHARS = 12
# Named after their content, so that a new model's files never overwrite those in use.
DATA_FILE_NAME = re.compile(r"(?:language|table)-([0-9a-f]{12})\.(?:arpa|bin)")
_BLOCK_BYTES = 1 << 21
_REMEDY = "copy the model again, or rebuild it with shorten-train"


def content_digest(path: Path) -> str:
    """What a data file's name carries: the start of its SHA-256."""
    digest = hashlib.sha256()
    # In few blocks, since a thread waits for the GIL after each. A mapping would count as memory.
    block = memoryview(bytearray(_BLOCK_BYTES))
    with path.open("rb", buffering=0) as file:
        while size := file.readinto(block):
            digest.update(block[:size])
    return digest.hexdigest()[:DIGEST_CHARS]


class DataFile(NamedTuple):
    name: str
    size: int

    @property
    def digest(self) -> str:
        return self.name.partition("-")[2][:DIGEST_CHARS]

    def verified_path(self, folder: Path) -> Path:
        path = folder / self.name
        try:
            size, digest = path.stat().st_size, content_digest(path)
        except OSError as error:
            raise ShortenError(f"{path}: {error.strerror}; {_REMEDY}") from None
        if size != self.size:
            raise ShortenError(
                f"{path}: truncated or changed: it has {size} bytes, "
                f"and {MANIFEST_NAME} says {self.size}; {_REMEDY}"
            )
        if digest != self.digest:
            raise ShortenError(f"{path}: damaged: its SHA-256 does not match its name; {_REMEDY}")
        return path


class Manifest(NamedTuple):
    language_model: DataFile
    table: DataFile
    settings: dict[str, Any]
    corpus: dict[str, Any]

    @property
    def fingerprint(self) -> str:
        """Half of each file's content digest."""
        files = (self.language_model, self.table)
        return "".join(file.digest[: DIGEST_CHARS // 2] for file in files)

    def to_json(self) -> str:
        fields = {
            "format": FORMAT,
            "format_version": FORMAT_VERSION,
            "language_model": self.language_model._asdict(),
            "table": self.table._asdict(),
            "settings": self.settings,
            "corpus": self.corpus,
        }
        return json.dumps(fields, indent=2) + "\n"


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST_NAME
    try:
        fields = json.loads(path.read_bytes())
        if fields["format"] != FORMAT:
            raise ValueError(f"its format is not {FORMAT}")
        version = fields["format_version"]
        if version > FORMAT_VERSION:
            raise ShortenError(
                f"{path}: the model has format version {version}, and this release reads "
                f"up to version {FORMAT_VERSION}; upgrade shorten"
            )
        if version not in range(1, FORMAT_VERSION + 1):
            raise ValueError(f"there is no format version {version}")
        return Manifest(
            _data_file(fields["language_model"]),
            _data_file(fields["table"]),
            fields["settings"],
            fields["corpus"],
        )
    except OSError as error:
        raise ShortenError(
            f"{path}: {error.strerror}; a model is a folder that shorten-train made"
        ) from None
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise ShortenError(f"{path}: not a valid model manifest ({cause}); {_REMEDY}") from None


def _data_file(fields: dict[str, Any]) -> DataFile:
    if not DATA_FILE_NAME.fullmatch(fields["name"]):
        raise ValueError(f"{fields['name']!r} is not the name of a model file")
    return DataFile(fields["name"], fields["size"])
