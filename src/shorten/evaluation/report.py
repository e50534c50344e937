"""An evaluation's results, as a table or as JSON."""

import json
from typing import NamedTuple

from shorten.evaluation.curves import Point
from shorten.evaluation.experiment import Row
from shorten.evaluation.measures import CONFIDENCE, RESAMPLES, Estimate

_HEADER = ["method", "unit", "precision", "recall", "F", "kept length", "over budget"]
_TEXT_COLUMNS = 2


class Report(NamedTuple):
    signature: str
    sentences: int
    gold_length: float
    rows: list[Row]
    ablation: list[Row]
    curves: dict[str, list[Point]]

    def as_text(self) -> str:
        """Markdown tables that also line up in a terminal."""
        parts = [_table([_HEADER, *map(_cells, self.rows)])]
        if self.ablation:
            parts.append(_table([[*_HEADER, "change in F"], *map(_cells, self.ablation)]))
        parts.append(
            f"Sentences: {self.sentences:,}. Kept length of the gold: {self.gold_length:.3f}.\n"
            f"In brackets: {CONFIDENCE}% intervals from {RESAMPLES:,} bootstrap resamples.\n"
            f"Signature: {self.signature}"
        )
        return "\n\n".join(parts)

    def as_json(self) -> str:
        report: dict[str, object] = {
            "signature": self.signature,
            "sentences": self.sentences,
            "gold_length": self.gold_length,
            "bootstrap": {"resamples": RESAMPLES, "confidence": CONFIDENCE},
            "methods": [_fields(row) for row in self.rows],
        }
        if self.ablation:
            report["ablation"] = [_fields(row) for row in self.ablation]
        if self.curves:
            report["curves"] = {
                name: [point._asdict() for point in points] for name, points in self.curves.items()
            }
        return json.dumps(report, indent=2)


def _fields(row: Row) -> dict[str, object]:
    estimates = row.scores._asdict() | ({"f_change": row.f_change} if row.f_change else {})
    return {
        "method": row.method.name,
        "unit": row.method.settings.unit,
        **{name: estimate._asdict() for name, estimate in estimates.items()},
        "over_budget": row.over_budget,
    }


def _cells(row: Row) -> list[str]:
    precision, recall, f, kept_length = row.scores
    return [
        row.method.name,
        row.method.settings.unit,
        *(_with_interval(estimate, ".1f") for estimate in (precision, recall, f)),
        f"{kept_length.value:.3f}",
        f"{row.over_budget:.1f}%",
        *([_with_interval(row.f_change, "+.1f")] if row.f_change else []),
    ]


def _with_interval(estimate: Estimate, form: str) -> str:
    return f"{estimate.value:{form}} [{estimate.low:{form}}, {estimate.high:{form}}]"


def _table(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rule = ["-" * (w - 1) + ("-" if i < _TEXT_COLUMNS else ":") for i, w in enumerate(widths)]
    lines = []
    for row in (rows[0], rule, *rows[1:]):
        cells = [
            cell.ljust(width) if index < _TEXT_COLUMNS else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        ]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)
