import json
from pathlib import Path

import pytest

import uxgrill
from tests.support.audits import DRIVERS, audit, driver_options, found, run_cli, write_manifest
from uxgrill.testing.site import Reply
from uxgrill_core.css.colours import parse_colour

CSS = {"Content-Type": "text/css"}

THEME = """/* The theme */
:root { --grey: #999999; --quiet: var(--grey) }
.note { color: var(--quiet) }
.button {
  color: #fff;
  background: #3b9cff; transition: all 9s
}
.plain { background: #eee; color: #000 }
.unused { color: #ccc }
@layer base { @layer parts { @media (min-width: 300px) { .card { & .hint { color: #e8a33d !important } } } } }
.faded { opacity: 0.3; transition: all 9s }
"""

TEXTS = """<p class="note">Note</p><p class="note" style="background-color: #f0f0f0">Note on grey</p>
<p class="button">Button</p><p class="button plain">Plain</p>
<div class="card"><p class="hint">Hint</p></div><p class="faded">Faded</p><p style="color: #aaa">Inline</p>
<x-part id="part"><template shadowrootmode="open"><p class="note" style="color: #bbb">Inside</p></template></x-part>"""


def document(body, head=""):
    return Reply(
        '<!doctype html><html lang="en"><head><meta name="viewport" content="width=device-width"><title>Test</title>'
        f"{head}</head><body><main>{body}</main></body></html>"
    )


def link(address):
    return f'<link rel="stylesheet" href="{address}">'


def fresh_audit(site, **options):
    """With the written sheet loaded as a user would load it."""
    site["/fix.css"] = Reply(Path("fix.css").read_text(), headers=CSS)
    for path, reply in list(site.pages.items()):
        site[path] = Reply(reply.body.replace("</head>", link("/fix.css") + "</head>"), headers=reply.headers)
    return audit(**options).run.findings


@pytest.mark.parametrize("name", DRIVERS[:2])
def test_colours_are_traced_to_their_lines_and_fixed_on_every_background(site, other_site, name):
    other_site["/theme.css"] = Reply(THEME, headers=CSS)
    site["/"] = document(TEXTS, link(f"{other_site.url}/theme.css"))
    site["/other"] = document('<p class="button" style="color: #000">Another app with the same class</p>')
    Path("styles").mkdir()
    Path("styles/theme.css").write_text(THEME)
    write_manifest(site, routes=[{"path": "/"}, {"path": "/other"}])
    audit(only="axe-color-contrast", **driver_options(name))

    outcome = uxgrill.fix(out="fix.css")
    fixes = {fix.was: fix for fix in outcome.mends}
    assert {was: (str(fix.source), len(fix.removes)) for was, fix in fixes.items()} == {
        "--grey: #999999": ("styles/theme.css:2", 2),
        "background: #3b9cff": ("styles/theme.css:6", 1),
        "color: #e8a33d": ("styles/theme.css:10", 1),
        "opacity: 0.3": ("styles/theme.css:11", 1),
        "color: #aaa": ("/:3", 1),
    }
    assert fixes["--grey: #999999"].now == "--grey: #6d6d6d"
    assert parse_colour(fixes["color: #e8a33d"].now.split()[1]).hue == pytest.approx(37, abs=3)
    assert ":where(:not(.plain))" in fixes["background: #3b9cff"].css
    assert "@layer base.parts" in fixes["color: #e8a33d"].css
    assert [one.reason for one in outcome.unmended] == [
        "it is inside a frame or a shadow root, which a style sheet of the page does not reach"
    ]
    assert [one.evidence["selector"] for one in fresh_audit(site, only="axe-color-contrast")] == [
        "#part >>> :host > p"
    ]


def test_sizes_focus_and_overflow_are_fixed_and_a_rule_that_adds_a_finding_is_not_kept(site):
    style = """<style>
body { margin: 0 }
.icon { width: 16px; height: 16px; padding: 0 }
.tight { width: 12px; height: 44px; padding: 0; flex: none }
button:focus { outline: none }
.banner { width: 900px }
</style>"""
    site["/"] = document('<button class="icon" aria-label="Close"></button><p class="banner">Sale</p>', style)
    row = '<button class="tight" aria-label="Day"></button>' * 12
    site["/row"] = document(f'<div style="display: flex">{row}</div>', style)
    write_manifest(site, routes=[{"path": "/"}, {"path": "/row"}])
    options = {
        "viewports": "mobile",
        "only": ["target-size-floor", "target-size-target", "horizontal-overflow", "focus-not-visible"],
    }
    result = audit(**options, screenshots=True)

    done = run_cli("fix", "--out", "fix.css", "--all", "--format", "json")
    answer = json.loads(done.stdout)
    assert (
        done.returncode,
        {one["was"]: (one["source"]["line"], one["now"]) for one in answer["mends"]},
    ) == (
        0,
        {
            "height: 16px": (3, "min-width: 44px; min-height: 44px"),
            "outline: none": (5, "outline: revert"),
            "width: 900px": (6, "max-width: 100%"),
        },
    )
    [left] = answer["unmended"]
    assert left["reason"] == ".tight { min-width: 44px } would worsen horizontal-overflow on /row (mobile)"
    after = fresh_audit(site, **options)
    assert {one.fingerprint for one in after} == set(left["fingerprints"])
    [icon] = (one for one in answer["mends"] if one["was"] == "height: 16px")
    assert icon["before"]["box"]["width"] < icon["after"]["box"]["width"] == 44
    assert (result.folder / icon["after"]["picture"]).exists()


