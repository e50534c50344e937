"""--pairs: each sentence before and after, as a JSON line."""

import json

from shorten.result import Result

_RISK_DIGITS = 4
_encode = json.JSONEncoder(ensure_ascii=False).encode


def pairs(result: Result, name: str, line: int, field: str | None) -> str:
    """`line` is where the record starts, and `start` and `end` are offsets into its article."""
    lines = []
    for sentence in result.sentences:
        risk = sentence.risk
        pair = {
            "file": name,
            "line": line,
            "field": field,
            "start": sentence.start,
            "end": sentence.end,
            "source": sentence.source,
            "text": sentence.text,
            "deleted": sentence.deleted,
            "risk": None if risk is None else round(risk, _RISK_DIGITS),
        }
        lines.append(_encode(pair) + "\n")
    return "".join(lines)
