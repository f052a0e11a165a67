"""Each parser with a sound text, and the one error by which it may refuse another."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from uxgrill import InputError
from uxgrill.android.hierarchy import read_hierarchy
from uxgrill.android.replay import compile_recipe
from uxgrill.commands.init.pa11y import convert_pa11y
from uxgrill.inputs.cases import read_cases
from uxgrill.inputs.environment import parse_env
from uxgrill.inputs.manifest import read_manifest
from uxgrill.inputs.recipe import read_recipe
from uxgrill.inputs.sitemap import project_of_sitemap
from uxgrill.inputs.steps import parse_step
from uxgrill.inputs.storage_state import read_storage_state
from uxgrill.store.baseline_file import read_baseline
from uxgrill.support import patterns
from uxgrill.support.text import read_text
from uxgrill_core.measures.full.keyboard_trap import has_unread_help, help_keys
from uxgrill_core.schema.manifest import AndroidApp


class Parser(NamedTuple):
    read: Callable[[Path], object]
    sample: str
    refusal: tuple[type[Exception], ...] = (InputError,)


def _of_text(parse, sample, *refusal):
    return Parser(lambda path: parse(read_text(path).strip()), sample, (InputError, *refusal))


def _replayable(path):
    recipe = read_recipe(path, root=path.parent).recipe
    compile_recipe(recipe, AndroidApp(), {})
    return recipe


MANIFEST = """\
base-url: http://localhost:8000
build: prod
viewports:
  - &small {name: small, viewport: 360x640, locale: pt-BR}
  - {<<: *small, name: dark, color-scheme: dark}
routes:
  - {path: /orders, title-pattern: ^Orders, ready: "#list", status: 404}
journeys:
  - name: reorder
    steps:
      - click "#pay"
      - wait --url **/done
      - audit paid
    success: Thank you
ignores:
  - {check: axe-*, reason: Known, expires: 2027-03-14}
"""
RECIPE = """\
appId: org.example.app
env: {NAME: Amina}
---
- launchApp: {clearState: true}
- tapOn: {id: "log.*", index: 1, below: Name}
- tapOn: {point: "50%,10%"}
- inputText: ${NAME}
- runFlow:
    when: {visible: Start}
    commands:
      - extendedWaitUntil: {visible: Done, timeout: 5000}
      - scrollUntilVisible: {element: Save, direction: UP}
- takeScreenshot: home
"""
CASES = """\
opp: clinic
journeys:
  - id: visit
    app: deliver
    recipe_path: recipe.yaml
    pdd_time_budget_seconds: 60
    negative_path: {kind: out_of_range, at_step: age}
    structural_pass_criteria: [app_boots, {name: seen, shows_text: Sent}]
"""
XML_DUMP = """\
<?xml version="1.0"?>
<hierarchy rotation="0">
<node class="android.widget.FrameLayout" package="org.example.app" bounds="[0,0][1080,2400]">
<node text="Caf&#233; &#55357;&#56832;" clickable="true" text-size="14.0" bounds="[0,0][90,90]"/>
</node>
</hierarchy>
"""
BASELINE = """\
{"format":"uxgrill-baseline","schema_version":1,"rubric":{"hash":"0","axe_version":"4","locator_scheme":1},"build":"prod"}
{"visit":{"kind":"route","name":"/","viewport":"desktop"},"conditions":null,"checks":{}}
["0123456789abcdef","high","axe-label","/|desktop|#a",{"provisional":true}]
"""
_VIEW = {"attributes": {"bounds": "[0,0][90,90]", "resource-id": "a.b:id/go"}, "clickable": True}
_ACTIONS = ["set field #name to it's", "check field #a", "click element #go", "wait for path to be /done"]
_PA11Y = {
    "defaults": {"viewport": {"width": 320, "height": 480}, "ignore": ["label"], "headers": {"X-A": "b"}},
    "urls": ["localhost:1/a", {"url": "http://localhost:1/b", "actions": _ACTIONS}],
}
_STATE = {
    "cookies": [{"name": "a", "value": "b", "url": "http://a.test", "expires": -1}],
    "origins": [{"origin": "http://a.test"}],
}

PARSERS = {
    "manifest": Parser(lambda path: read_manifest(path).manifest, MANIFEST),
    "recipe": Parser(_replayable, RECIPE),
    "test cases": Parser(read_cases, CASES),
    "xml dump": Parser(read_hierarchy, XML_DUMP),
    "json dump": Parser(read_hierarchy, json.dumps({"attributes": {}, "children": [_VIEW]}, indent=1)),
    "baseline": Parser(read_baseline, BASELINE),
    "pa11y": Parser(lambda path: convert_pa11y(path, None), json.dumps(_PA11Y, indent=1)),
    "storage state": Parser(read_storage_state, json.dumps(_STATE, indent=1)),
    "sitemap": Parser(
        lambda path: project_of_sitemap(str(path), (), None, None).manifest,
        "<urlset>\n<url><loc>http://localhost:1/caf\u00e9?a=1&amp;b=2</loc></url>\n</urlset>\n",
    ),
    "env file": _of_text(parse_env, "# note\nexport A='b c'\nD=\u00e9\n"),
    "step": _of_text(parse_step, """find role button fill --name "Buy \\"it\\"" 'a b' --exact""", ValueError),
    "pattern": _of_text(patterns.compile_pattern, r"^(?<w>[a-c\s]{2,3}?)\k<w>(?!\u00e9)+$", ValueError),
    "selector": _of_text(patterns.compile_maestro_pattern, r"(?i)\Qa(\E.*\p{L}{2}[^b]++", ValueError),
    "help keys": _of_text(
        lambda text: (help_keys(text), has_unread_help(text)), "Press Ctrl + Shift-M or the F6 key to leave."
    ),
}
