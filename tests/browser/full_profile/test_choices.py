import shutil
from pathlib import Path

import pytest

import uxgrill
from tests.support.audits import DRIVERS, audit, driver_options, found, run_cli, skips, write_manifest
from tests.support.paths import ROOT
from uxgrill.testing.site import TINY, Reply, page
from uxgrill_core import compare_runs, evaluate

EXAMPLE = ROOT / "examples" / "vague_links.py"
FAULTS = f"""<div class=chat><img id=face src=/x>{TINY}<iframe title=Chat srcdoc="<img id=inner src=/x>"></iframe></div>
<section><h1>Top</h1><h3 id=deep>Deep</h3><img id=photo src=/x></section>"""


def test_no_choice_turns_a_finding_into_a_fixed_one(site):
    site["/"] = FAULTS
    everything = audit(site.url, axe_tags="Best practice")
    assert ("axe-heading-order", "#deep") in found(everything.run.findings)
    assert ("axe-image-alt", "#inner") in [
        (check, name[-6:]) for check, name in found(everything.run.findings)
    ]

    narrowed = audit(site.url, axe_tags="best-practice", exclude=".chat")
    assert found(narrowed.run.findings) == [("axe-heading-order", "#deep"), ("axe-image-alt", "#photo")]
    inside = audit(site.url, include="section")
    assert found(inside.run.findings) == [("axe-image-alt", "#photo")]
    without = audit(site.url, axe_tags="best-practice", off=["axe-image-alt", "target-size-floor"])
    assert found(without.run.findings) == [("axe-heading-order", "#deep")]

    for other in (narrowed, inside, without):
        comparison = compare_runs(everything.run, other.run)
        assert comparison.comparable
        assert comparison.unmeasured
        assert not comparison.fixed


@pytest.mark.parametrize(("framed", "missing"), [("<p>Chat</p>", 2), ("<main><h1>Shop</h1></main>", 0)])
def test_a_page_and_its_frames_need_one_main_and_one_top_heading_between_them(site, framed, missing):
    site["/"] = Reply(f'<!doctype html><title>Shop</title><iframe title=Shop srcdoc="{framed}"></iframe>')
    findings = audit(site.url, axe_tags="best-practice").run.findings
    about_the_page = [one for one in found(findings) if one[0].endswith(("one-main", "heading-one"))]
    assert [name for _, name in about_the_page] == ["html"] * missing


def test_a_region_that_the_page_lacks_is_a_skip(site):
    site["/"] = TINY
    result = audit(site.url, include="#gone")
    assert result.exit_code == 3
    assert "nothing on the page matches include: #gone" in result.run.record.skipped[0].detail


@pytest.mark.parametrize("driver", DRIVERS[:2])
def test_a_viewports_preferences_reach_the_page(site, driver):
    query = "(prefers-color-scheme: dark) and (prefers-reduced-motion) and (forced-colors: active)"
    site["/"] = (
        f"Fine<script>if (matchMedia('{query}').matches && navigator.language == 'pt-BR') document.write(`{TINY}`)</script>"
    )
    preferences = {"color-scheme": "Dark", "reduced-motion": True, "forced-colors": True, "locale": "pt_br"}
    write_manifest(site, routes=[{"path": "/"}], viewports=[{"name": "desktop", **preferences}])
    options = {"only": "target-size-floor", **driver_options(driver)}
    dark = audit(**options)
    assert found(dark.run.findings) == [("target-size-floor", "#tiny")]
    assert site.requests[0].headers["accept-language"].startswith("pt-BR")

    write_manifest(site, routes=[{"path": "/"}])
    assert list(compare_runs(dark.run, audit(**options).run).reasons.values()) == [
        "the viewport's preferences changed"
    ]


def test_a_preference_that_the_browser_ignores_skips_the_viewport(site):
    site["/"] = TINY
    write_manifest(site, routes=[{"path": "/"}], viewports=[{"name": "desktop", "color-scheme": "dark"}])
    assert skips(audit(**driver_options("selenium-firefox"))) == [("viewport:desktop", "device-mismatch")]


