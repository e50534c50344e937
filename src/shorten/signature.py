"""A digest of the package's own data, which decides the output along with the model."""

from functools import cache
from hashlib import sha256
from pathlib import Path

_DATA = Path(__file__).parent / "data"


@cache
def data_digest() -> str:
    """It covers the weights, the factors and the word lists."""
    digest = sha256()
    for path in sorted([*_DATA.glob("weights/*"), _DATA / "words.txt", *_DATA.glob("*.tsv")]):
        digest.update(sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]
