"""Records what a route's result depends on, so that a later run can tell whether to measure it again.

Nothing secret is recorded, and no digest from which a secret could be guessed. A visit that would need
either is recorded without its inputs, and so is always measured.
"""

import hashlib
import json
from collections.abc import Sequence

from attrs import evolve

from uxgrill.collect.page.context import PageContext
from uxgrill.collect.page.load import Destination
from uxgrill.collect.plan import Task
from uxgrill.inputs.project import Project
from uxgrill.support import urls
from uxgrill.support.access import login_header
from uxgrill.support.clock import timestamp
from uxgrill.support.credentials import is_named_as_secret
from uxgrill.support.installation import installation_digest, locale_and_time_zone
from uxgrill.support.redaction import Redactor
from uxgrill_core.compare import carry_over
from uxgrill_core.compare.shards import on_any_port
from uxgrill_core.driver import DriverError, Exchange, Identity, Recording, Session, UnsupportedError
from uxgrill_core.schema import Settings
from uxgrill_core.schema.fingerprint import sha256
from uxgrill_core.schema.manifest import Route
from uxgrill_core.schema.visit_inputs import Resource, VisitInputs

CANNOT_RECORD = "this driver cannot tell what a page loaded in this browser"

_READ_SECONDS = 10.0
_MIN_UNGUESSABLE_LENGTH = 16


def recorded_inputs(
    context: PageContext[Session],
    task: Task,
    identity: Identity | None,
    browser: str,
    pictures: Sequence[str],
) -> VisitInputs:
    """Returns the inputs of a route that has just been measured, or else why they are not known."""
    project, route = context.project, task.subject
    assert isinstance(route, Route)
    try:
        if not isinstance(context.session, Recording):
            raise UnsupportedError(CANNOT_RECORD)
        if context.has_masked_text:
            raise UnsupportedError("it shows masked text, which a digest could give away")
        if context.notes:
            raise UnsupportedError("a picture of it could not be taken")
        answers = json.dumps([one.answer for one in context.own_answers], ensure_ascii=False)
        if context.redact(answers) != answers:
            raise UnsupportedError("the probe of one of your own checks read a secret")
        setup = setup_digest(project, context.settings, task, identity, browser)
        origin = urls.origin_of(Destination.of(route, project).url)
        exchanges = context.session.exchanges(_READ_SECONDS)
        resources = [_resource(one, origin, identity, context) for one in exchanges]
    except DriverError as error:
        is_expected = isinstance(error, UnsupportedError)
        return VisitInputs(
            timestamp(), str(error) if is_expected else "the browser did not keep all it loaded"
        )
    expected = project.expected.get((route.name, context.screen))
    return VisitInputs(
        timestamp(),
        setup=setup,
        resources=tuple(dict.fromkeys(resources)),
        own_answers=tuple(context.own_answers),
        known_obstacles=carry_over.obstacles_of(expected),
        pictures=tuple(dict.fromkeys(pictures)),
    )


def setup_digest(
    project: Project, settings: Settings, task: Task, identity: Identity | None, browser: str
) -> str:
    """Hashes a route's inputs other than what it loads. `browser` is the driver's description of it.

    Ignores, decisions, the design and the build are left out, since they are applied to stored observations.
    """
    route, manifest = task.subject, project.manifest
    assert isinstance(route, Route)
    url = Destination.of(route, project).url
    _check_address(urls.location_of(url), project.redact)
    inputs = (
        installation_digest(settings.driver),
        locale_and_time_zone(),
        browser.partition(";")[0].rstrip(")"),  # without the note on its sandbox
        evolve(settings, base_url=None, viewports=(task.viewport,), pencil_file=None),
        evolve(route, location=on_any_port(url), listed_by="", frame=None),
        (manifest.mask, manifest.insecure, [check.probe for check in project.own_checks]),
        _state_that_scripts_see(identity, project),
    )
    return sha256(ascii(inputs))


def _state_that_scripts_see(identity: Identity | None, project: Project) -> str:
    """Describes a persona's storage, and its cookies that are not HttpOnly. Both can change a page."""
    state = (identity and identity.storage_state) or {}
    cookies = [cookie for cookie in state.get("cookies", ()) if not cookie.get("httpOnly")]
    stores = [
        store for origin in state.get("origins", ()) for store in origin.items() if store[0] != "origin"
    ]
    items = [*cookies, *(item for name, store in stores if name.endswith("Storage") for item in store)]
    pairs = sorted((item["name"], item["value"]) for item in items)
    text = repr((pairs, [store for store in stores if store[1] and not store[0].endswith("Storage")]))
    short = (pair for pair in pairs if len(pair[1]) < _MIN_UNGUESSABLE_LENGTH)
    held = (value.encode(errors="replace") for value in project.values.values() if value in text)
    if any(is_named_as_secret(*pair) for pair in short) or any(map(project.redact.has_credential, held)):
        raise UnsupportedError("its persona's storage holds a secret that a digest could give away")
    return text


def _resource(
    seen: Exchange, origin: str, identity: Identity | None, context: PageContext[Session]
) -> Resource:
    """Converts a request and its response for storing. Raises `UnsupportedError` if it cannot be repeated."""
    if seen.method != "GET":
        raise UnsupportedError("it sent a POST, or another request that is no GET")
    if urls.origin_of(seen.url) != origin:
        raise UnsupportedError("it used another origin")
    personas = {name.lower() for name in identity.headers} if identity else ()
    login = login_header(identity.http_login if identity else None)
    sent = {
        name: value.replace(origin, "")
        for name, value in seen.sent.items()
        if name not in personas
        and value != login.get(name)
        and not carry_over.TRANSPORT_HEADER.fullmatch(name)
    }
    if not all(map(carry_over.REPEATABLE_HEADER.fullmatch, sent)):
        raise UnsupportedError("its scripts sent a header of their own, which may be a credential")
    is_file = seen.resource_type in carry_over.STATIC_TYPES
    if is_file and "referer" in sent and "referer" not in seen.headers.get("vary", "").lower():
        sent["referer"] = "/"  # so that a file is fetched once, however many pages use it
    # uxgrill's own server of a folder reads no cookies.
    site, path = context.project.manifest.folder, urls.location_of(seen.url)
    cookies = "" if site and site.is_served else seen.sent.get("cookie", "")
    names = tuple(sorted(pair.partition("=")[0] for pair in cookies.split("; ") if pair))
    for text in (path, *names, *(sent[name] for name in sent if name != "user-agent")):
        _check_address(text, context.redact)
    response = carry_over.what_matters(origin, seen.resource_type, seen.status, seen.headers, seen.body)
    digest = digest_without_secrets(response, context.redact)
    return Resource(path, seen.resource_type, tuple(sorted(sent.items())), names, digest)


def digest_without_secrets(response: bytes, redact: Redactor) -> str:
    """Hashes what matters of a response. Raises `UnsupportedError` if that holds a known credential."""
    if redact.has_credential(response):
        raise UnsupportedError("a response holds a secret that a digest could give away")
    # A variable's value is redacted wherever a page shows it, so another value can change the observation.
    return hashlib.sha256(response + repr(redact.places_of_ordinary(response)).encode()).hexdigest()


def _check_address(address: str, redact: Redactor) -> None:
    if redact(address) != address:
        raise UnsupportedError("it used an address that is stored redacted")
