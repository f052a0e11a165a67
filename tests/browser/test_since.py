"""`audit --since` on real browsers: it carries over what is unchanged, and nothing else."""

import gzip
import io
import json
import random
import shutil
import zlib
from pathlib import Path

import pytest
from PIL import Image

import uxgrill
from tests.support.audits import audit, carried, driver_options, stored_text, write_manifest
from uxgrill.testing.site import TINY, Reply, page, redirect

FONTS = sorted(Path("/usr/share/fonts").rglob("*.ttf"), key=lambda font: font.stat().st_size)[:2]


def file(body, kind, **headers):
    return Reply(body, headers={"Content-Type": kind, **headers})


def png(side):
    Image.new("RGB", (side, side)).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def no_browser(monkeypatch):
    monkeypatch.setattr("uxgrill_playwright.driver.launch", lambda _: pytest.fail("a browser was started"))


@pytest.mark.parametrize("driver", ["playwright-chromium", "selenium-chromium"])
def test_a_change_to_anything_that_a_page_got_is_measured(site, other_site, driver):
    state = {"version": "1"}
    sheet = '<h1>Shop</h1><link rel="stylesheet" href="{}">'.format

    def changing(is_affected):
        return lambda request: file(f"/* {is_affected(request) and state['version']} */", "text/css")

    def changed_after_the_browser_got_it(request):
        state["asked"] = state.get("asked", 0) + 1
        return f"<h1>Shop {state['asked'] > 1}</h1>"

    site["/packed.css"] = file(
        gzip.compress("\ufeff/* é */".encode()), "text/css", **{"Content-Encoding": "gzip"}
    )
    site["/old.css"] = redirect("/packed.css")
    site["/browsers.css"] = changing(lambda request: "text/css" in request.headers.get("accept", ""))
    site["/members.css"] = changing(lambda request: "seen=1" in request.headers.get("cookie", ""))
    cookie = {"Set-Cookie": "seen=1; HttpOnly"}
    site["/inner"] = lambda _: f"<h2>Frame {state['version']}</h2>"
    site["/worker.js"] = file("", "text/javascript")
    unchanged = {
        "/same": sheet("/old.css") + sheet("/gone.css"),
        "/same-cookie": Reply(page(sheet("/packed.css")), headers=cookie),
    }
    changed = {
        "/accept": sheet("/browsers.css"),
        "/cookie": Reply(page(sheet("/members.css")), headers=cookie),
        "/found": sheet("/packed.css") + sheet("/missing.css"),
        "/frame": '<h1>Shop</h1><iframe title="Inner" src="/inner"></iframe>',
        "/policy": lambda _: Reply(
            page("<h1>Shop</h1>"), headers={"Permissions-Policy": f"x{state['version']}=()"}
        ),
        "/race": changed_after_the_browser_got_it,
    }
    unknown = {
        "/other": f'<h1>Shop</h1><img alt="" src="{other_site.url}/a.png">',
        "/post": '<h1>Shop</h1><script>fetch("/same", {method: "POST"})</script>',
        "/socket": "<h1>Shop</h1><script>new WebSocket(`ws://${location.host}/`)</script>",
        "/worker": '<h1>Shop</h1><script>navigator.serviceWorker.register("/worker.js")</script>',
    }
    site.pages |= unchanged | changed | unknown
    urls = [site.url + path for path in unchanged | changed | unknown]
    options = {"only": "title-mismatch", **driver_options(driver)}
    first = audit(*urls, **options)
    state["version"], site["/missing.css"] = "2", file("", "text/css")

    second = audit(*urls, since=first.folder, **options)

    assert second.run.record.measured_everything
    assert carried(second) == sorted(unchanged)
    assert sorted(second.warnings) == [
        "1 visit could not be carried over: it sent a POST, or another request that is no GET",
        "1 visit could not be carried over: it used another origin",
        "2 visits could not be carried over: it used a worker or a socket",
    ]


def test_what_a_later_pass_of_the_full_profile_loads_counts(site):
    site["/"] = '<h1>Shop</h1><style>@media (max-width: 400px) { h1 { background: url("/a.png") } }</style>'
    site["/plain"] = "<h1>Shop</h1>"
    site["/a.png"] = file(png(2), "image/png")
    urls, options = (site.url + "/", site.url + "/plain"), {"profile": "full", "only": "reflow-320"}
    first = audit(*urls, **options)
    site["/a.png"] = file(png(3), "image/png")
    second = audit(*urls, since=first.folder, **options)
    assert (carried(second), second.warnings) == (["/plain"], ())


