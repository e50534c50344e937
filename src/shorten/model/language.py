"""Opening a KenLM model, silently and without reading a binary one into memory."""

import os
import re
from pathlib import Path

import kenlm

from shorten.errors import ShortenError

_MOST_CAUSE_CHARS = 400  # KenLM quotes a bad line whole


def load_language_model(path: Path) -> kenlm.Model:
    config = kenlm.Config()
    # A shared, read-only mapping: pages load on demand, once for all processes.
    config.load_method = kenlm.LoadMethod.LAZY
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    try:
        return kenlm.Model(os.fsencode(path), config)
    except (OSError, ValueError, MemoryError) as error:
        raise ShortenError(f"{path}: KenLM cannot read it: {_cause(error)}") from None


def _cause(error: Exception) -> str:
    """KenLM's own words on one line, without the C++ signature that they open with."""
    if isinstance(error, UnicodeDecodeError):
        # The binding could not decode KenLM's message, which quotes the file.
        message = error.object.decode(errors="backslashreplace")
    else:
        message = str(error.__cause__ or error)
    words = re.sub(r"\A.* threw .*\n", "", message).split()
    return " ".join(words)[:_MOST_CAUSE_CHARS] or type(error).__name__
