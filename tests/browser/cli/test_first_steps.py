"""From nothing to a gate, in a real browser."""

import json
from pathlib import Path

import pytest

from tests.support.audits import CROWDED, stored_text
from tests.support.stored_runs import command
from uxgrill.testing.site import Reply, redirect

QUICK = ("--viewport", "desktop", "--no-screenshots", "--only", "target-size-floor")
FORM = '<form method="post"><input name="who" aria-label="Who"><input type="password" name="word" aria-label="Word"><button>Go</button></form>'


@pytest.fixture
def members_only(site, monkeypatch):
    def login(seen):
        return (
            redirect("/app/", **{"Set-Cookie": "in=yes; Path=/"})
            if seen.body == "who=margaret&word=plum-tree"
            else FORM
        )

    def guarded(body):
        return lambda seen: body() if "in=yes" in seen.headers.get("cookie", "") else redirect("/login")

    site.fault = ""
    site["/login"] = login
    site["/app/"] = guarded(
        lambda: f'{CROWDED}<p>See <a href="list">the list</a> or <a href="/leave">log out</a></p>'
    )
    site["/app/list"] = guarded(lambda: site.fault or "Fine")
    monkeypatch.setenv("UXGRILL_USER", "margaret")
    monkeypatch.setenv("UXGRILL_PASSWORD", "plum-tree")
    return site


def test_init_audit_baseline_a_green_gate_and_a_red_one(members_only):
    assert json.loads(command("init", f"{members_only.url}/app/", "--login", "--format", "json").stdout)[
        "routes"
    ] == [
        "/app/",
        "/app/list",
        "/login",
    ]
    assert command("audit", *QUICK).exit_code == 1
    command("baseline")
    gate = ("audit", *QUICK, "--baseline", "uxgrill-baseline.jsonl", "--format", "text")
    assert command(*gate).exit_code == 0
    members_only.fault = CROWDED
    red = command(*gate)
    assert (red.exit_code, "/app/list|desktop|#tiny" in red.stdout, "/app/|desktop" in red.stdout) == (
        1,
        True,
        False,
    )
    assert "/leave" not in [request.target for request in members_only.requests]
    assert "plum-tree" not in stored_text(".")


def test_a_login_that_fails_gives_no_manifest(members_only, monkeypatch):
    monkeypatch.setenv("UXGRILL_PASSWORD", "wrong-word")
    done = command("init", f"{members_only.url}/app/", "--login")
    assert (done.exit_code, Path("uxgrill.yaml").exists(), "wrong-word" in done.output) == (3, False, False)


def test_links_that_a_script_draws_are_found(site):
    site["/"] = "<script>document.querySelector('main').innerHTML = '<a href=/drawn>Go</a>'</script>"
    site["/drawn"] = "Fine"
    assert json.loads(command("init", site.url, "--format", "json").stdout)["routes"] == ["/", "/drawn"]


def test_audit_takes_a_sitemap_in_the_place_of_a_page(site):
    site["/sitemap.xml"] = Reply(f"<urlset><url><loc>{site.url}/a</loc></url></urlset>")
    site["/a"] = CROWDED
    [finding] = json.loads(command("audit", f"{site.url}/sitemap.xml", *QUICK, "--format", "json").stdout)[
        "findings"
    ]
    assert finding["locator"] == "/a|desktop|#tiny"
