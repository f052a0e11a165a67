"""Sets a project up: its manifest, and git's rule for what audits leave behind."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

from uxgrill.commands.init.app_search import SearchOptions, draft_for_app
from uxgrill.commands.init.draft import ManifestDraft
from uxgrill.commands.init.pa11y import convert_pa11y
from uxgrill.errors import InputError
from uxgrill.inputs.arguments import as_input_error, check_range
from uxgrill.inputs.listed_routes import project_of_folder
from uxgrill.inputs.manifest_file import find_manifest, project_root
from uxgrill.inputs.path_globs import EVERY_PATH, globs_of_options
from uxgrill.inputs.personas import parse_provider_origin
from uxgrill.inputs.site_folder import is_folder_argument
from uxgrill.runs.serving import running_app, started_app
from uxgrill.support.files import write_atomically
from uxgrill.support.gitignore import ignore_in_git
from uxgrill.support.paths import is_within
from uxgrill_core.schema.manifest import PathGlobs, StartCommand

MAX_ROUTES = 1000

_PA11Y_FILES = (Path(".pa11yci"), Path(".pa11yci.json"))


def initialise(
    url: str | None = None,
    *,
    out: Path,
    pa11y: Path | None = None,
    login: bool,
    max_routes: int,
    force: bool,
    driver: str,
    browser: str,
    insecure: bool = False,
    include_path: Sequence[str] = (),
    exclude_path: Sequence[str] = (),
    base_path: str | None = None,
    start_command: str | None = None,
    reuse_server: bool = False,
    identity_provider: Sequence[str] = (),
    on_progress: Callable[[str], None] = lambda activity: None,
) -> ManifestDraft:
    """Writes a first manifest to `out`, from a running app, a built site's folder or a pa11y-ci file.

    `url` is the app's URL or the folder. Without it, the current folder's pa11y-ci file is converted.
    `on_progress` is told of each step of a search, in words that hold no secret.
    """
    globs = globs_of_options(include_path, exclude_path)
    check_range("--max-routes", max_routes, 1, MAX_ROUTES)
    _check_out(out, force=force)
    pa11y_file = next((path for path in _PA11Y_FILES if path.is_file()), None)
    root, source = project_root(out), pa11y or (None if url else pa11y_file)
    is_folder = url is not None and not source and is_folder_argument(url)
    if base_path is not None and not is_folder:
        raise InputError("--base-path goes with a folder")
    if source:
        if login or globs != EVERY_PATH:
            raise InputError("--login and the globs go with a search of the app, not with a pa11y-ci file")
        draft = convert_pa11y(source, url)
    elif not url:
        raise InputError("give the app's URL, the folder of a built site, or --pa11y with a pa11y-ci file")
    elif is_folder:
        if login or start_command:
            raise InputError(f"{url} is a folder, and goes with no --login or --start-command")
        draft = _draft_for_folder(url, root, base_path, globs)
    else:
        with as_input_error("--identity-provider"):
            origins = tuple(map(parse_provider_origin, identity_provider))
        search = SearchOptions(url, login, max_routes, driver, browser, insecure, globs, origins)
        project = search.project(root)
        with ExitStack() as stack:
            if start_command:
                on_progress("starting the app")
                stack.enter_context(
                    started_app(StartCommand(start_command), url, project, reuse=reuse_server)
                )
            draft = draft_for_app(search, project, on_progress)
    if pa11y_file and not source:
        draft.advice.append(f"{pa11y_file} was not used. To convert it, give --pa11y {pa11y_file} --force.")
    draft.app["start-command"] = start_command or None
    draft.insecure = insecure
    write_atomically(out, draft.text().encode())
    ignore_in_git(root, ".uxgrill/")
    return draft


def _check_out(out: Path, *, force: bool) -> None:
    """Raises `InputError` unless `out` is a YAML file that replaces no manifest, or `force` is set."""
    if out.is_dir() or out.suffix.lower() not in (".yaml", ".yml"):
        raise InputError(f"{out}: --out needs a file that ends in .yaml")
    # A new uxgrill.yaml would also take the place of a manifest under one of the other usual names.
    existing = out if out.exists() else find_manifest() if out == Path("uxgrill.yaml") else None
    if existing and not force:
        raise InputError(f"{existing}: is already there; give --force to replace it, or another --out")


def _draft_for_folder(folder: str, root: Path, base_path: str | None, globs: PathGlobs) -> ManifestDraft:
    """Drafts a manifest for a built site. It names no page, so each audit measures those of its build."""
    if not is_within(root, Path(folder)):
        raise InputError(f"{folder}: lies outside {root}, and a manifest reaches only into its own folder")
    project = project_of_folder(folder, base_path, globs, None)
    (listing,), site = project.manifest.route_lists, project.manifest.folder
    assert site
    with running_app(project) as app:
        found = [route.name for route in app.project.manifest.routes]
    entry = {
        "from": str(listing.source),
        "include-paths": list(globs.include) or None,
        "exclude-paths": list(globs.exclude) or None,
        "#": "every page that it has at the time of the audit",
    }
    app_keys = {
        "folder": Path(os.path.relpath(Path(folder).resolve(), root.resolve())).as_posix(),
        "base-path": None if site.base_path == "/" and not base_path else site.base_path,
    }
    return ManifestDraft("", [entry], app=app_keys, listed=found, advice=list(app.project.warnings))
