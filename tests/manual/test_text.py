import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.manual.blocks import OTHER_PAGES, PAGES, ROOT, blocks
from tests.release.surface import surface
from uxgrill.inputs.manifest import read_manifest

MANIFEST_KEYS = {"base-url", "android", "checks", "ignores", "viewports", "journeys"}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES + OTHER_PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_every_option_is_in_the_manual():
    manual = "".join(page.read_text() for page in PAGES)
    options = {
        option for line in surface() if line.startswith("$") for option in re.findall(r" (--[\w-]+)", line)
    }
    assert {option for option in options if not re.search(rf"{option}(?![\w-])", manual)} == set()


def test_the_readme_shows_what_its_example_of_the_core_prints(capsys, monkeypatch):
    monkeypatch.chdir(ROOT / "examples/axe")
    (code,) = (code for page, code in blocks("python") if page == "README.md" and "uxgrill_core" in code)
    assert len([line for line in code.splitlines() if line]) == 5
    exec(code, {})
    assert ("README.md", capsys.readouterr().out) in blocks("text")


def manifests():
    parsed = (
        (page, YAML(typ="safe", pure=True).load(block))
        for page, block in blocks("yaml")
        if page != "grading.md"
    )
    return [pytest.param(keys, id=page) for page, keys in parsed if MANIFEST_KEYS & keys.keys()]


@pytest.mark.parametrize("keys", manifests())
def test_every_manifest_reads_without_a_warning(keys):
    Path(".env.test").write_text(
        "PASSWORD=plum-tree\nBUYER_EMAIL=buyer@example.com\nBUYER_PASSWORD=plum-tree\n"
        "BUYER_OTP_SECRET=JBSWY3DPEHPK3PXP\n"
    )
    for name, text in {
        "checks/vague_links.py": (ROOT / "examples/vague_links.py").read_text(),
        "recipes/log-in.yaml": "appId: org.commcare.dalvik\n---\n- tapOn: Log in\n",
        "recipes/visit.yaml": "appId: org.commcare.dalvik\n---\n- tapOn: Start\n",
    }.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    rest = (
        {}
        if "android" in keys
        else {"base-url": "http://localhost:8000", "build": "prod", "routes": [{"path": "/"}]}
    )
    YAML(typ="safe").dump(rest | keys, Path("uxgrill.yaml"))
    assert read_manifest(Path("uxgrill.yaml")).warnings == ()