def test_a_persona_signs_in_afresh_and_no_secret_is_stored(site, monkeypatch):
    monkeypatch.setenv("SHOP_USER", "ana@example.com")
    monkeypatch.setenv("SHOP_PASSWORD", "tulip-field")
    sessions = []

    def sign_in(request):
        sessions.append(f"session-of-login-{len(sessions)}")
        return redirect("/home", **{"Set-Cookie": f"sid={sessions[-1]}; HttpOnly"})

    def for_members(body):
        return lambda request: (
            body if sessions[-1] in request.headers.get("cookie", "") else redirect("/login")
        )

    form = '<input name="user" aria-label="User"><input name="pw" type="password" aria-label="Password">'
    site["/login"] = f'<form method="post" action="/session">{form}<button>Sign in</button></form>'
    site["/session"], site["/home"] = sign_in, for_members("<h1>Welcome</h1>")
    site["/masked"] = for_members('<h1>Card</h1><p class="private">123</p>')
    site["/password"] = for_members("<h1>Settings</h1><!-- tulip-field -->")
    steps = ["fill [name=user] ${LOGIN_EMAIL}", "fill [name=pw] ${LOGIN_PASSWORD}", "click button"]
    login = {"start": "/login", "steps": steps, "success": "Welcome"}
    persona = {
        "name": "ana",
        "login-env-email": "SHOP_USER",
        "login-env-password": "SHOP_PASSWORD",
        "login": login,
    }
    routes = [{"path": path, "persona": "ana"} for path in ("/home", "/masked", "/password")]
    write_manifest(site, personas=[persona], routes=routes, mask=[".private"])
    first = audit(only="title-mismatch")

    second = audit(only="title-mismatch", since=first.folder)

    assert (carried(second), len(sessions)) == (["/home"], 2)
    assert not any(secret in stored_text(".uxgrill") for secret in ("tulip-field", "session-of-login"))
    stored = [json.loads(path.read_text()) for path in (second.folder / "inputs").iterdir()]
    assert sorted(len(inputs["resources"]) for inputs in stored) == [0, 0, 1]


@pytest.fixture(scope="module")
def shards(tmp_path_factory):
    """A folder with a built site of two pages, and its run as merged from two shards."""
    home = tmp_path_factory.mktemp("since")
    (home / "site").mkdir()
    for name in "ab":
        (home / f"site/{name}.html").write_text(page(f"<h1>Page {name}</h1>{TINY}"))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home)
        parts = [audit("site", screenshots=True, shard=f"{index}/2").folder for index in (1, 2)]
        uxgrill.merge(parts, out="first")
    return home


@pytest.fixture
def again(shards):
    shutil.copytree(shards, ".", dirs_exist_ok=True)
    return lambda since="first", **options: audit("site", **{"screenshots": True, "since": since, **options})


def test_a_run_that_is_carried_over_needs_no_browser_and_stands_alone(again, monkeypatch):
    no_browser(monkeypatch)
    first = uxgrill.load_run("first")
    uxgrill.save_baseline("first", "baseline.jsonl")
    parts = [again(shard=f"{index}/2").folder for index in (1, 2)]
    second = uxgrill.merge(parts, out="second")
    shutil.rmtree("first")

    third = again("second", baseline="baseline.jsonl", fail_on="low")

    assert third.passed
    assert third.run.findings == first.findings != ()
    assert third.run.record.header.carried_over == second.run.record.header.carried_over
    assert (third.folder / third.run.findings[0].evidence["screenshotFull"]).is_file()
    for kind in ("markdown", "html", "sarif", "junit", "csv"):
        assert "Carried over unchanged: 2 of 2 visits, measured 20" in uxgrill.report(third.folder, kind), (
            kind
        )


def rewrite_inputs(change):
    """Changes the first page's inputs and their checksum, as someone who forges a run would."""
    path, sums = next(Path("first/inputs").glob("_a*")), Path("first/checksums.json")
    path.write_text(json.dumps(change(json.loads(path.read_text()))))
    checksum = {f"inputs/{path.name}": zlib.crc32(path.read_bytes())}
    sums.write_text(json.dumps(json.loads(sums.read_text()) | checksum))


def with_request(**fields):
    return lambda inputs: inputs | {"resources": [*inputs["resources"], inputs["resources"][0] | fields]}


class StartedError(Exception):
    """Ends an audit when it begins to measure, and says how many visits it had left."""


def visits_left(again, **options):
    def stop(done, total):
        raise StartedError(total)

    with pytest.raises(StartedError) as raised:
        again(on_progress=stop, **options)
    return raised.value.args[0]