def test_two_rules_that_worsen_the_same_check_are_both_dropped(site):
    style = (
        "<style>body { margin: 0 } .day, .week { width: 12px; height: 44px; padding: 0; flex: none }</style>"
    )
    day, week = (f'<button class="{name}" aria-label="{name}"></button>' for name in ("day", "week"))
    site["/days"] = document(f'<div style="display: flex">{day * 20}</div>', style)
    site["/weeks"] = document(f'<p>{day * 2}</p><div style="display: flex">{week * 20}</div>', style)
    write_manifest(site, routes=[{"path": "/days"}, {"path": "/weeks"}])
    audit(viewports="mobile", only=["target-size-floor", "horizontal-overflow"])

    result = uxgrill.fix(out="fix.css", workers=1)  # one tab, which must not keep an earlier round's rules
    assert sorted(left.reason for left in result.unmended) == [
        ".day { min-width: 24px } would worsen horizontal-overflow on /days (mobile)",
        ".week { min-width: 24px } would worsen horizontal-overflow on /weeks (mobile)",
    ]
    assert result.mends == ()


def test_no_step_is_taken_again_and_a_route_that_is_gone_is_said(site):
    site["/"] = site["/gone"] = site["/start"] = document(
        '<p style="color: #aaa">Pale</p><button>Buy</button>'
    )
    journey = {
        "name": "buy",
        "start": "/start",
        "steps": ["click button", "audit bought"],
        "success": "never",
    }
    write_manifest(
        site,
        routes=[{"path": "/"}, {"path": "/gone"}, {"path": "/start", "steps": ["click button"]}],
        journeys=[journey],
    )
    assert len(found(audit(only="axe-color-contrast").run.findings)) == 4
    site["/gone"] = Reply(status=503)
    site.requests.clear()

    done = run_cli("fix", "--out", "fix.css", "--format", "text")
    assert (done.returncode, "/start" in {one.target for one in site.requests}) == (3, False)
    for words in (
        "1 of 4 findings removed",
        "give --repeat-steps",
        "could not be measured: HTTP 503",
        "fix replays none",
    ):
        assert words in done.stdout
    assert "Not proved on /gone (desktop): HTTP 503" in Path("fix.css").read_text()


def test_a_fix_during_which_the_app_goes_down_replaces_no_earlier_result(site):
    site["/"] = up = document(
        '<p class="muted">Closed on Sundays</p>', "<style>.muted { color: #aaa }</style>"
    )
    write_manifest(site, routes=[{"path": "/"}])
    folder = audit(only="axe-color-contrast").folder
    assert uxgrill.fix(out="fix.css").mends

    def files():
        return [path.read_bytes() for path in (Path("fix.css"), *sorted(folder.rglob("*.*")))]

    before = files()
    for out in ("fix.css", "other.css"):
        answers = iter([up])
        site["/"] = lambda _, answers=answers: next(answers, Reply("Down", 503))
        assert (run_cli("fix", "--out", out).returncode, files() == before) == (3, True)
    assert Path("other.css").exists()


def test_only_faults_are_fixed_and_each_text_in_its_own_place(site):
    style = """<style>
.bar.cream { background: #faf3e0 }
.bar.dark { background: #1e1e1e }
.note { color: #999 }
.field::placeholder { color: #ccc }
.icon { width: 16px; height: 16px; padding: 0 }
.roomy { width: 30px; height: 30px }
</style>"""
    bars = "".join(f'<div class="bar {tone}"><p class="note">Open</p></div>' for tone in ("cream", "dark"))
    icons = '<button class="icon" aria-label="Close"></button>' * 2
    site["/"] = document(
        f'{bars}{icons}<p><button class="roomy">A</button><input class="field" placeholder="Find">', style
    )
    write_manifest(site, routes=[{"path": "/"}])
    options = {"only": ["axe-color-contrast", "target-size-floor", "target-size-target"]}
    audit(**options)

    assert {fix.selector: fix.now for fix in uxgrill.fix(out="fix.css").mends} == {
        ".note:where(div.bar.cream p.note)": "color: #6f6f6f",
        "input.field::placeholder": "color: #767676; opacity: 1",
        ".icon": "min-width: 24px; min-height: 24px",
    }
    assert all(finding.is_advice for finding in fresh_audit(site, **options))
