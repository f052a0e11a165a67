"""Converts records to and from plain JSON values, and upgrades those that older releases stored."""

import contextlib
import functools
import math
import re
from collections.abc import Callable, Iterable, Iterator
from operator import itemgetter
from typing import TYPE_CHECKING, Any, TypeVar

from uxgrill_core.schema.coverage import Conditions, VisitCoverage
from uxgrill_core.schema.finding import Finding
from uxgrill_core.schema.hierarchy import Node
from uxgrill_core.schema.observations import STORED_HEADER_KEYS
from uxgrill_core.schema.readings import AxeNode, Box
from uxgrill_core.schema.run import RunRecord
from uxgrill_core.schema.severity import Severity

if TYPE_CHECKING:
    from cattrs import Converter

T = TypeVar("T")

_FIELDS = itemgetter(
    "scope", "checkId", "locator", "severity", "provisional", "fingerprint", "message", "evidence"
)
_FIELD_TYPES = (str, str, str, str, bool, str, str, dict)
_NO_DEFAULTS = dict.fromkeys(STORED_HEADER_KEYS)  # null is refused, and the error names the key
_SEVERITIES = {severity.value: severity for severity in Severity}
_REPEATED_EVIDENCE = ("impact", "helpUrl", "summary", "measures", "axe", "screenshotFull", "screenshotFold")
_CONTRAST_IN_SUMMARY = re.compile(
    r"of (\d+\.?\d*) \(foreground color: (#\w+), background color: (#\w+).*ratio of (\d+\.?\d*):1"
)
_CONTRAST_FIELDS = ("ratio", "fg_color", "bg_color", "required_ratio")
_CONTRAST_EVIDENCE = ("ratio", "fgColor", "bgColor", "requiredRatio")


class RecordError(ValueError):
    """A JSON value is not the record that it should be. The message names the fields at fault."""


def to_json(record: object) -> Any:
    """The record as dictionaries, lists, text and numbers."""
    return _converter().unstructure(record)


