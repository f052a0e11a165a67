"""The manifest's keys that say where the app is, and how it comes to be there."""

from pathlib import Path

from attrs import frozen

from uxgrill.inputs.site_folder import built_for, read_base_path
from uxgrill.inputs.yaml_tree import Value
from uxgrill.support import urls
from uxgrill.support.paths import lies_within
from uxgrill_core.schema.manifest import SiteFolder, StartCommand

KEYS = ("base-url", "allow-remote", "folder", "base-path", "start-command", "start-timeout")

# A folder's port is known only once it is served.
_UNTIL_SERVED = "http://127.0.0.1"
_MAX_START_SECONDS = 3600


@frozen
class AppAddress:
    base_url: str | None
    folder: SiteFolder | None = None
    start: StartCommand | None = None


def served_folder(path: str, base_path: str) -> AppAddress:
    return AppAddress(_UNTIL_SERVED + base_path, SiteFolder(path, base_path))


def read_address(keys: dict[str, Value], root: Path, override: str | None) -> AppAddress:
    """`override` takes the place of base-url. If it names another machine, nothing is started on this one."""
    allow_remote = keys["allow-remote"].flag()
    for key, needed in (("base-path", "folder"), ("start-timeout", "start-command")):
        if keys[key] and not keys[needed]:
            keys[key].defect(f"{key} goes with {needed}")
    if not keys["folder"]:
        base_url = _base_url(keys["base-url"], override, allow_remote=allow_remote)
        is_elsewhere = override is not None and not urls.is_loopback(override)
        return AppAddress(base_url, start=None if is_elsewhere else _start(keys))
    for key in ("base-url", "start-command"):
        if keys[key]:
            keys[key].defect(f"{key} does not go with folder, which uxgrill serves itself")
    path = keys["folder"].parsed(lambda name: _folder_within(root, name)) or "."
    base_path = keys["base-path"].parsed(read_base_path) or built_for(root / path)
    if override is None:
        return served_folder(path, base_path)
    base_url = _base_url(keys["base-url"], override, allow_remote=allow_remote)
    return AppAddress(base_url, SiteFolder(path, base_path, is_served=False))


def _start(keys: dict[str, Value]) -> StartCommand | None:
    command, timeout = keys["start-command"].text(), keys["start-timeout"].integer(1, _MAX_START_SECONDS)
    if command is None:
        return None
    if "\0" in command:
        keys["start-command"].defect("start-command holds a character that no command can")
    return StartCommand(command, timeout) if timeout else StartCommand(command)


def _folder_within(root: Path, name: str) -> str:
    if not lies_within(root, root / name):
        raise ValueError(f"{name} lies outside the project root")
    if not (root / name).is_dir():
        raise ValueError(f"{name} is no folder; build the site first")
    return name


def _base_url(declared: Value, override: str | None, *, allow_remote: bool) -> str | None:
    def parse(text: str) -> str:
        url = urls.web_url(text).href
        if not allow_remote and not urls.is_loopback(url):
            raise ValueError("must be loopback (127.0.0.1, localhost or [::1]), unless allow-remote is true")
        return url

    if override is None:
        return declared.required().parsed(parse)
    try:
        return parse(override)
    except ValueError as error:
        declared.defect(f"--base-url {error}")
        return None
