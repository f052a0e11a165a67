from attrs import evolve

from tests.support.comparing import counts
from tests.support.markup import page_of
from tests.support.records import page, run, target, targets
from uxgrill_core import compare_runs, make_finding


def test_a_text_that_another_check_now_fails_is_new_and_not_also_unmeasured():
    old = run(page_of('<h1>Shop</h1><p fault="color-contrast" ratio="4">In stock</p>'))
    undecided = run(page_of('<h1>Shop</h1><p doubt="color-contrast">In stock</p>'))
    assert counts(compare_runs(old, undecided)) == (0, 0, 0, 1)
    (was,) = old.findings
    evidence = was.evidence | {"ratio": 1.5}
    worse = make_finding("text-contrast-rendered", was.locator, severity="high", evidence=evidence)
    assert counts(compare_runs(old, evolve(undecided, findings=(worse,)))) == (1, 0, 0, 0)


def test_a_target_that_shrank_is_not_also_fixed_without_a_page_tree():
    old, new = (run(page(targets=targets(target(side, side)))) for side in (30, 10))
    assert counts(compare_runs(old, new)) == (1, 0, 0, 0)
