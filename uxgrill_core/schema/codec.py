"""Records to and from plain JSON values."""

import functools
from typing import TYPE_CHECKING, Any, TypeVar

from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.hierarchy import Node
from uxgrill_core.schema.run import RunRecord

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")

_PLAIN = frozenset({str, int, float, bool, type(None)})


class RecordError(ValueError):
    """A JSON value is not the record that it should be. The message names the fields at fault."""


def to_json(record: object) -> Any:
    """The record as dictionaries, lists, text and numbers."""
    return _converter().unstructure(record)


def from_json(data: Any, kind: type[T]) -> T:
    """The record of this kind that `data` holds. Keys that it does not know are ignored."""
    try:
        return _converter().structure(data, kind)
    except (ExceptionGroup, ValueError, TypeError, KeyError, AttributeError) as error:
        from cattrs import transform_error

        raise RecordError("; ".join(transform_error(error)[:3])) from error


@functools.cache
def _converter() -> "Converter":
    # cattrs takes longer to import than the rest of the core, and fingerprints do not need it.
    from cattrs import Converter
    from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

    converter = Converter(unstruct_collection_overrides={tuple: list})
    for plain in (str, bool):
        converter.register_structure_hook(plain, _exactly)

    def write_evidence(value: Any) -> Any:
        if type(value) is dict:
            return {key: item if type(item) in _PLAIN else write_evidence(item) for key, item in value.items()}
        if type(value) is list:
            return [item if type(item) in _PLAIN else write_evidence(item) for item in value]
        return converter.unstructure(value)

    renames: dict[type, dict[str, Any]] = {
        # cattrs would look up a hook for each of the evidence's values, and a run can hold millions.
        Finding: {
            "check_id": override(rename="checkId"),
            "evidence": override(struct_hook=_as_dictionary, unstruct_hook=write_evidence),
        },
        RunRecord: {"failed_steps": override(rename="failedSteps")},
    }
    write: dict[type, Any] = {
        kind: make_dict_unstructure_fn(kind, converter, **names) for kind, names in renames.items()
    }
    read: dict[type, Any] = {
        kind: make_dict_structure_fn(kind, converter, **names) for kind, names in renames.items()
    }

    def write_record(record: RunRecord) -> dict[str, Any]:
        data = write[RunRecord](record)
        header = data.pop("header")
        bulky = {key: header.pop(key) for key in ("planned", "whole_plan")} | {
            "coverage": data.pop("coverage")
        }
        return {"schema_version": data.pop("schema_version"), **header, **data, **bulky}

    # Most of a view's flags have their default, and a run holds thousands of views.
    converter.register_unstructure_hook_factory(
        lambda kind: kind is Node,
        lambda kind: make_dict_unstructure_fn(kind, converter, _cattrs_omit_if_default=True),
    )
    converter.register_unstructure_hook(Finding, write[Finding])
    converter.register_structure_hook(Finding, read[Finding])
    converter.register_unstructure_hook(RunRecord, write_record)
    converter.register_structure_hook(RunRecord, lambda data, _: read[RunRecord]({**data, "header": data}))
    return converter


def _as_dictionary(value: Any, _: object) -> dict[str, Any]:
    return {**value}


def _exactly(value: Any, kind: type) -> Any:
    """By default cattrs would read null as "None" and "false" as true."""
    if type(value) is kind:
        return value
    if not isinstance(value, bool if kind is bool else str):
        raise ValueError(f"expected {kind.__name__}")
    return kind(value)