def from_json(data: Any, kind: type[T]) -> T:
    """The record of this kind that `data` holds. Keys that it does not know are ignored."""
    from cattrs import BaseValidationError, transform_error

    with contextlib.suppress(Exception):  # the slower converter then says which field is at fault
        return _converter().structure(data, kind)
    try:
        return _converter(names_fields=True).structure(data, kind)
    except (BaseValidationError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise RecordError("; ".join(transform_error(error)[:3])) from error


def finding_as_json(finding: Finding) -> dict[str, Any]:
    """Convert a finding as `to_json` does, ten times as fast. The evidence is shared, not copied."""
    return {
        "scope": finding.scope,
        "checkId": finding.check_id,
        "locator": finding.locator,
        "severity": finding.severity,
        "provisional": finding.provisional,
        "fingerprint": finding.fingerprint,
        "message": finding.message,
        "evidence": finding.evidence,
    }


def findings_from_json(items: Iterable[Any], texts: dict[str, str]) -> Iterator[Finding]:
    """Read many findings as `from_json` does, but faster. They take over the items' evidence.

    The findings of a visit or a rule repeat most of their text, and `texts` keeps one copy of each.
    """
    share = texts.setdefault
    for item in items:
        try:
            scope, check_id, locator, severity, provisional, fingerprint, message, evidence = values = (
                _FIELDS(item)
            )
            is_valid = tuple(map(type, values)) == _FIELD_TYPES and severity in _SEVERITIES
        except (KeyError, TypeError):
            is_valid = False
        if not is_valid:
            yield from_json(item, Finding)
            continue
        if check_id.startswith("axe-color-contrast"):
            evidence = _with_contrast(evidence, _CONTRAST_EVIDENCE)
        for key in _REPEATED_EVIDENCE:
            if type(text := evidence.get(key)) is str:
                evidence[key] = share(text, text)
        yield Finding(
            share(scope, scope),
            share(check_id, check_id),
            locator,
            _SEVERITIES[severity],
            provisional,
            fingerprint,
            share(message, message),
            evidence,
        )


@functools.cache
def _converter(*, names_fields: bool = False) -> "Converter":
    # cattrs takes longer to import than the rest of the core, and fingerprints do not need it.
    from cattrs import Converter
    from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

    converter = Converter(unstruct_collection_overrides={tuple: list}, detailed_validation=names_fields)
    for plain in (str, bool):
        converter.register_structure_hook(plain, _without_coercion)

    read_box = make_dict_structure_fn(Box, converter)
    converter.register_structure_hook(Box, lambda data, kind: _checked_finite(read_box(data, kind)))

    for kind, upgrade in _UPGRADES.items():
        read: Callable[..., object] = make_dict_structure_fn(kind, converter)
        converter.register_structure_hook(kind, functools.partial(_read_upgraded, read, upgrade))

    # Most of a view's flags have their default, and a run holds thousands of views.
    converter.register_unstructure_hook_factory(
        lambda kind: kind is Node,
        lambda kind: make_dict_unstructure_fn(kind, converter, _cattrs_omit_if_default=True),
    )

    key: dict[str, Any] = {"check_id": override(rename="checkId")}
    converter.register_unstructure_hook(Finding, make_dict_unstructure_fn(Finding, converter, **key))
    converter.register_structure_hook(Finding, make_dict_structure_fn(Finding, converter, **key))

    key = {"failed_steps": override(rename="failedSteps")}
    write_record = make_dict_unstructure_fn(RunRecord, converter, **key)
    read_record = make_dict_structure_fn(RunRecord, converter, **key)
    converter.register_unstructure_hook(RunRecord, lambda record: _flatten_header(write_record(record)))
    converter.register_structure_hook(
        RunRecord, lambda data, kind: read_record({**data, "header": _NO_DEFAULTS | data}, kind)
    )
    return converter


def _flatten_header(record: dict[str, Any]) -> dict[str, Any]:
    """Lay out `run.json`: the version first, the header's fields beside the others, the long lists last."""
    flat = {"schema_version": record.pop("schema_version"), **record.pop("header"), **record}
    long_lists = {key: flat.pop(key) for key in ("planned", "whole_plan", "coverage")}
    return flat | long_lists


def _with_contrast(data: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    """Upgrade an older run's axe node or evidence, where only `summary` has the colours and the ratios."""
    found = keys[-1] not in data and _CONTRAST_IN_SUMMARY.search(str(data.get("summary")))
    if not found:
        return data
    return dict(zip(keys, (float(found[1]), found[2], found[3], float(found[4])), strict=True)) | data


def _with_failed_requests(data: dict[str, Any]) -> dict[str, Any]:
    """Upgrade older conditions, where only their wording tells failed requests from other obstacles."""
    failed = [text for text in data.get("obstacles", ()) if str(text).endswith(" failed")]
    return {"failed_requests": failed, **data}


# How the JSON of an older release becomes today's. A record comes after those that it holds.
_UPGRADES: dict[type, Callable[[Any], Any]] = {
    AxeNode: lambda data: _with_contrast(data, _CONTRAST_FIELDS),
    Conditions: _with_failed_requests,
    # Older files have an outline and a census in place of a page tree. Only its notice still counts.
    VisitCoverage: lambda data: {"notice": (data.get("outline") or {}).get("notice"), **data},
}


def _read_upgraded(read: Callable[..., T], upgrade: Callable[[Any], Any], data: Any, kind: type[T]) -> T:
    return read(upgrade(data), kind)


def _checked_finite(box: Box) -> Box:
    """Reject a box with NaN or Infinity, which Python's JSON accepts and no check can use."""
    if not math.isfinite(box.x + box.y + box.width * box.height):
        raise ValueError("expected finite numbers")
    return box


def _without_coercion(value: Any, kind: type) -> Any:
    """Read a str or bool without coercion. cattrs would read null as "None" and "false" as true."""
    if type(value) is kind:
        return value
    if not isinstance(value, bool if kind is bool else str):
        raise ValueError(f"expected {kind.__name__}")
    return kind(value)
