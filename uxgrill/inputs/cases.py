"""Reads the test cases that journeys are graded against, and the list of criteria that were not reached."""

import re
from pathlib import Path

from attrs import evolve, frozen

from uxgrill.inputs.lenient_yaml import LenientMapping, entries_of
from uxgrill.inputs.yaml_tree import YamlValue, read_document
from uxgrill_core.schema.captures import Criterion, JourneySpec, NegativePath
from uxgrill_core.schema.verdict import Concern, Party, Urgency

APPS = ("learn", "deliver")
MAX_JOURNEYS = 500

_NEGATIVE_PATH_KINDS = ("blank_required", "out_of_range", "low_gps", "other_selection")
# The words that mark a negative path, with its kind. "Negative" alone is a test's result.
_NEGATIVE_WORDS = {
    **dict.fromkeys(("blank-required", "missing-required"), "blank_required"),
    **dict.fromkeys(("low-gps", "low-accuracy"), "low_gps"),
    "out-of-range": "out_of_range",
    **dict.fromkeys(("invalid", "bad-input", "negative-path")),
}


@frozen
class JourneyCase:
    """One journey's test case. `place` is `FILE:LINE`. `recipe` is empty for the web, or if deferred."""

    spec: JourneySpec
    recipe: str
    place: str


@frozen
class JourneyCases:
    """A file of test cases. `target` is its `opp` key, and `concerns` are notes on how it was read."""

    target: str | None
    cases: tuple[JourneyCase, ...]
    concerns: tuple[Concern, ...]


def read_cases(path: Path, *, for_web: bool = False, may_defer: bool = False) -> JourneyCases:
    """Reads a file of test cases. `may_defer` allows journeys whose recipe is not written yet."""
    document = read_document(path)
    root = LenientMapping(document.root)
    entries = root.entries("journeys")
    if not 0 < len(entries) <= MAX_JOURNEYS:
        root.get("journeys").defect(f"journeys must list from 1 to {MAX_JOURNEYS} journeys")
        document.raise_defects()
    cases: list[JourneyCase] = []
    concerns: list[Concern] = []
    lines: dict[str, int] = {}
    for entry in entries:
        spec = _read_journey_spec(entry, for_web=for_web)
        if spec.id and spec.id in lines:
            entry.defect(f"the id {spec.id} is given twice; the first is on line {lines[spec.id]}")
        lines.setdefault(spec.id, entry.line)
        words, given = _negative_path_keyword(spec.id, spec.name), spec.negative_path or NegativePath()
        if words and (spec.negative_path or not entry.get("negative_path")):
            spec = evolve(spec, negative_path=evolve(given, kind=given.kind or _NEGATIVE_WORDS[words]))
        if words and not entry.get("negative_path"):
            message = f'{spec.id} is taken for a negative path by the words "{words}"'
            concerns.append(Concern(Urgency.INFO, Party.INSTRUMENT, f"{message}; set negative_path to say"))
        recipe = "" if for_web else _recipe_path(entry, spec.id, may_defer=may_defer)
        cases.append(JourneyCase(spec, recipe, f"{path}:{entry.line}"))
    target = root.text("opp")
    document.raise_defects()
    return JourneyCases(target, tuple(cases), tuple(concerns))


def with_not_reached(cases: JourneyCases, path: Path | None) -> JourneyCases:
    """Adds to each case the criteria that the file at `path` lists as not reached, with the reasons."""
    if path is None:
        return cases
    document = read_document(path)
    listing = document.root
    if listing.is_mapping:
        listing = LenientMapping(listing).get("not_reached").required()
    reasons: dict[str, dict[str, str]] = {case.spec.id: {} for case in cases.cases}
    for entry in entries_of(listing):
        journey, criterion = entry.required_text("journey", "journey_id"), entry.required_text("criterion")
        if journey and journey not in reasons:
            entry.defect(f"{journey} is not a journey of the test cases")
        reasons.get(journey, {})[_criterion_name(criterion)] = entry.required_text("reason")
    document.raise_defects()
    listed = (evolve(case, spec=evolve(case.spec, not_reached=reasons[case.spec.id])) for case in cases.cases)
    return evolve(cases, cases=tuple(listed))


def _read_journey_spec(entry: LenientMapping, *, for_web: bool) -> JourneySpec:
    journey = entry.required_text("id")
    criteria = entry.get("structural_pass_criteria").items("a criterion")
    fields, forms = entry.get("fields_exercised").items("a field"), entry.get("forms_exercised").plain()
    return JourneySpec(
        id=journey,
        name=entry.text("name") or journey,
        app="web" if for_web else entry.get("app").required().choice(*APPS) or "",
        is_smoke=entry.flag("is_smoke"),
        goal=entry.text("goal") or "",
        budget_seconds=entry.get("pdd_time_budget_seconds").parsed(_parse_budget),
        negative_path=_read_negative_path(entry),
        completion_text=entry.text("completion_text"),
        fields=tuple(item.plain().strip() for item in fields if item.is_text),
        forms=tuple(map(str, forms if isinstance(forms, list) else filter(None, [forms]))),
        criteria=tuple(_read_criterion(item) for item in criteria),
    )


def _recipe_path(entry: LenientMapping, journey: str, *, may_defer: bool) -> str:
    """The path of a journey's recipe, or an empty text if the recipe is deferred."""
    recipe = entry.required_text("recipe_path", "recipe")
    if "deferred" not in (recipe.lower(), str(entry.get("recipe").plain()).strip().lower()):
        return recipe.replace("\\", "/")
    if not may_defer:
        entry.defect(f"the recipe of {journey} is deferred, so it never ran; write it and capture again")
    return ""


def _parse_budget(text: str) -> float:
    number = re.fullmatch(r"([0-9]{1,9}(\.[0-9]+)?) ?s?", text.strip())
    if number is None or not float(number[1]):
        raise ValueError("must be a number of seconds above 0, or null")
    return float(number[1])


def _read_negative_path(entry: LenientMapping) -> NegativePath | None:
    if not entry.get("negative_path").is_mapping:
        return NegativePath() if entry.flag("negative_path") else None
    given = entry.within("negative_path")
    return NegativePath(given.get("kind").parsed(_parse_negative_path_kind), given.text("at_step"))


def _negative_path_keyword(*names: str) -> str | None:
    """The first keyword in a test case's names that suggests a negative path, such as `bad-input`."""
    hyphenated = " ".join(f"-{re.sub(r'[^a-z0-9]+', '-', name.lower())}-" for name in names)
    return next((words for words in _NEGATIVE_WORDS if f"-{words}-" in hyphenated), None)


def _parse_negative_path_kind(text: str) -> str:
    kind = text.strip().lower().replace("-", "_")
    if kind not in _NEGATIVE_PATH_KINDS:
        raise ValueError(f"must be one of {', '.join(_NEGATIVE_PATH_KINDS)}")
    return kind


def _read_criterion(item: YamlValue) -> Criterion:
    if item.is_text:
        return Criterion(_criterion_name(item.text() or ""))
    given = LenientMapping(item)
    name = _criterion_name(given.required_text("name"))
    is_multi_day = re.sub("[ _]", "-", (given.text("reachability") or "").lower()) == "multi-day"
    if is_multi_day and not given.text("reason"):
        given.defect(f"the multi-day criterion {name} needs a reason")
    return Criterion(name, given.text("shows_text"), given.text("reason") if is_multi_day else None)


def _criterion_name(text: str) -> str:
    """Lower-cases a one-word criterion name. One written as a sentence keeps its capitals."""
    return text.strip() if " " in text.strip() else text.strip().lower()
