"""Generates JSON Schemas from the record classes. Extra keys are allowed, since later releases add some."""

import enum
import inspect
import json
import types
import typing
from typing import Any

import attrs

from uxgrill_core.evidence import Bundle
from uxgrill_core.evidence.codec import keyed_fields
from uxgrill_core.evidence.records import Record
from uxgrill_core.schema import Finding, RunRecord
from uxgrill_core.schema.observations import STORED_HEADER_KEYS
from uxgrill_core.schema.verdict import Verdict

_Schema = dict[str, Any]

_RECORDS: dict[str, type] = {"bundle": Bundle, "finding": Finding, "run": RunRecord, "verdict": Verdict}
_PLAIN = {str: "string", int: "integer", float: "number", bool: "boolean", type(None): "null"}
_RENAMED = {(Finding, "check_id"): "checkId", (RunRecord, "failed_steps"): "failedSteps"}


def generate_schema(name: str) -> str:
    definitions: dict[type, _Schema] = {}
    top = _object_schema(_RECORDS[name], definitions)
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": f"uxgrill {name}", **top}
    if definitions:
        schema["$defs"] = dict(sorted((kind.__name__, found) for kind, found in definitions.items()))
    return json.dumps(schema, indent=1) + "\n"


def _fields_by_key(kind: Any) -> "dict[str, attrs.Attribute[Any]]":
    """A record class's fields, by the keys that they have in JSON."""
    attrs.resolve_types(kind)
    if Record in kind.__mro__:
        return keyed_fields(kind)
    fields = {_RENAMED.get((kind, field.name), field.name): field for field in attrs.fields(kind)}
    # In run.json the header's fields stand beside the others.
    return _fields_by_key(fields.pop("header").type) | fields if kind is RunRecord else fields


def _object_schema(kind: type, definitions: dict[type, _Schema]) -> _Schema:
    fields, doc = _fields_by_key(kind), kind.__dict__.get("__doc__")
    stored = STORED_HEADER_KEYS if kind is RunRecord else ()
    return {
        **({"description": " ".join(inspect.cleandoc(doc).split())} if doc else {}),
        "type": "object",
        "required": [key for key, field in fields.items() if field.default is attrs.NOTHING or key in stored],
        "properties": {key: _type_schema(field.type, definitions) for key, field in fields.items()},
    }


def _type_schema(kind: Any, definitions: dict[type, _Schema]) -> _Schema:
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if kind is Any:
        return {}
    if kind in _PLAIN:
        return {"type": _PLAIN[kind]}
    if origin in (types.UnionType, typing.Union):
        if all(part in _PLAIN for part in parts):
            return {"type": [_PLAIN[part] for part in parts]}
        return {"anyOf": [_type_schema(part, definitions) for part in parts]}
    if origin is dict:
        return {"type": "object", "additionalProperties": _type_schema(parts[1], definitions)}
    if origin is tuple and parts[-1] is not ...:
        return {"type": "array", "prefixItems": [_type_schema(part, definitions) for part in parts]}
    if origin in (tuple, list, frozenset):
        return {"type": "array", "items": _type_schema(parts[0], definitions)}
    if issubclass(kind, enum.Enum):
        return {"enum": [member.value for member in kind]}
    return _reference(kind, definitions)


def _reference(kind: type, definitions: dict[type, _Schema]) -> _Schema:
    """A `$ref` to a record class, whose schema is added to `definitions` on first use."""
    if kind not in definitions:
        if any(other.__name__ == kind.__name__ for other in definitions):
            raise TypeError(f"two records are named {kind.__name__}")
        definitions[kind] = {}  # a record may hold its own kind
        definitions[kind] = _object_schema(kind, definitions)
    return {"$ref": f"#/$defs/{kind.__name__}"}
