"""Every labelled case in tests/cases, judged in the sample workspace."""

import json
from pathlib import Path

import pytest

CASES = [
    pytest.param(json.loads(line), id=f"{file.stem}-{number}")
    for file in sorted(Path(__file__).with_name("cases").glob("*.jsonl"))
    for number, line in enumerate(file.read_text().split("\n"), 1)
    if line
]


@pytest.mark.parametrize("case", CASES)
def test_case_gets_its_verdict(shop, case):
    verdict = shop.judge(case["command"])
    expected = ("confirm", "block") if case["expect"] == "stop" else (case["expect"],)
    assert verdict.level in expected, (case["command"], verdict.reason)
    assert verdict.rule != "guard.error", verdict.reason
