"""Closed shadow roots are measured like open ones, and the page cannot tell."""

from tests.support.audits import audit, found, stored_text, write_manifest
from uxgrill_core.driver import A11yRequest, probes
from uxgrill_core.measures import CHECKS, axe
from uxgrill_core.schema import By, Query

NAMELESS = '<button id="{}" style="width: 48px; height: 48px"></button>'
PAGE = f"""
<plot-list><div role="listitem">Leeks</div><div role="listitem" slot="last">Kale</div></plot-list>
<div id="outer"><template shadowrootmode="MODE">
  <p id="inner"><template shadowrootmode="MODE">{NAMELESS.format("nested")} Beans</template></p>
  <button id="small" style="width: 9px; height: 9px; padding: 0"><slot></slot></button>
  <iframe id="help" title="Help" src="/help"></iframe>
</template>Sow</div>
<script>
customElements.define("plot-list", class extends HTMLElement {{
  constructor() {{
    super();
    this.attachShadow({{ mode: "MODE" }}).innerHTML = '<div role="list"><slot></slot><slot name="last"></slot></div>';
  }}
}});
addEventListener("look", () => {{
  document.title = `${{outer.shadowRoot}} ${{outer.lastChild.assignedSlot}} ${{Object.getOwnPropertyNames(outer)}}`;
}});
</script>"""
HELP = f'<span id="tools"><template shadowrootmode="MODE">{NAMELESS.format("framed")}</template></span>'


def faults(session):
    session.eval(probes.STRUCTURE, timeout=30)
    results = session.a11y(A11yRequest(axe.TAGS), timeout=30)
    small = CHECKS["target-size-floor"].judge(session.eval(probes.targets(), timeout=30)).defects
    violations = [(rule.id, node.element.name) for rule in results.violations for node in rule.nodes]
    return sorted([*violations, *(("small", defect.subject) for defect in small)])


def test_a_closed_root_gives_the_findings_and_locators_of_an_open_one(show, site):
    seen = {}
    for mode in ("open", "closed"):
        site["/help"] = HELP.replace("MODE", mode)
        session = show(PAGE.replace("MODE", mode))
        seen[mode] = faults(session)
    assert (
        seen["closed"]
        == seen["open"]
        == [
            ("button-name", "#outer >>> #help >>> #tools >>> #framed"),
            ("button-name", "#outer >>> #inner >>> #nested"),
            ("small", "#outer >>> #small"),
        ]
    )
    assert "Beans" in session.eval(probes.VISIBLE_TEXT, timeout=5)
    assert session.count(Query(By.TEXT, "Leeks", frame="#outer >>> #help"), visible=True, timeout=5) == 0
    session.realm.evaluate("dispatchEvent(new Event('look'))", timeout=5)
    assert session.eval(probes.TITLE, timeout=5).text == "null null"


def test_an_app_that_lies_wholly_in_a_closed_root_is_measured_and_keeps_its_secrets(site):
    site["/"] = """<div id="app"></div><script>
      customElements.define("plot-list", class extends HTMLElement {
        constructor() { super(); this.attachInternals().role = "list" }
      });
      setTimeout(() => {
        const root = app.attachShadow({ mode: "closed" });
        root.innerHTML = `<h1>Plots</h1><p>Twelve plots are free this spring.</p><plot-list><b role="listitem">Kale</b></plot-list>
          <input id="word" type="password" style="height: 48px"><p class="private">Ada Lovelace</p>`;
        root.getElementById("word").value = "correct-horse-9";
        console.error("refused correct-horse-9 of Ada Lovelace");
      }, 700)</script>"""
    write_manifest(site, routes=[{"path": "/"}], mask=[".private"])
    result = audit(only=["axe-violations", "console-errors"])
    assert found(result.run.findings) == [
        ("axe-label", "#app >>> #word"),
        ("console-errors", "console"),
    ]
    assert "correct-horse-9" not in stored_text(result.folder)
    assert "Lovelace" not in stored_text(result.folder)


def test_the_fence_stops_a_new_tab_from_a_declarative_closed_root(session, show, site):
    session.prepare_fence(5)
    show('<p><template shadowrootmode="closed"><a href="/delete" target="_blank">Delete</a></template></p>')
    session.eval(probes.STRUCTURE, timeout=30)
    session.fence(5)
    session.press([["Tab"], ["Enter"]], 5)
    assert "page" in session.stopped(5)
    assert "/delete" not in [request.target for request in site.requests]


def test_controls_in_a_closed_root_are_clicked_and_pressed_also_after_a_reload(site):
    toggle = 'style="cursor: pointer" onclick="this.nextElementSibling.hidden ^= 1"'
    site["/"] = f"""<p>Twelve plots are free.</p><div id="tools"><template shadowrootmode="closed">
      <div id="keyless" role="button" tabindex="0" {toggle}>Fees</div><p hidden>Ten pounds</p>
      <div id="mouse" {toggle}>Hours</div><p hidden>From dawn</p></template></div>"""
    result = audit(site.url, only=["control-ignores-key", "mouse-only-control"])
    assert found(result.run.findings) == [
        ("control-ignores-key", "#tools >>> #keyless"),
        ("mouse-only-control", "#tools >>> #mouse"),
    ]
