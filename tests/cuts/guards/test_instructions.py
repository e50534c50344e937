import pytest

from tests.cuts.offers import can_lose


@pytest.mark.parametrize(
    ("part", "instruction", "report"),
    [
        (
            "火を止めてから",
            "火を止めてから、ふたを開けてください。",
            "母は火を止めてから、ふたを開けた。",
        ),
        ("縁が欠けた", "縁が欠けた皿は捨ててください。", "縁が欠けた皿は母が捨てた。"),
    ],
)
def test_an_instruction_keeps_what_a_report_may_lose(part, instruction, report):
    assert not can_lose(instruction, part, "ください")
    assert can_lose(report, part, "。")
