"""The JSON Schemas of what uxgrill stores. `scripts/update-schemas` makes them from the records."""

from importlib.resources import files

from uxgrill.errors import InputError

__all__ = ["NAMES", "schema_text"]

NAMES = ("bundle", "finding", "run", "verdict")


def schema_text(name: str) -> str:
    if name not in NAMES:
        raise InputError(f"there is no schema named {name}; there are {', '.join(NAMES)}")
    return (files(__name__) / f"{name}.schema.json").read_text(encoding="utf-8")
