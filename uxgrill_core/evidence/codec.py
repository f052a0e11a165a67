"""A bundle to and from plain JSON values."""

import functools
import math
import re
from collections.abc import Callable, Mapping
from typing import Any

import attrs
from cattrs import BaseValidationError, Converter, transform_error
from cattrs.gen import make_dict_structure_fn, override

from uxgrill_core.evidence.records.base import Record
from uxgrill_core.evidence.records.bundle import BUNDLE_VERSION, Bundle
from uxgrill_core.schema.codec import RecordError

_IRREGULAR_KEYS = {"passes_aa": "passesAA", "step": "pass"}
_ONLY_WHEN_SET = frozenset({"root", "navigationError"})
_BOOKKEEPING = attrs.fields_dict(Record)
_SHOWN_ERRORS = 3

_Fields = dict[str, "attrs.Attribute[Any]"]
_KEYED: dict[type, _Fields] = {}


def json_key(name: str) -> str:
    return _IRREGULAR_KEYS.get(name) or re.sub(r"_(.)", lambda found: found[1].upper(), name)


def keyed_fields(kind: type) -> _Fields:
    """A record's fields by their keys in JSON."""
    if kind not in _KEYED:
        _KEYED[kind] = {json_key(f.name): f for f in attrs.fields(kind) if f.name not in _BOOKKEEPING}
    return _KEYED[kind]


def bundle_to_json(value: Any) -> Any:
    """A bundle, or any part of one, as dictionaries, lists, text and numbers."""
    if isinstance(value, Record):
        known = {key: getattr(value, field.name) for key, field in keyed_fields(type(value)).items()}
        kept = {key: item for key, item in known.items() if not _stays_out(value, key, item)}
        return bundle_to_json(kept) | value.extra
    if isinstance(value, dict):
        return {key: bundle_to_json(item) for key, item in value.items()}
    return [*map(bundle_to_json, value)] if isinstance(value, tuple) else value


def _stays_out(record: Record, key: str, value: Any) -> bool:
    if key not in record.absent:
        return key in _ONLY_WHEN_SET and value is None and not record.absent
    default: Any = keyed_fields(type(record))[key].default
    return bool(value == (default.factory() if hasattr(default, "factory") else default))


def bundle_from_json(data: Any) -> Bundle:
    """Raises `RecordError`, which gives the path of each value at fault."""
    version = data.get("schemaVersion") if isinstance(data, dict) else None
    if isinstance(version, int) and version > BUNDLE_VERSION:
        raise RecordError(f"it has format version {version}, newer than this uxgrill's; upgrade uxgrill")
    try:
        return _converter().structure(data, Bundle)
    except (BaseValidationError, ValueError) as error:
        faults = [fault.rpartition(" @ ") for fault in transform_error(error, format_exception=_cause)]
        told = (
            re.sub(r"(?<=\.)\w+", lambda name: json_key(name[0]), path) + f" {cause}"
            for cause, _, path in faults
        )
        raise RecordError("; ".join([*told][:_SHOWN_ERRORS])) from error


def _cause(error: BaseException, kind: type | None) -> str:
    if isinstance(error, KeyError):
        return "is missing"
    return str(error) if isinstance(error, ValueError) else "has the wrong type"


@functools.cache
def _converter() -> Converter:
    converter = Converter()
    converter.register_structure_hook(str, _only("text", lambda value: isinstance(value, str)))
    converter.register_structure_hook(bool, _only("true or false", lambda value: isinstance(value, bool)))
    converter.register_structure_hook(float, _only("a number", _is_number))
    whole = _only("a whole number", lambda value: _is_number(value) and value == int(value))
    converter.register_structure_hook(int, lambda value, kind: int(whole(value, kind)))
    is_object = _only("an object", lambda value: isinstance(value, dict))
    is_list = _only("a list", lambda value: isinstance(value, list))

    def reader_of_record(kind: type[Record]) -> Callable[[Any, type], Record]:
        keys = keyed_fields(kind)
        names: dict[str, Any] = {field.name: override(rename=key) for key, field in keys.items()}
        names |= dict.fromkeys(_BOOKKEEPING, override(omit=True))
        read = make_dict_structure_fn(kind, converter, **names)
        return lambda data, _: attrs.evolve(
            read(is_object(data, kind), kind),
            extra={key: value for key, value in data.items() if key not in keys},
            absent=frozenset(keys.keys() - data.keys()),
        )

    # Left alone, cattrs would read an empty object or text as an empty list, and so as "nothing found".
    def read_list(data: Any, kind: Any) -> tuple[Any, ...]:
        return tuple(converter.structure(is_list(data, kind), list[kind.__args__[0]]))

    def read_dict(data: Any, kind: Any) -> dict[str, Any]:
        return dict(converter.structure(is_object(data, kind), Mapping[str, kind.__args__[1]]))  # type: ignore[type-abstract]

    converter.register_structure_hook_func(lambda kind: getattr(kind, "__origin__", None) is dict, read_dict)
    converter.register_structure_hook_factory(attrs.has, reader_of_record)
    converter.register_structure_hook_func(lambda kind: getattr(kind, "__origin__", None) is tuple, read_list)
    return converter


def _is_number(value: Any) -> bool:
    """JavaScript writes no larger whole numbers, and far larger ones overflow a float."""
    return type(value) in (int, float) and abs(value) <= 2**53 and math.isfinite(value)


def _only(wanted: str, test: Callable[[Any], bool]) -> Callable[[Any, type], Any]:
    def check(value: Any, _: type) -> Any:
        if not test(value):
            raise ValueError(f"must be {wanted}")
        return value

    return check
