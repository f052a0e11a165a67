"""Short ways to audit Android screens."""

import json
import socket
from contextlib import contextmanager
from pathlib import Path

import uxgrill
from tests.support.screens import COMMCARE, DENSITY, page_source, screenshot
from uxgrill_core.schema import CoverageState


def audit_screen(*windows, package="com.example.shop", render=page_source, picture=False, **options):
    """Saves the windows as a dump named `screen`, and audits it."""
    Path("screen.xml").write_text(render(*windows, package=package))
    Path("screen.png").unlink(missing_ok=True)
    if picture:
        Path("screen.png").write_bytes(screenshot(*windows))
    return uxgrill.audit(**{"dumps": "screen.xml", "density": DENSITY, **options})


def write_android_manifest(*, journeys=(), mask=(), **block):
    path = Path("uxgrill.yaml")
    manifest = {"android": {"package": COMMCARE, **block}, "journeys": journeys, "mask": mask}
    path.write_text(json.dumps(manifest, indent=1))
    return path


def write_recipe(name, *commands):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(f"appId: {COMMCARE}\n---\n" + "".join(f"- {command}\n" for command in commands))
    return name


def selectors_of(result, check_id):
    return [f.locator.split("|", 2)[2] for f in result.run.findings if f.check_id == check_id]


def state_of(result, check_id, visit=0) -> CoverageState:
    return result.run.record.coverage[visit].checks[check_id].state


@contextmanager
def dead_server():
    """An address that is ours, and at which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"
