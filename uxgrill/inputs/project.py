"""A checked manifest together with everything that it points to."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from attrs import Factory, field, frozen

from uxgrill.errors import InputError
from uxgrill.inputs.own_checks import OwnCheck
from uxgrill.support import urls
from uxgrill.support.redaction import Redactor
from uxgrill_core.schema import Build
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.manifest import Manifest, Route


@frozen
class Project:
    """`variables` are the manifest's own; `values` also holds those that its personas name.

    `flows` is the folder of the flows that its recipes share. `file` is the manifest, if there is one.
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


def project_of_urls(addresses: Sequence[str], build: Build | None) -> Project:
    """Each route is named by its path and query, so that runs against other hosts compare."""
    routes: dict[str, Route] = {}
    for number, address in enumerate(addresses, 1):
        try:
            url = urls.web_url(address).href
        except ValueError as error:
            raise InputError(f"{f'URL {number}' if '@' in address else address} {error}") from None
        name = urls.route_name(url)
        if urls.origin_of(routes.setdefault(name, Route(name, url)).location) != urls.origin_of(url):
            raise InputError(
                f"{routes[name].location} and {url} would both be named {name}; audit them apart"
            )
    manifest = Manifest(None, build or Build.PROD, tuple(routes.values()))
    return Project(Path.cwd(), manifest, sha256("\n".join(sorted(routes))))
