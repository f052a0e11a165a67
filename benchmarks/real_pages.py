"""Races uxgrill against pa11y-ci and a floor on twelve real pages at two viewports.

Usage: python -m benchmarks.real_pages [ROUNDS]

Needs node, and Debian's chromium-headless-shell, chromium-driver and python3.11-doc. The peers and the pages
are fetched from npm once, into `.tools/benchmark`.
"""

import json
import os
import re
import secrets
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.costs import UXGRILL, cost_of, meets, say
from benchmarks.served import served
from uxgrill.support.urls import origin_of
from uxgrill_core.measures.rubric import AXE_VERSION

HOME = Path(__file__).parents[1] / ".tools/benchmark"
SITE = HOME / "site"
PEERS = ("pa11y-ci@4.1.1", f"axe-core@{AXE_VERSION}", "playwright-core@1")
PAGES = {
    "python": ("index", "tutorial/controlflow", "library/json", "library/pathlib"),
    "admin-lte@3.2.0": ("index", "pages/forms/general", "pages/tables/data", "pages/examples/login"),
    "startbootstrap-sb-admin-2@4.1.4": ("index", "tables", "login", "cards"),
}
ROUTES = [f"{site.partition('@')[0]}/{name}.html" for site, names in PAGES.items() for name in names]

_PYTHON_MANUAL = Path("/usr/share/doc/python3.11/html")
_FROM_ANOTHER_HOST = re.compile(r'<(?:link|img)\s[^>]*?(?:href|src)="(?:https?:)?//[^>]*>', re.IGNORECASE)
# AdminLTE's package lacks the scripts that would lift it.
_SPLASH_SCREEN = re.compile(r'<div class="preloader.*?</div>', re.DOTALL)
_PICTURE_OF_ANOTHER_HOST = re.compile(r"""url\(["']?https?://[^)]*\)""")
_FETCHED = HOME / "fetched-without-other-hosts"


def fetch_once() -> None:
    if _FETCHED.exists():
        return
    shutil.rmtree(HOME, ignore_errors=True)
    shutil.copytree(_PYTHON_MANUAL, SITE / "python", ignore_dangling_symlinks=True)
    subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", HOME, *PEERS], check=True)
    for package in filter(lambda site: "@" in site, PAGES):
        archive = subprocess.check_output(["npm", "pack", "--silent", package], cwd=HOME, text=True).strip()
        subprocess.run(["tar", "-xzf", archive], cwd=HOME, check=True)
        (HOME / "package").rename(SITE / package.partition("@")[0])
    for path in (SITE / route for route in ROUTES):
        path.write_text(_SPLASH_SCREEN.sub("", _FROM_ANOTHER_HOST.sub("", path.read_text())))
    for sheet in (SITE / "startbootstrap-sb-admin-2/css").glob("*.css"):
        sheet.write_text(_PICTURE_OF_ANOTHER_HOST.sub("none", sheet.read_text()))
    _FETCHED.touch()


def write_signed_in_manifest(urls: list[str], scratch: Path) -> Path:
    origin = origin_of(urls[0])
    token = {"name": "session", "value": secrets.token_hex()}
    cookie = token | {"domain": "127.0.0.1", "path": "/", "expires": -1, "httpOnly": True, "secure": False}
    state = {
        "cookies": [cookie | {"sameSite": "Lax"}],
        "origins": [{"origin": origin, "localStorage": [token]}],
    }
    (scratch / "state.json").write_text(json.dumps(state))
    manifest = {
        "base-url": origin,
        "build": "prod",
        "personas": [{"name": "member", "storage-state": "state.json"}],
        "routes": [{"path": url.removeprefix(origin), "persona": "member"} for url in urls],
    }
    (path := scratch / "signed-in.yaml").write_text(json.dumps(manifest))
    return path


def contenders(urls: list[str], browser: str, scratch: Path) -> dict[str, list[object]]:
    sizes = ({"width": 1440, "height": 900}, {"width": 393, "height": 852})
    launch = {"executablePath": browser, "headless": "shell", "args": ["--no-sandbox"]}
    defaults = {
        "runners": ["axe"],
        "concurrency": os.cpu_count(),
        "timeout": 180_000,
        "chromeLaunchConfig": launch,
    }
    visits = [{"url": url, "viewport": size} for size in sizes for url in urls]
    (job := scratch / "job.json").write_text(json.dumps({"defaults": defaults, "urls": visits}))
    command = [*UXGRILL, "audit", "--fail-on", "never"]
    audit = [*command, *urls]
    return {
        "pa11y-ci": [HOME / "node_modules/.bin/pa11y-ci", "--config", job, "--json", "--threshold", 10**6],
        "floor": ["node", Path(__file__).with_name("floor.cjs"), job],
        "uxgrill": [*audit, "--no-screenshots"],
        "with screenshots": audit,
        "signed in": [*command, "--manifest", write_signed_in_manifest(urls, scratch), "--no-screenshots"],
        "selenium": [*audit, "--no-screenshots", "--driver", "selenium"],
    }


def main(arguments: list[str]) -> int:
    browser = shutil.which("chromium-headless-shell")
    if browser is None or not _PYTHON_MANUAL.exists() or not shutil.which("npm"):
        sys.exit(__doc__)
    fetch_once()
    os.environ.update(NODE_PATH=str(HOME / "node_modules"), UXGRILL_BROWSER_PATH=browser)
    with tempfile.TemporaryDirectory() as name, served(SITE) as origin:
        commands = contenders([f"{origin}/{route}" for route in ROUTES], browser, scratch := Path(name))
        times: dict[str, list[float]] = {contender: [] for contender in commands}
        for _ in range(int(arguments[0]) if arguments else 3):
            for contender, command in commands.items():
                times[contender].append(cost_of(command, scratch, sampled=False).seconds)
                shutil.rmtree(scratch / ".uxgrill", ignore_errors=True)  # or the next would compare with it
    median = {contender: statistics.median(seconds) for contender, seconds in times.items()}
    for contender, seconds in times.items():
        say(f"{contender:18}{median[contender]:6.1f} s, from {min(seconds):.1f} to {max(seconds):.1f}")
    results = [
        meets("pa11y-ci over uxgrill", median["pa11y-ci"] / median["uxgrill"], at_least=2.5),
        meets("uxgrill over the floor", median["uxgrill"] / median["floor"], at_most=1.25),
        meets(
            "pa11y-ci over uxgrill with screenshots",
            median["pa11y-ci"] / median["with screenshots"],
            at_least=1.9,
        ),
        meets("signed in over signed out", median["signed in"] / median["uxgrill"], at_most=1.15),
        meets("Selenium over Playwright", median["selenium"] / median["uxgrill"], at_most=1.3),
    ]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
