import ast
from collections import Counter

from tests.support.paths import ROOT


def test_no_public_class_name_is_defined_twice():
    files = [
        file for package in ("uxgrill", "uxgrill_core", "adapters") for file in (ROOT / package).rglob("*.py")
    ]
    statements = (statement for file in files for statement in ast.parse(file.read_bytes()).body)
    names = Counter(statement.name for statement in statements if isinstance(statement, ast.ClassDef))
    assert names["Finding"] == 1
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []
