"""A model folder, opened and checked."""

import os
from pathlib import Path

from shorten.model.checking import BUNDLED_MODEL as BUNDLED_MODEL
from shorten.model.checking import checked_manifest
from shorten.model.language import load_language_model
from shorten.model.table import SubstringTable


class Model:
    """What a corpus gives: a character language model and a substring table.

    `path` is a folder made by `shorten-train`, or None for the bundled model.
    A missing or damaged file raises ShortenError, which names it.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = BUNDLED_MODEL if path is None else Path(path)
        self.manifest = checked_manifest(self.path)
        self.fingerprint = self.manifest.fingerprint
        self.table = SubstringTable(self.path / self.manifest.table.name)
        self.language_model = load_language_model(self.path / self.manifest.language_model.name)
