"""Something that a run was asked to measure and did not."""

from enum import StrEnum

from attrs import frozen


class SkipReason(StrEnum):
    DEVICE_MISMATCH = "device-mismatch"
    PENCIL_UNAVAILABLE = "pencil-unavailable"
    MEASURE_FAILED = "measure-failed"
    ROUTE_UNREACHABLE = "route-unreachable"


@frozen
class Skip:
    what: str
    reason: SkipReason
    detail: str = ""
