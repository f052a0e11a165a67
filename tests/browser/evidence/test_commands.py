import json
from pathlib import Path

import pytest

import uxgrill
from tests.support.audits import run_cli, write_manifest
from tests.support.bundles import DESKTOP, bundle_json, font, text
from uxgrill.testing.site import Reply


def test_a_manifests_routes_get_a_bundle_each_and_a_failed_load_exits_3(site):
    site["/"] = "<h1>Home</h1>"
    write_manifest(site, routes=[{"name": "Home", "path": "/"}, {"name": "../gone", "path": "/gone"}])
    Path("a.html").write_text("Lorem ipsum")
    done = run_cli("evidence", "--out", "bundles", "--deep", "--root", ".")
    assert (done.returncode, "gone.json: the page did not load: HTTP 404" in done.stderr) == (3, True)
    home = uxgrill.load_bundle("bundles/home.json")
    assert (home.meta.mode, home.source_patterns[0].id, home.confidence.source_grepped) == (
        "deep",
        "S12",
        True,
    )

    Path("bundles").rename("moved")
    run_cli("score", "moved/home.json", "--html", "score.html")
    assert (
        Path("score.html").read_text().count("data:image/jpeg")
        == len([*Path("moved").glob("home-*.png")])
        >= 3
    )
    assert run_cli("score", "moved/gone.json").returncode == 3


@pytest.mark.parametrize(
    ("url", "options", "message"),
    [
        ("example", {}, "must be a whole URL"),
        (None, {}, "nothing to collect"),
        ("http://127.0.0.1/", {"out": "."}, "is a folder"),
        ("http://127.0.0.1/", {"root": "nowhere"}, "nowhere: is not a folder"),
        ("http://127.0.0.1/", {"persona": "clerk"}, "persona clerk is not in the manifest"),
        ("http://127.0.0.1/", {"driver": "appium"}, "appium"),
    ],
)
def test_bad_input_is_refused_before_a_browser_starts(url, options, message):
    with pytest.raises(uxgrill.InputError, match=message):
        uxgrill.collect_evidence(url, **{"out": "b.json", **options})
    assert list(Path().iterdir()) == []


def test_score_compares_and_keeps_a_pages_text_as_text():
    markup = "<script>x</script>\x1b[2J[red]"
    styled = {
        f"{DESKTOP}.contrast": [text(False, fg="red;position:fixed")],
        f"{DESKTOP}.typography.h1": font(34, "a;color:red"),
    }
    Path("old.json").write_text(json.dumps(bundle_json()))
    Path("new.json").write_text(json.dumps(bundle_json({"title": markup, **styled})))
    done = run_cli("score", "new.json", "--baseline", "old.json", "--html", "s.html", "--format", "text")
    assert done.returncode == 0
    assert "Against the baseline: 20 to 18 (-2)" in done.stdout
    assert "\x1b" not in done.stdout
    page = Path("s.html").read_text()
    assert not any(piece in page for piece in ("<script>", 'fill="red', 'a;color:red">'))
    as_json = json.loads(run_cli("score", "new.json", "--baseline", "old.json", "--format", "json").stdout)
    assert as_json["comparison"]["pillars"]["accessibility"]["rules"]["new"] == ["low-contrast"]
    assert run_cli("score", "new.json", "--html", "new.json").returncode == 2


def test_a_failed_visit_replaces_no_good_bundle_and_the_folder_ignores_itself(site):
    site["/a"] = site["/b"] = "<h1>Shop</h1>"
    write_manifest(site, routes=[{"path": "/a"}, {"path": "/b"}])
    first, second = uxgrill.collect_evidence(out="bundles")
    before = {path: path.read_bytes() for path in (first, second)}
    site["/a"] = Reply("Down", 503)
    with pytest.raises(uxgrill.CannotMeasureError, match=r"is left as it was.*503"):
        uxgrill.collect_evidence(out="bundles")
    assert [path.read_bytes() == before[path] for path in (first, second)] == [True, False]
    assert Path("bundles/.gitignore").read_text().endswith("\n*\n")