@pytest.mark.parametrize(
    "change",
    [
        lambda inputs: inputs | {"measured_at": "2020-01-01T00:00:00Z"},
        lambda inputs: inputs | {"measured_at": "soon"},
        lambda inputs: inputs | {"pictures": ["../site/a.html"]},
        lambda inputs: inputs | {"resources": []},
        lambda inputs: [],
        with_request(path="/a.html?logout"),
        with_request(headers=[["x-http-method-override", "DELETE"]]),
        with_request(headers=[["accept", "a\r\nb: c"]]),
    ],
)
def test_forged_inputs_cost_only_their_visit(again, change):
    rewrite_inputs(change)
    assert visits_left(again) == 1


@pytest.mark.parametrize(
    ("pattern", "left"),
    [("screenshots/_a*", 1), ("measures/_a*", 1), ("axe/_a*", 1), ("run.json", 2), ("checksums.json", 2)],
)
def test_a_damaged_file_costs_only_time(again, pattern, left):
    path = next(Path("first").glob(pattern))
    path.write_bytes(path.read_bytes()[:-9])
    assert visits_left(again) == left


def test_other_settings_or_another_time_zone_carry_nothing_over(again, monkeypatch):
    assert visits_left(again, viewports=["desktop", "mobile"], fail_on="never") == 2
    for options in (
        {"off": "title-mismatch"},
        {"exclude": "h1"},
        {"screenshots": False},
        {"since": "nowhere"},
    ):
        assert visits_left(again, **options) == 2
    with monkeypatch.context() as patch:
        patch.setattr("uxgrill.commands.audit.job.installed_browser", lambda *_: "chromium 1.0 (chromium)")
        assert visits_left(again) == 2
    monkeypatch.setenv("TZ", "Pacific/Auckland")
    assert visits_left(again) == 2


def test_an_own_check_judges_the_stored_answer_again(again):
    banned = ["Page c"]

    def judge(headings):
        return [uxgrill.Problem(element, "banned") for element, text in headings if text in banned]

    probe = "(page) => page.select('h1').map((one) => [one, one.textContent])"
    check = uxgrill.OwnCheck(id="banned", probe=probe, judge=judge, measures="Words", fix="Reword it")
    first = again(checks=check)
    assert visits_left(again, since=first.folder, checks=check) == 0
    banned.append("Page a")
    assert visits_left(again, since=first.folder, checks=check) == 1


def site_files(name, chance):
    """The files of one page. Each has a random content that bears on the page's findings."""
    button = f'<button id="b{chance.randrange(999)}"></button>'
    links = f'<link rel="stylesheet" href="{name}.css"><script defer src="{name}.js"></script>'
    picture = f'<a href="/" style="display: inline-block"><img alt="Home" src="{name}.png"></a>'
    script = f"""fetch("{name}.json").then((reply) => reply.json()).then((id) => document.body.firstChild
        .insertAdjacentHTML("beforeend", `<input id="${{id}}"><input id="s{chance.randrange(999)}">`))"""
    font = f"@font-face {{ font-family: Own; src: url({name}.ttf) }}"
    return {
        f"{name}.html": page(
            f'{links}<h1>Shop</h1>{button}<p>{picture}</p><a id="word" href="/">mill</a>'
        ).encode(),
        f"{name}.css": f'@import "{name}-more.css"; {font} #word {{ font: {chance.randint(9, 19)}px Own; display: inline-block }}'.encode(),
        f"{name}-more.css": f"h1 {{ color: #{chance.randint(0xAAA, 0xEEE):x} }}".encode(),
        f"{name}.js": script.encode(),
        f"{name}.json": json.dumps(f"d{chance.randrange(999)}").encode(),
        f"{name}.png": png(chance.randint(8, 40)),
        f"{name}.ttf": chance.choice(FONTS).read_bytes() + bytes(chance.randrange(999)),
    }


def test_after_random_changes_it_gives_the_findings_of_a_fresh_run():
    chance, site, names = random.Random(31), Path("site"), list("abcde")
    site.mkdir()
    for name in names:
        for path, data in site_files(name, chance).items():
            (site / path).write_bytes(data)
    kinds = [path.removeprefix("a") for path in site_files("a", chance)]
    chance.shuffle(kinds)
    options = {"workers": 5, "only": ["axe-violations", "target-size-floor", "target-size-target"]}
    latest = audit("site", **options)

    for changed_kinds in (kinds[:4], kinds[4:]):
        chance.shuffle(names)
        for name, kind in zip(names, changed_kinds, strict=False):
            (site / (name + kind)).write_bytes(site_files(name, chance)[name + kind])
        before, latest = latest, audit("site", since=latest.folder, **options)

        assert latest.run.findings == audit("site", **options).run.findings != before.run.findings
        assert carried(latest) == sorted(f"/{name}.html" for name in names[len(changed_kinds) :])
