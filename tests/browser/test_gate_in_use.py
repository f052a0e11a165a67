"""The gate on a released baseline, and on a journey's states."""

import shutil
from pathlib import Path

import uxgrill
from tests.support.audits import audit, run_cli, write_manifest
from tests.support.paths import ROOT

BASELINE = "uxgrill-baseline.jsonl"
OPTIONS = ("--viewport", "desktop", "--no-screenshots", "--format", "text", "--baseline", BASELINE)


def edit(old, new, path=Path("site/index.html")):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_format_1_baseline_gates_and_one_update_loses_no_entry():
    shutil.copytree(ROOT / "tests/data/format-1/rows/site", "site")
    shutil.copy(ROOT / "tests/data/format-1/rows" / BASELINE, BASELINE)
    edit("Isaura", "Zebedee")
    edit("isaura", "zebedee")
    edit('<button id="export"></button>', "")
    done = run_cli("audit", "site", *OPTIONS)
    assert done.returncode == 0
    assert "0 new, 8 persisting, 0 fixed, 3 unmeasured" in done.stdout
    assert "one `uxgrill baseline` brings it up to date" in done.stdout + done.stderr

    assert run_cli("baseline").returncode == 0
    stored = Path(BASELINE).read_text()
    assert '"schema_version":2' in stored
    assert not [name for name in ("ottoline", "barnaby", "isaura", "zebedee") if name in stored.lower()]

    edit("h1>", "div>")
    done = run_cli("audit", "site", *OPTIONS)
    assert done.returncode == 1
    assert "1 new, 8 persisting, 0 fixed, 3 unmeasured" in done.stdout
    assert "the heading has become a plain element" in " ".join(done.stdout.split())
    assert "brings it up to date" not in done.stdout + done.stderr


def test_the_state_of_a_journey_is_compared_as_a_route_is(site):
    menu = """<button id="more" aria-expanded="false" onclick="menu.hidden = false">More</button>
        <ul id="menu" hidden><li><a href="/help">Help</a></li></ul>"""
    site["/"] = menu
    write_manifest(
        site, journeys=[{"name": "open", "steps": ["click More", "audit menu"], "success": "Help"}]
    )
    uxgrill.save_baseline(audit().folder)
    site["/"] = menu.replace(' aria-expanded="false"', "")
    [lost] = audit(baseline=BASELINE).blocking
    assert (lost.check_id, lost.locator) == ("semantics-lost", "open: menu|desktop|#more")


def test_a_format_1_baseline_knows_how_pale_a_text_was():
    shutil.copytree(ROOT / "tests/data/format-1/rows/site", "site")
    shutil.copy(ROOT / "tests/data/format-1/rows" / BASELINE, BASELINE)
    edit("#999", "#ccc")
    done = run_cli("audit", "site", *OPTIONS)
    assert done.returncode == 1
    assert "axe-color-contrast (4): " in done.stdout
    assert "why new: fell from 2.85:1 to 1.6:1\n" in done.stdout


def test_a_target_whose_set_size_shrinks_is_new_although_its_words_change_too(site):
    def audit_with(side, label, **options):
        site["/"] = (
            f'<a id="pay" href="/pay" style="display: block; width: {side}px; height: {side}px">{label}</a>'
        )
        return audit(site.url, only=["target-size-floor"], **options)

    before = audit_with(22, "A")
    after = audit_with(12, "B", baseline=before.folder)
    assert list(after.comparison.why_new.values()) == ["shrank from 22x22 to 12x12"]
