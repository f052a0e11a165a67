"""Short ways to run an audit and to look at its result."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import uxgrill

UXGRILL = str(Path(sys.executable).with_name("uxgrill"))

DRIVERS = ["playwright-chromium", "selenium-chromium", "selenium-firefox"]

# One finding that blocks: a small target alone would be advice.
CROWDED = (
    '<button id="tiny" class="tiny" aria-label="Close" style="margin-right: 0"></button>'
    '<button style="margin-left: 0">Save</button>'
)


def driver_options(name):
    return dict(zip(("driver", "browser"), name.split("-"), strict=True))


# The collector is the same for all drivers, so most of its tests run on one. This variable picks another.
USUAL_DRIVER = driver_options(os.environ.get("UXGRILL_TEST_DRIVER", DRIVERS[0]))


def write_manifest(site, **keys):
    """JSON is YAML, and `_` stands for `-` in keys."""
    path = Path("uxgrill.yaml")
    path.write_text(json.dumps({"base-url": site.url, "build": "prod", **keys}, indent=1))
    return path


def audit(*urls, **options):
    return uxgrill.audit(urls, **{"viewports": "desktop", "screenshots": False, **USUAL_DRIVER, **options})


def run_cli(*arguments, command=UXGRILL, **options):
    return subprocess.run(
        [command, *map(str, arguments)], capture_output=True, text=True, timeout=180, **options
    )


def without_sandbox_warning(stderr):
    """It comes wherever the tests run as root."""
    return re.sub(r"uxgrill: warning: Chromium has no sandbox.*\n", "", stderr)


def found(findings):
    """Each finding's check id and the last part of its locator."""
    return sorted((finding.check_id, finding.locator.split("|", 2)[2]) for finding in findings)


def carried(result):
    header = result.run.record.header
    return sorted(planned.visit.name for planned in header.planned if planned.stem in header.carried_over)


def skips(result):
    return [(skip.what, skip.reason) for skip in result.run.record.skipped]


def stored_text(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file() and path.suffix != ".png")
    return "\n".join(path.read_text() for path in files)
