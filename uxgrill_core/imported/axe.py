"""Makes a run of the JSON that axe-core gave in another tool."""

import json
import re
from collections.abc import Mapping
from typing import Any

from attrs import evolve

from uxgrill_core import schema
from uxgrill_core.imported.axe_json import AxeJson, NodeJson, RuleJson
from uxgrill_core.imported.findings import run_of
from uxgrill_core.measures.assess import Assessment, assess
from uxgrill_core.schema import AxeNode, AxeResults, AxeRule, Missed, Run, RunHeader, SkipReason
from uxgrill_core.schema.finding import ALL_AXE_RULES
from uxgrill_core.schema.fingerprint import sha256

_ONLY_AXE = RunHeader(settings=schema.Settings(only=(ALL_AXE_RULES,)))
_MOBILE_WIDTHS = range(1, 768)
# axe does not record its context. These rules apply to every whole page, and to no part of one.
_PAGE_RULES = {"document-title", "html-has-lang"}
# If none of these applies, the page has no text, picture, control or frame.
_CONTENT_RULES = {"color-contrast", "image-alt", "link-name", "button-name", "label", "frame-title"}
_ORIGIN_OR_ANCHOR = re.compile(r"^\w[\w+.-]*://[^/?#]*|#(?![/!]).*")
_FIELD_VALUE = re.compile(r'(?<![\w-])(value=")(?:\\"|[^"])*')
_SECRET_PARAMETER = re.compile(r'(?i)([?&;#][\w.-]*(?:token|key|secret|passw|session|sig)[\w.-]*=)[^&#"\s]*')


def run_from_axe(results: Any, *, scope: str | None = None, header: RunHeader | None = None) -> Run:
    """Makes a run of axe-core's results, as JSON text or parsed. Raises `ValueError` for bad input.

    `results` is one page's result, a list of them, or a mapping from your names for the pages to theirs.
    `scope` names what axe was told to include or exclude. Only a run with the same scope proves a fix.
    """
    parsed = json.loads(results) if isinstance(results, str | bytes) else results
    if not parsed or not isinstance(parsed, list | tuple | Mapping):
        raise ValueError("there is no axe result: give what axe.run returned, or a list of such results")
    if isinstance(parsed, Mapping) and ("violations" in parsed or "url" in parsed):
        parsed = [parsed]
    assessed: dict[schema.Visit, Assessment] = {}
    for key, data in parsed.items() if isinstance(parsed, Mapping) else enumerate(parsed):
        try:
            result = schema.from_json(data, AxeJson)
            # Without the origin, runs on different hosts and ports compare.
            path = _without_secrets(_ORIGIN_OR_ANCHOR.sub("", result["url"])) or "/"
            one = _assess(result, key if isinstance(key, str) else path, scope)
            if assessed.setdefault(one.coverage.visit, one) is not one:
                raise ValueError(f"an earlier one is of {path} too; give a mapping, with a name for each")
        except ValueError as error:
            raise ValueError(f"axe result {key!r}: {error}") from None
    header = header or RunHeader()
    timestamp = header.timestamp or result.get("timestamp", "")
    return run_of([*assessed.values()], evolve(header, timestamp=timestamp))


