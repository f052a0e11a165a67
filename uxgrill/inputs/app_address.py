"""Reads the manifest's keys that say where the app is: at a URL, in a folder, or behind a start command."""

from pathlib import Path

from uxgrill.errors import named
from uxgrill.inputs.site_folder import guess_base_path, parse_base_path
from uxgrill.inputs.yaml_tree import YamlValue
from uxgrill.support import urls
from uxgrill.support.paths import folder_within
from uxgrill_core.schema import Build
from uxgrill_core.schema.manifest import Manifest, SiteFolder, StartCommand

KEYS = ("base-url", "allow-remote", "folder", "base-path", "start-command", "start-timeout")

# A folder's port is known only once it is served.
_ORIGIN_WITHOUT_PORT = "http://127.0.0.1"
_MAX_START_SECONDS = 3600


def folder_manifest(path: str, base_path: str) -> Manifest:
    """A manifest with no routes yet, for a built site that uxgrill serves itself."""
    return Manifest(_ORIGIN_WITHOUT_PORT + base_path, Build.PROD, folder=SiteFolder(path, base_path))


def read_address(keys: dict[str, YamlValue], root: Path, override: str | None) -> Manifest:
    """Returns a manifest that holds only the app's base URL, folder and start command.

    `override` replaces base-url. If it names another machine, no command is started on this one.
    """
    allow_remote = keys["allow-remote"].flag()
    for key, needed in (("base-path", "folder"), ("start-timeout", "start-command")):
        if keys[key] and not keys[needed]:
            keys[key].defect(f"{key} goes with {needed}")
    if not keys["folder"]:
        base_url = _base_url(keys["base-url"], override, allow_remote=allow_remote)
        is_remote = override is not None and not urls.is_loopback(override)
        return Manifest(base_url, Build.PROD, start=None if is_remote else _start_command(keys))
    for key in ("base-url", "start-command"):
        if keys[key]:
            keys[key].defect(f"{key} does not go with folder, which uxgrill serves itself")
    problem = "no folder; build the site first"
    path = keys["folder"].parsed(lambda name: folder_within(root, name, problem)) or "."
    base_path = keys["base-path"].parsed(parse_base_path) or guess_base_path(root / path)
    if override is None:
        return folder_manifest(path, base_path)
    base_url = _base_url(keys["base-url"], override, allow_remote=allow_remote)
    return Manifest(base_url, Build.PROD, folder=SiteFolder(path, base_path, is_served=False))


def _start_command(keys: dict[str, YamlValue]) -> StartCommand | None:
    command, timeout = keys["start-command"].text(), keys["start-timeout"].integer(1, _MAX_START_SECONDS)
    if command is None:
        return None
    if "\0" in command:
        keys["start-command"].defect("start-command must not hold a NUL character")
    return StartCommand(command, timeout) if timeout else StartCommand(command)


def _base_url(declared: YamlValue, override: str | None, *, allow_remote: bool) -> str | None:
    """The checked base URL: `override` if there is one, and else the manifest's."""
    text = declared.required().text() if override is None else override
    if text is not None:
        with declared.errors_as_defects("base-url" if override is None else named("base_url")):
            url = urls.web_url(text).href
            if allow_remote or urls.is_loopback(url):
                return url
            raise ValueError("must be loopback (127.0.0.1, localhost or [::1]), unless allow-remote is true")
    return None
