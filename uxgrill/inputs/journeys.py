"""Reads the steps of a manifest's journeys, logins and routes, and checks their variables and locations."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from attrs import frozen

from uxgrill.inputs.environment import Environment
from uxgrill.inputs.steps import parse_step
from uxgrill.inputs.yaml_tree import YamlValue
from uxgrill.support import urls, variables
from uxgrill.support.one_time_codes import read_otp_secret
from uxgrill.support.paths import file_within
from uxgrill_core.schema import Verb
from uxgrill_core.schema.manifest import AuditPoint, Journey, Persona
from uxgrill_core.schema.steps import BuiltInStep, Selector, Step

_BUILT_IN_VARIABLES = (variables.UNIQUE, variables.LOGIN_EMAIL, variables.LOGIN_PASSWORD, variables.LOGIN_OTP)

_AUDIT = re.compile(r"\s*audit(?:\s+(.*))?", re.IGNORECASE | re.DOTALL)


@frozen
class JourneyReader:
    """Reads journeys and steps, and checks them against the project's files, base URL and variables."""

    root: Path
    base_url: str | None
    environment: Environment

    def journey(self, name: str, keys: dict[str, YamlValue], persona: Persona | None) -> Journey:
        """Reads a journey or a persona's login. Only a journey may have audit points."""
        start, success = keys["start"].text() or "/", keys["success"].required().pattern() or ""
        self.check_location(start, keys["start"])
        for text, key in ((start, "start"), (success, "success")):
            self.check_references(text, keys[key], known=(variables.UNIQUE,))
        entries = keys["steps"].items("a step")
        if not entries:
            keys["steps"].defect("steps must list at least one step")
        steps: list[Step] = []
        named: list[tuple[str, int]] = []
        for entry in entries:
            if "audit" in keys and (state := _audit_name(entry)) is not None:
                named.append((state, len(steps)))
            elif step := self._step(entry, persona):
                steps.append(step)
        if named and len(named) == len(entries):
            keys["steps"].defect("steps must list at least one step besides audit")
        each_step = "audit" in keys and keys["audit"].choice("each-step") is not None
        audits = _audit_points(name, steps, named, each_step=each_step)
        return Journey(name, start, tuple(steps), success, persona.name if persona else None, audits=audits)

    def steps(self, entries: YamlValue, persona: Persona | None) -> tuple[Step, ...]:
        return tuple(filter(None, (self._step(entry, persona) for entry in entries.items("a step"))))

    def _step(self, entry: YamlValue, persona: Persona | None) -> Step | None:
        """Parses one step, and checks the variables, credentials, location and file that it uses."""
        step = entry.parsed(parse_step, labelled=False)
        if step is None:
            return None
        self.check_references(step.text, entry, known=_BUILT_IN_VARIABLES)
        for reference, key, variable in (
            (variables.LOGIN_EMAIL, "login-env-email", persona and persona.email_variable),
            (variables.LOGIN_PASSWORD, "login-env-password", persona and persona.password_variable),
            (variables.LOGIN_OTP, "login-env-otp", persona and persona.otp_variable),
        ):
            if reference not in variables.variable_names(step.text):
                continue
            if not variable:
                entry.defect(f"${{{reference}}} needs a persona that has {key}")
                continue
            value = self.environment.require(variable, entry, is_credential=True)
            if value and reference == variables.LOGIN_OTP:
                with entry.errors_as_defects(variable):
                    read_otp_secret(value)
        if step.does is BuiltInStep.OPEN:
            self.check_location(step.values[0], entry)
        if step.does is Verb.UPLOAD and not variables.variable_names(step.values[0]):
            with entry.errors_as_defects():
                file_within(self.root, step.values[0])
        return step

    def check_references(self, text: str, place: YamlValue, known: Sequence[str]) -> None:
        """Notes a defect for each `${NAME}` that is neither declared nor among the `known` built-in ones."""
        # Other `${...}` is text to be typed, such as a template.
        for name in filter(str.isupper, variables.variable_names(text)):
            if name in _BUILT_IN_VARIABLES:
                if name not in known:
                    place.defect(f"${{{name}}} cannot be used in {place.label}")
            elif name not in self.environment.variables:
                place.defect(f"${{{name}}} is not listed under variables")

    def check_location(self, location: str, place: YamlValue) -> None:
        """Notes a defect unless the location resolves against the base URL."""
        with place.errors_as_defects(location):
            urls.resolve(self.base_url, variables.fill_variables(location, self.environment.variables))


def _audit_name(entry: YamlValue) -> str | None:
    """Returns NAME if the entry is `audit NAME`, and None if it is a step."""
    if (match := _AUDIT.fullmatch(entry.text() or "")) is None:
        return None
    name = " ".join((match[1] or "").split()).strip("\"'")
    if not name:
        entry.defect("audit needs a name for the state, such as: audit payment-dialog")
    return name


def _audit_points(
    journey: str, steps: Sequence[Step], named: Sequence[tuple[str, int]], *, each_step: bool
) -> tuple[AuditPoint, ...]:
    """The points of a journey at which the page is audited: the `named` ones, and perhaps each step.

    A step's point is named by what the step does, so that inserting a step renames no other.
    """
    points = [AuditPoint(f"{journey}: {name}", after) for name, after in named]
    taken, counts = {after for _, after in named}, Counter[str]()
    for after, step in enumerate(steps if each_step else (), 1):
        counts[summary := _describe_step(step)] += 1
        if after not in taken:
            suffix = f" ({counts[summary]})" if counts[summary] > 1 else ""
            points.append(AuditPoint(f"{journey}: after {summary}{suffix}", after, required=False))
    return tuple(sorted(points, key=lambda point: point.after))


def _describe_step(step: Step) -> str:
    """Summarises a step by its verb and targets. Typed text is left out, because it may be private."""
    targets = [t.source if isinstance(t, Selector) else f"{t.value} {t.name or ''}" for t in step.targets]
    values = step.values if step.does is BuiltInStep.OPEN or step.word == "press" else ()
    return " ".join(" ".join([step.word, *targets, *values]).split())