def test_the_example_check_runs_under_a_strict_policy_and_is_judged_again_without_its_code(site):
    links = "<p><a id=vague href=/a>Click here</a> or <a id=maybe href=/b aria-describedby=vague>more</a> or <a href=/c>Prices</a> <a hidden href=/d>here</a></p>"
    site["/"] = Reply(page(links), headers={"Content-Security-Policy": "script-src 'none'"})
    shutil.copy(EXAMPLE, "vague.py")
    write_manifest(site, routes=[{"path": "/"}], checks={"own": ["vague.py"]})
    result = audit(only="vague-link")
    assert [(one.check_id, one.locator, one.severity) for one in result.run.findings] == [
        ("vague-link", "/|desktop|#vague", "low")
    ]
    assert [item.locator for item in result.run.review] == ["/|desktop|#maybe"]
    assert "Name the destination" in result.report.read_text()
    Path("vague.py").unlink()
    assert evaluate(uxgrill.load_observations(result.folder)).findings == result.run.findings


def test_an_own_check_that_breaks_is_a_skip_and_spares_the_others(site, monkeypatch, tmp_path):
    site["/"] = TINY
    metadata = tmp_path / "acme-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: acme\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[uxgrill.checks]\nacme = acme_checks\n")
    (tmp_path / "acme_checks.py").write_text(
        "from uxgrill import OwnCheck\n"
        "A = OwnCheck(id='bad-probe', probe='() => missing()', judge=list, measures='', fix='')\n"
        "C = OwnCheck(id='bad-script', probe='() => [1', judge=list, measures='', fix='')\n"
        "D = OwnCheck(id='bad-selector', probe='p => p.select(`a[=`)', judge=list, measures='', fix='')\n"
        "B = OwnCheck(id='bad-judge', probe='() => 0', judge=lambda n: 1 / n, measures='', fix='')\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    result = audit(site.url, checks=["acme"])
    assert found(result.run.findings) == [("target-size-floor", "#tiny")]
    assert [skip.detail for skip in result.run.record.skipped] == [
        "bad-judge: its judge failed: ZeroDivisionError: division by zero",
        "bad-probe: its probe failed: ReferenceError: missing is not defined",
        "bad-script: its probe failed: it is not valid JavaScript (Unexpected token ')')",
        "bad-selector: its probe failed: 'a[=' is not a valid CSS selector",
    ]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"off": "axe-regoin"}, "did you mean axe-region"),
        ({"axe_tags": "wcag3"}, "unknown axe tag wcag3"),
        ({"checks": ["broken.py"]}, "broken.py:2 failed: ValueError: the id axe-mine belongs"),
        ({"checks": ["absent.py"]}, "absent.py cannot be read"),
        ({"checks": ["absent"]}, "neither a .py file nor an installed check"),
    ],
)
def test_a_bad_choice_is_refused(options, complaint):
    Path("broken.py").write_text(
        "import uxgrill\nuxgrill.OwnCheck(id='axe-mine', probe='', judge=list, measures='', fix='')"
    )
    with pytest.raises(uxgrill.InputError, match=complaint):
        audit("http://127.0.0.1:9/", **options)


def test_the_rubrics_findings_say_more_about_their_cause(site):
    tiny = '<button id={} class=tiny aria-label=Close style="margin: 0"></button>'
    body = f"{tiny.format('left')}{tiny.format('right')}<p>{TINY}</p><div id=wide style='width: 2000px'><p>Wide</p></div>"
    site["/"] = body + "<script>console.error('no price for item ' + Date.now())</script>"
    old = audit(site.url)
    evidence = {one.locator.split("|")[2]: one.evidence for one in old.run.findings}
    assert [one["selector"] for one in evidence["document"]["culprits"]] == ["#wide"]
    assert [evidence[name]["meetsSpacingException"] for name in ("#left", "#right", "#tiny")] == [
        False,
        False,
        True,
    ]

    site["/"] = site.pages["/"] + "<script>null.total</script>"
    new = audit(site.url)
    ((gained,),) = compare_runs(old.run, new.run).new_errors.values()
    assert "total" in gained
    assert gained in run_cli("compare", old.folder, new.folder, "--format", "text").stdout
