"""Converts a bundle to and from plain JSON values."""

import functools
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import attrs
from cattrs import BaseValidationError, Converter, transform_error
from cattrs.gen import make_dict_structure_fn, override

from uxgrill_core.evidence.records import Record
from uxgrill_core.evidence.records.bundle import BUNDLE_VERSION, Bundle
from uxgrill_core.schema.codec import RecordError

R = TypeVar("R", bound=Record)

_IRREGULAR_KEYS = {"passes_aa": "passesAA", "step": "pass"}
_ONLY_WHEN_SET = frozenset({"root", "navigationError"})
_BOOKKEEPING = attrs.fields_dict(Record)
_MAX_ERRORS = 3
_KEYED: dict[type, dict[str, "attrs.Attribute[Any]"]] = {}


def json_key(name: str) -> str:
    """Return the camel-case JSON key for a field's name."""
    return _IRREGULAR_KEYS.get(name) or re.sub(r"_(.)", lambda found: found[1].upper(), name)


def keyed_fields(kind: type) -> dict[str, "attrs.Attribute[Any]"]:
    """Return a record class's fields by their JSON keys."""
    if kind not in _KEYED:
        _KEYED[kind] = {json_key(f.name): f for f in attrs.fields(kind) if f.name not in _BOOKKEEPING}
    return _KEYED[kind]


def replace_at(record: R, path: str, value: object) -> R:
    """Return a copy of a record with the value at a dotted path of JSON keys replaced."""
    key, _, rest = path.partition(".")
    name = keyed_fields(type(record))[key].name
    change: dict[str, Any] = {name: replace_at(getattr(record, name), rest, value) if rest else value}
    return attrs.evolve(record, **change)


def bundle_to_json(value: Any) -> Any:
    """Convert a bundle, or any part of one, to plain JSON values. Unknown keys are written back as read."""
    if isinstance(value, Record):
        known = {key: getattr(value, field.name) for key, field in keyed_fields(type(value)).items()}
        kept = {key: item for key, item in known.items() if not _is_omitted(value, key, item)}
        return bundle_to_json(kept) | value.extra
    if isinstance(value, dict):
        return {key: bundle_to_json(item) for key, item in value.items()}
    return [*map(bundle_to_json, value)] if isinstance(value, tuple) else value


def _is_omitted(record: Record, key: str, value: Any) -> bool:
    """Whether a field is left out of the JSON: it was absent when read and is unchanged, or is unset."""
    if key not in record.absent:
        return key in _ONLY_WHEN_SET and value is None and not record.absent
    default: Any = keyed_fields(type(record))[key].default
    return bool(value == (default.factory() if hasattr(default, "factory") else default))


def bundle_from_json(data: Any) -> Bundle:
    """Read a bundle from plain JSON values. Raises `RecordError` with the paths of the invalid values."""
    version = data.get("schemaVersion") if isinstance(data, dict) else None
    if isinstance(version, int) and version > BUNDLE_VERSION:
        raise RecordError(f"it has format version {version}, newer than this uxgrill's; upgrade uxgrill")
    try:
        return _converter().structure(data, Bundle)
    except (BaseValidationError, ValueError) as error:
        faults = [fault.rpartition(" @ ") for fault in transform_error(error, format_exception=_problem)]
        messages = (
            re.sub(r"(?<=\.)\w+", lambda name: json_key(name[0]), path) + f" {cause}"
            for cause, _, path in faults
        )
        raise RecordError("; ".join([*messages][:_MAX_ERRORS])) from error


def _problem(error: BaseException, kind: type | None) -> str:
    """Say in a few words what is wrong with a value that failed validation."""
    if isinstance(error, KeyError):
        return "is missing"
    return str(error) if isinstance(error, ValueError) else "has the wrong type"


@functools.cache
def _converter() -> Converter:
    """Build a strict cattrs converter for bundles, which keeps unknown keys and coerces no types."""
    converter = Converter()
    converter.register_structure_hook(str, _checker("text", lambda value: isinstance(value, str)))
    converter.register_structure_hook(bool, _checker("true or false", lambda value: isinstance(value, bool)))
    converter.register_structure_hook(float, _checker("a number", _is_number))
    whole = _checker("a whole number", lambda value: _is_number(value) and value == int(value))
    converter.register_structure_hook(int, lambda value, kind: int(whole(value, kind)))
    is_object = _checker("an object", lambda value: isinstance(value, dict))
    is_list = _checker("a list", lambda value: isinstance(value, list))

    def record_reader(kind: type[Record]) -> Callable[[Any, type], Record]:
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
    converter.register_structure_hook_factory(attrs.has, record_reader)
    converter.register_structure_hook_func(lambda kind: getattr(kind, "__origin__", None) is tuple, read_list)
    return converter


def _is_number(value: Any) -> bool:
    """Whether a value is a number in JavaScript's safe range, which rules out NaN, infinity and overflow."""
    return type(value) in (int, float) and abs(value) <= 2**53


def _checker(wanted: str, test: Callable[[Any], bool]) -> Callable[[Any, type], Any]:
    """Return a cattrs hook that returns a value that passes `test`, and otherwise says what was `wanted`."""

    def check(value: Any, _: type) -> Any:
        if not test(value):
            raise ValueError(f"must be {wanted}")
        return value

    return check
