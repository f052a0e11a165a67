import json
from pathlib import Path

import pytest

from uxgrill.cli.output import print_json
from uxgrill.support.json_reader import parse_json
from uxgrill_core.schema import Finding, Severity, to_json


@pytest.mark.parametrize("value", ["plain", "Größe 😀", "half \ud83d", "\x1b[31m\x9b", 10**30, 0.1])
def test_findings_are_printed_as_ascii_and_read_back_whole(value, capsys):
    finding = Finding("/", "check", "/|desktop|a", Severity.HIGH, False, "0" * 16, "Fault", {"value": value})
    print_json({"new": [finding] * 501, "fixed": ()})
    printed = capsys.readouterr().out
    assert printed.isascii()
    assert printed.rstrip("\n").isprintable()
    expected = {"new": [to_json(finding)] * 501, "fixed": []}
    assert json.loads(printed) == parse_json(printed, Path("printed")) == expected
