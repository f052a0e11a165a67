"""A secret that a page holds, shows or logs reaches no stored text, and no picture."""

import pytest

from tests.support.audits import DRIVERS, audit, driver_options, found, stored_text, write_manifest


@pytest.mark.parametrize("name", DRIVERS)
def test_what_the_page_keeps_as_a_secret_is_hidden_when_it_is_logged(site, name):
    secrets = [f"made-up-{kind}-for-a-test" for kind in ("field", "meta", "cookie", "json", "link")]
    field, meta, cookie, stored, link = secrets
    site["/"] = f"""<input type="hidden" name="csrf_token" value="{field}"><meta name="csrf" content="{meta}">
        <script>document.cookie = "XSRF-TOKEN={cookie}"; document.title = "{meta}";
        sessionStorage.auth = JSON.stringify({{user: {{refresh_token: "{stored}"}}}});
        console.error("refused {field} {cookie} {stored}")</script>
        <a href="/reset?token={link}" style="display: block; width: 48px; height: 48px"></a>"""
    result = audit(site.url, **driver_options(name))
    assert [check for check, _ in found(result.run.findings)] == ["axe-link-name", "console-errors"]
    assert [secret for secret in secrets if secret in stored_text(result.folder)] == []


@pytest.mark.parametrize("name", DRIVERS)
def test_pictures_are_the_same_whatever_the_secret_but_show_other_values(site, monkeypatch, name):
    site["/frame"] = '<input aria-label="Again" style="caret-color: transparent">'
    site["/"] = """<input id="key" aria-label="Key" style="caret-color: transparent" spellcheck="false">
        <iframe title="More" src="/frame"></iframe><p id="said" style="width: 600px"></p><p id="note"></p>
        <button onclick="said.append('Stored ' + key.value); note.append(location.search)">Save</button>"""
    steps = ["fill #key ${API_KEY}", "fill Again ${API_KEY}", "click Save"]
    journey = {"start": "/?${SHOP}", "steps": steps, "success": "Stored"}
    write_manifest(site, variables=["API_KEY", "SHOP"], journeys=[journey])

    def pictures(key, shop):
        monkeypatch.setenv("API_KEY", key)
        monkeypatch.setenv("SHOP", shop)
        folder = audit(screenshots=True, **driver_options(name)).folder
        return [path.read_bytes() for path in sorted(folder.glob("screenshots/*.png"))]

    first = pictures("made-up-0123", "north")
    assert len(first) == 3
    assert pictures("made-up-9876", "north") == first
    assert pictures("made-up-0123", "south")[2] != first[2]
