import pytest

from tests.support.records import axe, rule, run, walk
from tests.support.stored_runs import control, route, with_controls
from uxgrill_core import make_finding
from uxgrill_core.triage.grouping import component_of, group_findings, top_groups


def test_one_component_is_one_group_across_routes_and_viewports():
    def shop(prefix):
        links = (control(f'nav a[href="/{prefix}{n}"]', '<a class="active nav-link px-2">') for n in "abc")
        return with_controls(*links, control("#pay", '<button id="pay">'))

    found = run({route("/"): shop("x"), route("/", "mobile"): shop("x"), route("/b"): shop("y")}).findings
    assert [(f.component, len(f.findings), f.routes) for f in group_findings(found)] == [
        ("a.nav-link", 9, ("/b", "/")),
        ("#pay", 3, ("/b", "/")),
    ]


def test_fix_first_goes_by_what_stops_people_then_by_count_and_ends_with_advice():
    chips = (control(f"span:nth({n})", '<span class="chip">', size=30) for n in range(5))
    icons = (control(f"a:nth({n})", '<a class="icon">') for n in range(3))
    page = with_controls("#pay", *chips, *icons, axe=axe(rule("label", "#q")))
    fixes = group_findings(run(page).findings)
    assert [fix.component for fix in fixes] == ["a.icon", "#q", "#pay", "span.chip"]
    assert [fix.component for fix in top_groups(fixes, 4)] == ["#q", "a.icon", "#pay", "span.chip"]


@pytest.mark.parametrize(
    ("name", "evidence", "component"),
    [
        (
            'footer #links a[text="A b"]:nth(2)',
            {"html": "<a>", "selector": "#links > li:nth-of-type(7) > a"},
            "footer li > a",
        ),
        (
            "td",
            {"html": "<td>", "fgColor": "#858796", "bgColor": "#ffffff"},
            "#858796 on #ffffff",
        ),
        ("x", {"selector": "#list>LinearLayout:3>#open"}, "#open"),
        ("x", {"selector": "#list>LinearLayout:3>Button:2"}, "LinearLayout > Button"),
        ("console", {"errors": [{"text": "order 41 failed\nat a.js"}]}, "order * failed"),
        ("document", {}, ""),
    ],
)
def test_what_counts_as_a_component(name, evidence, component):
    visit = {"visit": {"name": "/a|b", "viewport": "desktop"}}
    assert component_of(make_finding("axe-x", f"/a|b|desktop|{name}", evidence=evidence | visit)) == component


@pytest.mark.parametrize(
    ("check_id", "impact", "stops_people"),
    [
        ("axe-image-alt", "critical", True),
        ("axe-link-name", "serious", True),
        ("axe-color-contrast", "serious", False),
        ("journey-failed", None, True),
        ("android-missing-label", None, True),
        ("form-label-missing", None, True),
        ("reflow-320", None, False),
        ("our-brand-name", None, False),
    ],
)
def test_whether_a_fault_stops_people_is_up_to_its_check(check_id, impact, stops_people):
    [group] = group_findings([make_finding(check_id, "a", severity="high", evidence={"impact": impact})])
    assert group.stops_people is stops_people


def test_a_journey_is_its_own_component():
    assert [component_of(one) for one in run(walk(1, reached=False)).findings] == ["buy"]


def test_framework_components_name_an_element_and_a_pair_of_colours():
    def drawn_by(name, **more):
        evidence = {"html": '<b class="css-1x2y3z price">', "componentName": name, **more}
        return make_finding("axe-color-contrast", name, evidence=evidence)

    assert component_of(drawn_by("Tag")) == "Tag: b.price"
    [group] = group_findings(drawn_by(name, fgColor="#999999", bgColor="#ffffff") for name in "ABBCD")
    assert group.label == "#999999 on #ffffff in B, A, C, …"
