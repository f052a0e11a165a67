import json
import stat
import subprocess
from pathlib import Path

import pyotp
import pytest

from tests.support.audits import DRIVERS, UXGRILL, audit, driver_options, found, stored_text, write_manifest
from tests.support.faults import wait_until
from tests.support.single_sign_on import PASSWORD, SECRET, USER, provider_for
from tests.support.stored_runs import command
from uxgrill.inputs.manifest import read_manifest
from uxgrill.testing.site import TINY, Reply, redirect

STEPS = [
    "fill Email ${LOGIN_EMAIL}",
    "click Next",
    "fill Password ${LOGIN_PASSWORD}",
    "press Enter",
    "fill Code ${LOGIN_OTP}",
    "press Enter",
]


@pytest.fixture
def provider(site, monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    for name, value in {"USER": USER, "PASSWORD": PASSWORD, "OTP_SECRET": SECRET}.items():
        monkeypatch.setenv(f"UXGRILL_{name}", value)
    with provider_for(site) as running:
        yield running


def audit_orders(site, providers, driver=DRIVERS[0], steps=STEPS):
    persona = {
        "name": "buyer",
        "identity-providers": providers,
        "login-env-email": "UXGRILL_USER",
        "login-env-password": "UXGRILL_PASSWORD",
        "login-env-otp": "UXGRILL_OTP_SECRET",
        "login": {"start": "/orders", "steps": steps, "success": "Your orders"},
    }
    write_manifest(site, personas=[persona], routes=[{"path": "/orders", "persona": "buyer"}])
    return audit(only="target-size-floor", **driver_options(driver))


@pytest.mark.parametrize("driver", DRIVERS[:2])
def test_a_login_through_a_provider_with_a_one_time_code(site, provider, driver):
    result = audit_orders(site, [provider.url], driver)
    assert (result.run.record.skipped, found(result.run.findings)) == ((), [("target-size-floor", "#tiny")])
    [code] = provider.codes
    assert not [secret for secret in (PASSWORD, SECRET) if secret in stored_text(".uxgrill")]
    assert not [request for request in site.requests if PASSWORD in str(request) or code in request.body]


def test_a_provider_that_is_not_named_gets_nothing(site, provider):
    [skip] = audit_orders(site, []).run.record.skipped
    assert f"another origin, {provider.url}. If that is where people sign in" in skip.detail


@pytest.mark.parametrize(("driver", "field", "steps"), [(DRIVERS[0], "code", 6), (DRIVERS[1], "password", 4)])
def test_a_post_that_the_provider_sends_on_reaches_no_third_origin(
    site, provider, other_site, driver, field, steps
):
    provider.diverts[field] = other_site.url
    assert audit_orders(site, [provider.url], driver, STEPS[:steps]).exit_code == 3
    assert (provider.diverts, other_site.requests) == ({}, [])


def test_init_writes_a_login_of_three_pages_for_a_named_provider_only(site, provider):
    refused = command("init", f"{site.url}/orders", "--login")
    assert (refused.exit_code, f"give --identity-provider {provider.url}" in refused.stderr) == (3, True)
    assert (
        command("init", f"{site.url}/orders", "--login", "--identity-provider", provider.url).exit_code == 0
    )
    [persona] = read_manifest(Path("uxgrill.yaml")).manifest.personas
    fields = [("user", "EMAIL"), ("password", "PASSWORD"), ("code", "OTP")]
    assert [step.text for step in persona.login.steps[::2]] == [
        f"""fill 'input[name="{name}"]' ${{LOGIN_{variable}}}""" for name, variable in fields
    ]
    assert (persona.providers, persona.login.success) == ((provider.url,), "^https?://[^/]+/orders([?#]|$)")


WORD = '<input name="word" type="password">'


@pytest.mark.parametrize(
    ("fields", "sent"),
    [(f'<input name="who">{WORD}', "who=ada&word=plum-tree"), (WORD, "word=plum-tree")],
    ids=["two forms", "a password alone"],
)
def test_init_finds_the_form_that_signs_in(site, monkeypatch, fields, sent):
    monkeypatch.setenv("UXGRILL_PASSWORD", PASSWORD)
    monkeypatch.setenv("UXGRILL_USER", "ada" if "who" in fields else "")
    forms = {"/join": "Create account", "/enter": "Go"}
    site["/"] = "".join(
        f'<form method="post" action="{action}">{fields}<button>{words}</button></form>'
        for action, words in forms.items()
    )
    site["/enter"], site["/home"] = redirect("/home"), "Welcome"
    assert command("init", site.url, "--login").exit_code == 0
    assert [(seen.target, seen.body) for seen in site.requests if seen.method == "POST"] == [("/enter", sent)]
    assert read_manifest(Path("uxgrill.yaml")).manifest.personas[0].login


@pytest.fixture
def display(monkeypatch):
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
            yield
        finally:
            server.terminate()


def type_when_asked(title, text):
    """As a person at the keyboard would."""
    search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", title]
    window = subprocess.run(search, capture_output=True, text=True, timeout=60, check=True).stdout.split()[0]
    for action in (
        ["windowfocus", "--sync", window],
        ["mousemove", "--window", window, "300", "300", "click", "1"],
    ):
        subprocess.run(["xdotool", *action], check=True, timeout=60)
    subprocess.run(["xdotool", "type", text + "\n"], check=True, timeout=60)


@pytest.mark.parametrize("driver", ["playwright", "selenium"])
def test_a_person_signs_in_and_only_the_apps_part_is_saved(site, provider, display, driver):
    persona = {"name": "staff", "storage-state": "logins/staff.json"}
    write_manifest(site, personas=[persona], routes=[{"path": "/orders", "persona": "staff"}])
    assert "`uxgrill login staff` makes it" in command("audit").stderr
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [UXGRILL, "login", "--driver", driver, "--format", "json"], text=True, **pipes
    ) as login:
        try:
            assert any("Sign in as staff" in line for line in login.stderr)
            print(file=login.stdin, flush=True)
            assert f"still on {provider.url}" in login.stderr.readline()
            for field, text in {"user": USER, "password": PASSWORD, "code": pyotp.TOTP(SECRET).now()}.items():
                type_when_asked(f"Your {field}", text)
            wait_until(lambda: any("shop=" in seen.headers.get("cookie", "") for seen in site.requests))
            subprocess.run(["xdotool", "search", "--sync", "--name", "^Test"], timeout=60, check=True)
            printed, problems = login.communicate("\n", timeout=60)
            assert (problems, login.returncode, json.loads(printed)["hosts"]) == ("", 0, ["127.0.0.1"])
        finally:
            login.terminate()
    file = Path("logins/staff.json")
    state = json.loads(file.read_text())
    assert [cookie["name"] for cookie in state["cookies"]] == ["shop"]
    assert [(one["origin"], one["localStorage"]) for one in state["origins"]] == [
        (site.url, [{"name": "app", "value": "1"}])
    ]
    assert (stat.S_IMODE(file.stat().st_mode), Path(".gitignore").read_text()) == (
        0o600,
        "/logins/staff.json\n",
    )
    assert found(audit(only="target-size-floor").run.findings) == [("target-size-floor", "#tiny")]


