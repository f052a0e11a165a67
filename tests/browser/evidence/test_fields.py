"""What the known-answer pages leave out."""

import io
import json
from pathlib import Path

from PIL import Image

from tests.support.audits import write_manifest
from tests.support.bundles import gather
from uxgrill.inputs.manifest import read_manifest
from uxgrill.testing.site import Reply, redirect
from uxgrill_core.evidence import bundle_from_json
from uxgrill_core.scoring import score


def png(width, height):
    Image.new("RGB", (width, height), "teal").save(data := io.BytesIO(), "PNG")
    return Reply(data.getvalue(), headers={"Content-Type": "image/png"})


def test_a_templated_page_shows_every_pattern_that_can_be_measured(evidence, site):
    site["/a.png"] = png(60, 60)
    card = """<div class=card><img src=/a.png alt=""><h3>Quick builds</h3><p>Quick builds always</p><b>99%</b>
        <div class=inner><u>beta</u> <s>soon</s></div><button>Go</button></div>"""
    bundle = evidence(
        """<style>
        body { background: #000; color: oklch(0.87 0.148 202.88); font-family: Arial; text-align: center }
        h1 { background: linear-gradient(#7c3aed, #2563eb) text; color: transparent }
        section { padding: 32px; display: flex }
        .card { width: 200px; padding: 16px; border-radius: 12px; box-shadow: 0 0 9px #f0f; backdrop-filter: blur(4px);
                border-left: 4px solid red; transition: color 1s cubic-bezier(0.3, 1.6, 0.6, 1) }
        .inner { padding: 12px; border: 1px solid; border-radius: 8px }
        .card img:hover { scale: 1.1 } b { font-size: 40px } u { font-family: monospace } s { color: #888; background: #036 }
        </style><h1>Ship</h1>"""
        + f"<section>{card * 5}</section>"
        + "<section></section><dialog></dialog>" * 3
    )
    patterns = score(bundle_from_json(bundle)).patterns
    assert [result.number for result in patterns.results if result.status != "fault"] == [11, 25]
    assert bundle["imageHoverTransforms"]["samples"][0]["scale"] == 1.1
    assert bundle["viewports"]["desktop"]["decorations"]["counts"] == {
        "shadows": 5,
        "blurs": 5,
        "roundedElements": 0,
        "gradientTexts": 1,
    }


def test_an_app_shell_scrolls_its_container_and_widgets_may_slide_or_wait(evidence, site):
    site["/late.png"], site["/big.png"] = png(60, 60), png(900, 300)
    bundle = evidence(
        """<style>
        #pane { position: fixed; inset: 60px 0 0; overflow: auto; scroll-behavior: smooth; background: #fff }
        #drawer { position: fixed; z-index: 1; top: 70px; left: 100%; transition: left 1s } #drawer.open { left: 0 }
        #jump { transition: color 2s } #jump:hover { color: rgb(1, 2, 3) }
        </style>
        <button id=b7f3a91 style="outline: none; margin: 0" onclick="drawer.className = 'open'">☰</button><nav id=drawer><a href=?a>A</a></nav>
        <div id=pane><h1 class=bar style="position: sticky; top: 0; margin: 0">App</h1>
        <a id=jump href="#caf%C3%A9">Jump</a> <a href="#/route">Route</a> <img src=/big.png width=100 alt="">
        <div><template shadowrootmode=open><button aria-expanded=false aria-controls=x
          onclick="setTimeout(() => { this.ariaExpanded = true; this.nextSibling.hidden = false }, 100)"><slot></slot></button><p id=x hidden>Yes</p></template>Open now?</div>
        <div style="height: 1900px"></div><img id=lazy width=60 height=60><h2 id=café>Café</h2></div>
        <script>
        new IntersectionObserver(([seen]) => seen.isIntersecting && (lazy.src = '/late.png')).observe(lazy);
        for (const _ of [1, 2]) console.warn('old api');
        Promise.reject(new RangeError('too far'));
        fetch('/gone').then((answer) => answer.text());
        </script>"""
    )
    scroll = bundle["scroll"]
    assert (scroll["scrollStrategy"], scroll["containerSelector"], scroll["folds"]) == (
        "container",
        "#pane",
        3,
    )
    assert scroll["lazyImages"] == [{"src": f"{site.url}/late.png", "appearedAtFold": 3, "hasAlt": False}]
    assert "bar" in [sticky["classes"] for sticky in scroll["stickyElements"]]
    results = {result["pattern"]: result["passed"] for result in bundle["interactivePromises"]["results"]}
    assert results == {"mobile-menu": True, "anchor-link": True, "accordion": True}
    jump = next(state for state in bundle["hoverStates"] if state["selector"] == "#jump")
    assert jump["after"]["color"] == "rgb(1, 2, 3)"
    assert "Open now?" in [element["text"] for element in bundle["interactiveElements"]]
    assert [stop["selector"] for stop in bundle["focusPass"]["missingIndicators"]] == ["#b7f3a91"]
    assert bundle["personaChecks"]["imageOptimization"]["issues"][0]["ratio"] == 9
    assert [entry["text"] for entry in bundle["console"]["warnings"]] == ["old api"]
    assert [entry["text"] for entry in bundle["console"]["errors"]] == ["Uncaught RangeError: too far"]
    assert bundle["network"]["failed"] == [{"url": f"{site.url}/gone", "status": 404, "type": "fetch"}]


def test_a_persona_signs_in_and_neither_its_secret_nor_masked_text_is_kept(driver, site, monkeypatch):
    monkeypatch.setenv("CLERK_EMAIL", "clerk@example.test")
    monkeypatch.setenv("CLERK_PASSWORD", "swordfish-and-a-long-tail-of-more-words")
    account = """<h1>Account of <span class=who style="background: red">Wilhelmina Quill</span></h1>
        <p>Key swordfish-and-a-long-tail-of-more-words is yours and only yours to keep.</p>
        <button style="outline: none">Message to dear old Wilhelmina Quill</button>
        <script>document.title = 'Wilhelmina Quill'; console.error('Wilhelmina Quill swordfish-and-a-long-tail-of-more-words')</script>"""
    site["/login"] = (
        "<form method=post action=/enter><input id=key type=password><button>Enter</button></form>"
    )
    site["/enter"] = redirect("/account", **{"Set-Cookie": "in=1"})
    site["/account"] = lambda seen: (
        account if "in=1" in seen.headers.get("cookie", "") else redirect("/login")
    )
    login = {
        "start": "/login",
        "steps": ['fill "#key" ${LOGIN_PASSWORD}', "click Enter"],
        "success": "Account of",
    }
    persona = {
        "name": "clerk",
        "login-env-email": "CLERK_EMAIL",
        "login-env-password": "CLERK_PASSWORD",
        "login": login,
    }
    routes = [{"name": "account", "path": "/account", "persona": "clerk"}]
    path = write_manifest(site, routes=routes, personas=[persona], mask=[".who"])
    bundle = gather(driver, None, project=read_manifest(path, base_url=None, build=None))
    assert bundle["viewports"]["desktop"]["a11ySnapshot"]["headings"][0]["text"] == "Account of"
    assert bundle["console"]["errors"][0]["text"] == "[hidden] [hidden]"
    assert not any(word in json.dumps(bundle) for word in ("Wilhel", "sword"))
    for picture in Path().glob("bundle-*.png"):
        with Image.open(picture) as shown:
            assert (255, 0, 0) not in {colour for _, colour in shown.convert("RGB").getcolors(2**24)}
