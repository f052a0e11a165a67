"""Signs each persona in once, when it is first needed, and shares the result."""

import threading
from collections.abc import Callable
from typing import Any

from attrs import evolve

from uxgrill.inputs.project import Project
from uxgrill.support import urls
from uxgrill_core.driver import DriverError, Identity, SessionLostError
from uxgrill_core.schema.manifest import Persona


class Identities:
    """A thread-safe cache of each persona's signed-in `Identity`."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.personas = {persona.name: persona for persona in project.manifest.personas}
        self._locks = {name: threading.Lock() for name in self.personas}
        self._known: dict[str, Identity | DriverError] = dict(project.signed_in)
        self._lost_once: set[str] = set()

    def get(
        self,
        name: str,
        sign_in: Callable[[Persona, Identity], dict[str, Any]],
        expired: Identity | None = None,
    ) -> Identity:
        """A persona's identity. `sign_in` is called if it has none yet, or only the `expired` one.

        A failed login is cached and raised again, because repeated tries can lock the account.
        One that the browser crashed under gets a second try.
        """
        with self._locks[name]:
            if name not in self._known or self._known[name] is expired:
                persona = self.personas[name]
                identity = declared_identity(self._project, persona)
                try:
                    state = sign_in(persona, identity) if persona.login else identity.storage_state
                    self._known[name] = evolve(identity, storage_state=state)
                except DriverError as error:
                    if isinstance(error, SessionLostError) and name not in self._lost_once:
                        self._lost_once.add(name)
                        raise
                    self._known[name] = error
            known = self._known[name]
        if isinstance(known, DriverError):
            raise known
        return known


def declared_identity(project: Project, persona: Persona) -> Identity:
    """A persona's identity as the manifest gives it, before any login is walked."""
    values = project.values
    return evolve(
        project.visitor or Identity(""),
        origin=urls.origin_of(project.manifest.base_url or ""),
        providers=persona.providers,
        storage_state=project.storage_states.get(persona.name),
        headers={name: values[variable] for name, variable in persona.headers.items()},
        cookies={name: values[variable] for name, variable in persona.cookies.items()},
    )
