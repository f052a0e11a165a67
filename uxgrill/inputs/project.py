"""The project that an audit works on, and how to make one from bare URLs."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from attrs import Factory, evolve, field, frozen

from uxgrill.errors import InputError
from uxgrill.inputs.arguments import as_input_error
from uxgrill.inputs.own_checks import OwnCheck
from uxgrill.inputs.server_access import hiding_secrets_of, read_visitor
from uxgrill.support import urls
from uxgrill.support.credentials import tokens_in_address, without_tokens
from uxgrill.support.redaction import Redactor
from uxgrill_core.driver import DriverError, Identity
from uxgrill_core.schema import Build
from uxgrill_core.schema.coverage import VisitCoverage
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.manifest import Manifest, Route
from uxgrill_core.schema.viewport import Screen


@frozen
class Project:
    """A checked manifest together with all that it points to: variables, sign-ins, own checks and secrets.

    `variables` are those that the manifest declares; `values` also holds those that its personas name.
    `flows` is the folder of the flows that recipes share. `file` is the manifest, if there is one. `expected`
    has the baseline's visits by route and screen, which tell what a fully loaded page looks like. `signed_in`
    has the personas that have signed in already, or the error if one failed to. `visitor` has the credentials
    that the server requires of everybody, if any.
    """

    root: Path
    manifest: Manifest
    manifest_hash: str
    variables: dict[str, str] = field(default=Factory(dict), repr=False)
    values: dict[str, str] = field(default=Factory(dict), repr=False)
    storage_states: dict[str, dict[str, Any]] = field(default=Factory(dict), repr=False)
    redact: Redactor = Factory(Redactor)
    warnings: tuple[str, ...] = ()
    flows: Path | None = None
    own_checks: tuple[OwnCheck, ...] = ()
    file: Path | None = None
    expected: dict[tuple[str, Screen], VisitCoverage] = field(default=Factory(dict), repr=False)
    signed_in: dict[str, Identity | DriverError] = field(default=Factory(dict), repr=False)
    visitor: Identity | None = None

    def with_visitor(self, get: Callable[[str], str | None] = os.environ.get) -> "Project":
        """Adds the HTTP login and the client certificate that the variables give, and hides their secrets."""
        base_url, routes = self.manifest.base_url, self.manifest.routes
        addresses = [base_url] if base_url else [route.location for route in routes]
        visitor = read_visitor(set(map(urls.origin_of, addresses)), get, self.root)
        return evolve(self, visitor=visitor, redact=hiding_secrets_of(visitor, self.redact))


def project_of_urls(addresses: Sequence[str], build: Build | None) -> Project:
    """Makes a project, with no manifest file, that has one route for each URL.

    A route's name leaves out the origin and any tokens, so that runs against other hosts can be compared.
    """
    by_name: dict[str, list[str]] = {}
    for number, address in enumerate(addresses, 1):
        with as_input_error(f"URL {number}" if "@" in address else without_tokens(address)):
            url = urls.web_url(address).href
        name = without_tokens(urls.location_of(url))
        same_name = by_name.setdefault(name, [url])
        if urls.origin_of(same_name[0]) != urls.origin_of(url):
            origins = f"{urls.origin_of(same_name[0])} and {urls.origin_of(url)}"
            raise InputError(f"pages of {origins} would both be named {name}; audit them apart")
        if url not in same_name:
            same_name.append(url)
    routes = tuple(
        Route(name if rank == 1 else f"{name} ({rank})", url)
        for name, same_name in by_name.items()
        for rank, url in enumerate(same_name, 1)
    )
    manifest_hash = sha256("\n".join(sorted(route.name for route in routes)))
    tokens = (token for route in routes for token in tokens_in_address(route.location))
    manifest = Manifest(None, build or Build.PROD, routes)
    return Project(Path.cwd(), manifest, manifest_hash, redact=Redactor().with_secrets(tokens)).with_visitor()
