"""The union of a watched state's samples, and how the gate compares it."""

from itertools import permutations

import pytest
from attrs import evolve

from tests.support.comparing import counts, rows, stored
from tests.support.markup import page_of
from tests.support.records import observations
from uxgrill_core import GatePolicy, compare_with, evaluate, take_baseline
from uxgrill_core.compare.updating import update_baseline
from uxgrill_core.measures.samples import UNDER_THE_POINTER
from uxgrill_core.schema import Gap, Visit, VisitKind, VisitObservation

PALE = '<p class="hint" fault="color-contrast">{}</p>'
FORM = '<form><h2>Order</h2><input name="note" fault="label"><button class="save">Save</button></form>'


def watched(states, hovered=()):
    """A run. Each state has a list of samples, each of which is markup, or a pair of a test and markup."""
    visits = []
    for name, samples in states.items():
        visit = Visit(VisitKind.ROUTE, name, "desktop")
        pairs = [sample if isinstance(sample, tuple) else ("test_one", sample) for sample in samples]
        pages = [(test, page_of(shown) if isinstance(shown, str) else shown) for test, shown in pairs]
        first, *others = (VisitObservation(visit, page, test=test, hovered=hovered) for test, page in pages)
        visits.append(evolve(first, samples=tuple(others), tests=tuple(sorted({test for test, _ in pairs}))))
    header = observations({one.visit: one.outcome for one in visits})
    return evaluate(evolve(header, visits=tuple(visits)))


def compared(before, after):
    return compare_with(stored(take_baseline(watched(before)).baseline), watched(after))


def test_the_findings_are_the_union_each_on_its_node_and_with_its_test():
    run = watched({"/": [("test_form", FORM), ("test_rows", rows(names=["Plums"]) + FORM)]})
    nodes = run.record.coverage[0].tree.parse()
    found = {(one.check_id, nodes[one.evidence["node"]].role, one.evidence["test"]) for one in run.findings}
    assert found == {("axe-label", "textbox", "test_form"), ("axe-button-name", "button", "test_rows")}
    assert [node.role for node in nodes].count("textbox") == 1


def test_every_order_of_the_samples_passes_the_gate_of_every_other():
    samples = [FORM, rows() + FORM, PALE.format("Saved") + FORM, "<p>Nothing yet</p>"]
    baseline = stored(take_baseline(watched({"/": samples})).baseline)
    for order in permutations(samples):
        assert counts(compare_with(baseline, watched({"/": order}))) == (0, 5, 0, 0)


def test_the_worst_sample_of_an_element_counts():
    faint = '<p fault="color-contrast" ratio="{}">Hint</p>'
    for order in permutations((faint.format(4), faint.format(2))):
        assert [one.evidence["ratio"] for one in watched({"/": order}).findings] == [2]


def test_a_check_that_failed_in_one_sample_has_failed_for_the_state():
    run = watched({"/": [FORM, evolve(page_of(FORM), axe=Gap("it timed out"))]})
    assert GatePolicy().gate(run).exit_code(run) == 3


def test_the_colours_under_the_pointer_are_left_for_review():
    (pale,) = watched({"/": [PALE.format("Hint")]}).findings
    run = watched({"/": [PALE.format("Hint")]}, hovered=(pale.evidence["selector"],))
    assert (run.findings, [item.reason for item in run.review]) == ((), [UNDER_THE_POINTER])


def test_what_no_test_showed_is_unmeasured_and_fails_nothing():
    before = {"/": [("test_form", FORM), ("test_rows", rows() + FORM)], "/: dialog": [FORM]}
    policy = GatePolicy(stored(take_baseline(watched(before)).baseline))
    run, gate = policy.hold(watched({"/": [("test_empty", "<p>Nothing yet</p>")]}))
    assert (gate.exit_code(run), counts(gate.comparison)) == (0, (0, 0, 0, 5))
    assert set(gate.comparison.reasons.values()) == {
        "no test reached its state",
        "the test that showed it did not reach its state",
    }
    assert len(update_baseline(policy.baseline, run).baseline.findings) == 5


def test_a_fault_is_fixed_when_its_test_no_longer_shows_it():
    assert counts(compared({"/": [FORM]}, {"/": [FORM.replace(' fault="label"', "")]})) == (0, 0, 1, 0)


def test_an_unchanged_run_leaves_the_baseline_as_it_is():
    run = watched({"/": [FORM, rows() + FORM]})
    baseline = stored(take_baseline(run).baseline)
    assert stored(update_baseline(baseline, run).baseline) == baseline


def test_a_baseline_is_of_an_audit_or_of_watch_and_never_of_both():
    tested = watched({"/": [FORM]})
    audited = evaluate(observations({Visit(VisitKind.ROUTE, "/", "desktop"): page_of(FORM)}))
    for first, second, which in ((tested, audited, "baseline"), (audited, tested, "run")):
        baseline = stored(take_baseline(first).baseline)
        assert compare_with(baseline, first).warnings == ()
        assert f"the {which} is from `uxgrill watch`" in compare_with(baseline, second).warnings[0]
        with pytest.raises(ValueError, match="keep a baseline file for each"):
            update_baseline(baseline, second)


def test_a_new_state_repeats_accepted_faults_and_only_its_own_are_new():
    new_state = rows(names=["Figs", "Yams"]) + FORM + '<input name="reason" fault="label">'
    comparison = compared({"/a": [rows() + FORM]}, {"/b: menu": [new_state]})
    assert [one.locator for one in comparison.new] == ['/b: menu|desktop|main input[name="reason"]']


def test_a_known_state_is_excused_by_its_own_view_only():
    hint = {"/a": [FORM], "/a: menu": [PALE.format("Saved") + FORM], "/b": [FORM]}
    comparison = compared(hint, {name: [PALE.format("Sent") + FORM] for name in ("/a", "/b")})
    assert [one.locator.partition("|")[0] for one in comparison.new] == ["/b"]


def test_an_element_that_passed_is_new_when_it_fails_although_its_like_is_accepted():
    before = PALE.format("Old") + FORM + '<p class="hint">Fine</p>'
    after = PALE.format("Old") + FORM + PALE.format("Fine")
    assert list(compared({"/": [before]}, {"/": [after]}).why_new.values()) == ["passed before"]


def test_lost_semantics_are_new_unless_the_baseline_has_that_form_too():
    plain = FORM.replace("<h2>Order</h2>", "<div>Order</div>")
    (lost,) = compared({"/": [FORM]}, {"/": [plain]}).new
    assert (lost.check_id, lost.evidence["test"]) == ("semantics-lost", "test_one")
    assert compared({"/": [FORM, plain]}, {"/": [plain]}).new == ()


def test_a_fault_is_not_fixed_because_another_of_its_kind_was_measured_in_its_place():
    one, other = (FORM + PALE.format("Saved"), PALE.format("Sent") + FORM)
    comparison = compared({"/": [one, other]}, {"/": [one]})
    assert counts(comparison) == (0, 2, 0, 1)


def test_a_sidebar_that_an_earlier_test_left_open_is_neither_new_nor_fixed():
    sidebar = f"<nav>{PALE.format('All apps')}</nav>"
    comparison = compared({"/a": [sidebar + FORM], "/b": [FORM]}, {"/a": [FORM], "/b": [sidebar + FORM]})
    assert counts(comparison) == (0, 3, 0, 1)
