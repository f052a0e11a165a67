"""The keys of axe-core's own JSON that uxgrill reads. `from_json` checks a result against them."""

from typing import Any, Required, TypedDict


class NodeJson(TypedDict, total=False):
    target: Required[list[Any]]
    html: str | None
    impact: str | None
    failureSummary: str
    any: list[dict[str, Any]]


class RuleJson(TypedDict, total=False):
    id: Required[str]
    nodes: Required[list[NodeJson]]
    impact: str | None
    help: str
    helpUrl: str
    tags: list[str]


class WindowJson(TypedDict, total=False):
    userAgent: str
    windowWidth: int
    windowHeight: int


class AxeJson(TypedDict, total=False):
    url: Required[str]
    violations: Required[list[RuleJson]]
    incomplete: list[RuleJson]
    passes: list[RuleJson]
    inapplicable: list[RuleJson]
    timestamp: str
    testEngine: dict[str, str]
    testEnvironment: WindowJson
    toolOptions: dict[str, Any]