@pytest.mark.parametrize("driver", DRIVERS[:2])
def test_a_sitemap_behind_a_login_is_read_with_the_audits_one_sign_in(site, monkeypatch, driver):
    def guarded(reply):
        return lambda seen: reply if "sid=1" in seen.headers.get("cookie", "") else redirect("/login")

    monkeypatch.setenv("PASSWORD", PASSWORD)
    site["/login"] = f'<form method="post" action="/enter">{WORD}</form>'
    site["/enter"] = redirect("/home", **{"Set-Cookie": "sid=1; HttpOnly"})
    site["/home"] = guarded(f"Welcome {TINY}")
    site["/terms"] = guarded(Reply("%PDF", headers={"Content-Type": "application/pdf"}))
    site["/sitemap.xml"] = guarded(Reply(f"{site.url}/home\n{site.url}/terms"))
    login = {
        "start": "/login",
        "steps": ["fill input ${LOGIN_PASSWORD}", "press Enter"],
        "success": "Welcome",
    }
    persona = {"name": "ada", "login-env-password": "PASSWORD", "login": login}
    write_manifest(site, personas=[persona], routes=[{"from": "sitemap", "persona": "ada"}])
    run = audit(only="target-size-floor", **driver_options(driver)).run
    assert (run.record.skipped, found(run.findings)) == ((), [("target-size-floor", "#tiny")])
    assert [seen.target for seen in site.requests if seen.method == "POST"] == ["/enter"]
