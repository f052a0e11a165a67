"""Sets a project up: its manifest, and git's rule for what audits leave behind."""

from pathlib import Path

from uxgrill.commands.init.draft import ManifestDraft
from uxgrill.commands.init.exploring import explore
from uxgrill.commands.init.pa11y import convert_pa11y
from uxgrill.errors import CannotMeasureError, InputError
from uxgrill.inputs.arguments import check_range
from uxgrill.inputs.manifest_file import find_manifest, project_root
from uxgrill.support.files import write_atomically

MAX_ROUTES = 1000

_PA11Y_FILES = (Path(".pa11yci"), Path(".pa11yci.json"))
_IGNORED = b".uxgrill"


def initialise(
    url: str | None,
    out: Path,
    *,
    pa11y: Path | None,
    login: bool,
    max_routes: int,
    force: bool,
    driver: str,
    browser: str,
    insecure: bool = False,
) -> ManifestDraft:
    """With no URL, the folder's pa11y-ci file is converted."""
    check_range("--max-routes", max_routes, 1, MAX_ROUTES)
    if out.is_dir() or out.suffix.lower() not in (".yaml", ".yml"):
        raise InputError(f"{out}: --out needs a file that ends in .yaml")
    # A new uxgrill.yaml would also take the place of a manifest under one of the other usual names.
    existing = out if out.exists() else find_manifest() if out == Path("uxgrill.yaml") else None
    if existing and not force:
        raise InputError(f"{existing}: is already there; give --force to replace it, or another --out")
    at_hand = next((path for path in _PA11Y_FILES if path.is_file()), None)
    if source := pa11y or (None if url else at_hand):
        if login:
            raise InputError("--login goes with a search of the app, not with a pa11y-ci file")
        draft = convert_pa11y(source, url)
    elif url:
        draft = explore(
            url, login=login, max_routes=max_routes, driver=driver, browser=browser, insecure=insecure
        )
        if at_hand:
            draft.advice.append(f"{at_hand} was not used. To convert it, give --pa11y {at_hand} --force.")
    else:
        raise InputError("give the URL of the running app, or --pa11y with a pa11y-ci file")
    draft.insecure = insecure
    write_atomically(out, draft.text().encode())
    _ignore_runs(project_root(out) / ".gitignore")
    return draft


def _ignore_runs(path: Path) -> None:
    try:
        rules = path.read_bytes() if path.exists() else b""
        if _IGNORED in (
            line.strip().strip(b"/") for line in rules.removeprefix(b"\xef\xbb\xbf").splitlines()
        ):
            return
        end = b"\r\n" if b"\r\n" in rules else b"\n"
        with path.open("ab") as file:
            file.write((end if rules[-1:] not in (b"", b"\n") else b"") + _IGNORED + b"/" + end)
    except OSError as error:
        raise CannotMeasureError(f"{path}: cannot be written: {error.strerror}") from None