def _assess(result: AxeJson, route: str, scope: str | None) -> Assessment:
    """Judges one result as an audit judges its own axe reading."""
    window, reading = result.get("testEnvironment", {}), _reading(result)
    screen = schema.Screen(window.get("windowWidth", 0), window.get("windowHeight", 0))
    engine = next((name for name in ("Firefox", "Chrome") if name in window.get("userAgent", "")), "other")
    inapplicable = {rule["id"] for rule in result.get("inapplicable", ())}
    is_part = bool(inapplicable & _PAGE_RULES)
    conditions = schema.Conditions(engine, screen, scope=scope or ("a part" if is_part else None))
    outcome: schema.Page | Missed = schema.Page(conditions, reading)
    if result["url"].startswith(("chrome-error:", "about:neterror", "about:certerror")):
        outcome = Missed(SkipReason.ROUTE_UNREACHABLE, "axe ran on the browser's error page")
    elif inapplicable >= _CONTENT_RULES and not is_part:
        outcome = Missed(SkipReason.MEASURE_FAILED, "axe ran on a blank page")
    elif "inapplicable" in result and not (reading.rules or reading.incomplete):
        outcome = Missed(SkipReason.MEASURE_FAILED, "axe ran no rule")
    viewport = "mobile" if screen.width in _MOBILE_WIDTHS else "desktop"
    (planned,) = schema.plan_visits([schema.Visit(schema.VisitKind.ROUTE, route, viewport)])
    one = assess(planned, outcome, _ONLY_AXE)

    # Another version of axe may find other things, as a revised check may.
    version = re.findall(r"\d+", result.get("testEngine", {}).get("version", ""))
    revision = int("0" + "".join(part.zfill(3) for part in version[:3]))
    check = evolve(one.coverage.checks[ALL_AXE_RULES], parameters={}, revision=revision)
    if check.is_measured and is_part and not scope:
        check = evolve(check, rules=(), detail="axe ran on a part of the page, and no scope names it")
    elif check.is_measured and "incomplete" not in result:
        check = evolve(check, rules=(), detail="the result leaves out what axe could not decide")
    for evidence in (*(f.evidence for f in one.findings), *(case.evidence for case in one.review)):
        evidence.pop("measures", None)  # the run will have neither file
        evidence.pop("axe", None)
        evidence["markup"] = evidence["html"] and sha256(evidence["html"])[:10]
    return evolve(one, coverage=evolve(one.coverage, checks={ALL_AXE_RULES: check}))


def _reading(result: AxeJson) -> AxeResults:
    """The result as an axe reading. Its `rules` are those whose faults and doubts are all listed."""
    options, incomplete = result.get("toolOptions", {}), result.get("incomplete", [])
    listed_whole = options.get("resultTypes") or ["violations", "incomplete"]
    if "violations" not in listed_whole:
        raise ValueError("its resultTypes lack violations, so axe listed only one element for each rule")
    ran = [*result["violations"], *incomplete, *result.get("passes", ()), *result.get("inapplicable", ())]
    crashed = {rule["id"] for rule in incomplete if rule.get("error")}
    cut_short = {rule["id"] for rule in incomplete if "incomplete" not in listed_whole}
    unread = (node for rule in incomplete if rule["id"] == "frame-tested" for node in rule["nodes"])
    return AxeResults(
        rules=tuple(sorted({rule["id"] for rule in ran} - crashed - cut_short)),
        violations=tuple(map(_rule, result["violations"])),
        incomplete=tuple(map(_rule, incomplete)),
        crashed=tuple(sorted(crashed)),
        frames_left_out=tuple(map(_selector, unread)) if options.get("iframes", True) else ("every frame",),
    )


def _rule(rule: RuleJson) -> AxeRule:
    nodes, tags = tuple(_node(node, rule) for node in rule["nodes"]), tuple(rule.get("tags", ()))
    return AxeRule(rule["id"], rule.get("help", ""), rule.get("helpUrl", ""), tags, nodes)


def _node(node: NodeJson, rule: RuleJson) -> AxeNode:
    snippet = re.sub(r"(?<!^)<[^<>]*>", "", node.get("html") or "")  # its start tag and text, as in an audit
    selector = _selector(node)
    element = schema.Element(selector, selector, _without_secrets(snippet))
    plain = AxeNode(element, node.get("impact") or rule.get("impact"), node.get("failureSummary", ""))
    data: Any = next((check.get("data") for check in node.get("any", ())), None)
    match data:
        case {"contrastRatio": float(ratio) | int(ratio), "fgColor": str(fg), "bgColor": str(bg)}:
            required = float(str(data.get("expectedContrastRatio", 0)).partition(":")[0])
            return evolve(plain, ratio=ratio, fg_color=fg, bg_color=bg, required_ratio=required)
    return plain


def _selector(node: NodeJson) -> str:
    """One selector for a target, which has a part for each frame and, in a list, for each shadow root."""
    parts = (part for step in node["target"] for part in (step if isinstance(step, list) else [step]))
    return _without_secrets(" >>> ".join(map(str, parts)))


def _without_secrets(text: str) -> str:
    return _SECRET_PARAMETER.sub(r"\1[hidden]", _FIELD_VALUE.sub(r"\1[hidden]", text))
