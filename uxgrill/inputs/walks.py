"""Reads the parts of a manifest that hold steps, and checks the variables and places that they name."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from attrs import frozen

from uxgrill.inputs.audit_points import audit_points, point_name
from uxgrill.inputs.entries import pattern_in
from uxgrill.inputs.environment import Environment
from uxgrill.inputs.steps import parse_step
from uxgrill.inputs.yaml_tree import Value
from uxgrill.support import urls
from uxgrill.support.one_time_codes import read_secret
from uxgrill.support.paths import file_within
from uxgrill.support.variables import LOGIN_EMAIL, LOGIN_OTP, LOGIN_PASSWORD, UNIQUE, fill_in, references
from uxgrill_core.schema import Verb
from uxgrill_core.schema.manifest import Journey, Persona
from uxgrill_core.schema.steps import BuiltInStep, Step

_BUILT_IN = (UNIQUE, LOGIN_EMAIL, LOGIN_PASSWORD, LOGIN_OTP)


@frozen
class WalkReader:
    root: Path
    base_url: str | None
    environment: Environment
    variables: Mapping[str, str]

    def walk(self, name: str, keys: dict[str, Value], persona: Persona | None) -> Journey:
        """A journey, or a login."""
        start, success = keys["start"].text() or "/", pattern_in(keys["success"].required()) or ""
        self.check_location(start, keys["start"])
        for text, key in ((start, "start"), (success, "success")):
            self.check_references(text, keys[key], known=(UNIQUE,))
        entries = keys["steps"].items("a step")
        if not entries:
            keys["steps"].defect("steps must list at least one step")
        steps: list[Step] = []
        named: list[tuple[str, int]] = []
        for entry in entries:
            if "audit" in keys and (state := point_name(entry)) is not None:
                named.append((state, len(steps)))
            elif step := self._step(entry, persona):
                steps.append(step)
        if named and len(named) == len(entries):
            keys["steps"].defect("steps must list at least one step besides audit")
        each_step = "audit" in keys and keys["audit"].choice("each-step") is not None
        audits = audit_points(name, steps, named, each_step=each_step)
        return Journey(name, start, tuple(steps), success, persona.name if persona else None, audits=audits)

    def steps(self, entries: Value, persona: Persona | None) -> tuple[Step, ...]:
        return tuple(filter(None, (self._step(entry, persona) for entry in entries.items("a step"))))

    def _step(self, entry: Value, persona: Persona | None) -> Step | None:
        step = entry.parsed(parse_step, labelled=False)
        if step is None:
            return None
        self.check_references(step.text, entry, known=_BUILT_IN)
        for reference, key, variable in (
            (LOGIN_EMAIL, "login-env-email", persona and persona.email_variable),
            (LOGIN_PASSWORD, "login-env-password", persona and persona.password_variable),
            (LOGIN_OTP, "login-env-otp", persona and persona.otp_variable),
        ):
            if reference not in references(step.text):
                continue
            if not variable:
                entry.defect(f"${{{reference}}} needs a persona that has {key}")
            elif (
                value := self.environment.need(variable, entry, is_credential=True)
            ) and reference == LOGIN_OTP:
                try:
                    read_secret(value)
                except ValueError as error:
                    entry.defect(f"{variable} {error}")
        if step.does is BuiltInStep.OPEN:
            self.check_location(step.values[0], entry)
        if step.does is Verb.UPLOAD and not references(step.values[0]):
            entry.parsed(lambda _: file_within(self.root, step.values[0]), labelled=False)
        return step

    def check_references(self, text: str, place: Value, known: Sequence[str]) -> None:
        # Other `${...}` is text to be typed, such as a template.
        for name in filter(str.isupper, references(text)):
            if name in _BUILT_IN:
                if name not in known:
                    place.defect(f"${{{name}}} cannot be used in {place.label}")
            elif name not in self.variables:
                place.defect(f"${{{name}}} is not listed under variables")

    def check_location(self, location: str, place: Value) -> None:
        try:
            urls.resolve(self.base_url, fill_in(location, self.variables))
        except ValueError as error:
            place.defect(f"{location} {error}")
