"""Opening a KenLM model, silently and without reading a binary one into memory."""

import os
from pathlib import Path

import kenlm

from shorten.errors import ShortenError


def load_language_model(path: Path) -> kenlm.Model:
    config = kenlm.Config()
    # A shared, read-only mapping: pages load on demand, once for all processes.
    config.load_method = kenlm.LoadMethod.LAZY
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    try:
        return kenlm.Model(os.fsencode(path), config)
    except (OSError, ValueError, MemoryError) as error:
        # KenLM's message opens with a line of C++ signatures. Its last line has the cause.
        lines = str(error.__cause__ or error).strip().splitlines() or [type(error).__name__]
        raise ShortenError(f"{path}: KenLM cannot read it: {lines[-1][:300]}") from None
