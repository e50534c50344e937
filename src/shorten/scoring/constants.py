"""The fitted factors of both methods' scores."""

import json
from functools import cache
from typing import Any, NamedTuple

from shorten.text.network import WEIGHTS_FOLDER

CONSTANTS_FILE = WEIGHTS_FOLDER / "constants.json"


class Factors(NamedTuple):
    """The default's. The first four weigh chances against that of a false or broken sentence."""

    false: float
    empty: float
    kept: float
    kept_alone: float
    bulk: float
    overshoot: float
    perplexity: float
    alpha: float


@cache
def bundled_constants() -> dict[str, Any]:
    """`classic` has each unit's `a`, `default` the `Factors`, and `worth` two scales."""
    constants: dict[str, Any] = json.loads(CONSTANTS_FILE.read_bytes())
    return constants


def save_constants(method: str, constants: dict[str, float]) -> None:
    CONSTANTS_FILE.write_text(
        json.dumps(bundled_constants() | {method: constants}, indent=2) + "\n"
    )
    bundled_constants.cache_clear()
