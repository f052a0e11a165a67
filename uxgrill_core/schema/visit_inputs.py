"""What a visit's result depends on, as stored under `inputs/` for a later `audit --since`."""

from typing import Any

from attrs import frozen

from uxgrill_core.schema.choices import OwnResult


@frozen
class Resource:
    """A GET request to the page's own origin, and a digest of the response that the browser got.

    `headers` are those of the request, without credentials. `cookies` are the names of those that it sent.
    """

    path: str
    resource_type: str
    headers: tuple[tuple[str, str], ...]
    cookies: tuple[str, ...]
    digest: str


@frozen
class OwnAnswer:
    """What the probe of a user's own check answered, and what its judge made of that."""

    answer: Any
    result: OwnResult


@frozen
class VisitInputs:
    """The inputs of one measured route. With `why_unknown`, they could not be recorded.

    `setup` is a digest of all that is no resource: the versions, the machine, the settings and the persona.
    `known_obstacles` are those of the baseline's visit, which kept a failed request from causing a skip.
    """

    measured_at: str
    why_unknown: str = ""
    setup: str = ""
    resources: tuple[Resource, ...] = ()
    own_answers: tuple[OwnAnswer, ...] = ()
    known_obstacles: tuple[str, ...] = ()
    pictures: tuple[str, ...] = ()
