"""What a baseline file keeps of its pages, and how an update changes it."""

import re

import pytest
from attrs import evolve

from tests.support.comparing import FILE, counts, rows, stored
from tests.support.markup import page_of
from tests.support.records import run
from uxgrill.errors import InputError
from uxgrill.store.baseline_file import read_baseline
from uxgrill_core import GatePolicy, compare_with, take_baseline
from uxgrill_core.compare import update_baseline

NAMELESS, NAMED = '<button fault="button-name"></button>', '<button aria-label="Remove"></button>'
CHIP = '<span fault="color-contrast">{}</span>'
NOTE = '<p fault="color-contrast" ratio="{}">Prices include tax</p>'
PICTURE = '<img fault="image-alt">'
READ = '<ul><li class="read"><b fault="color-contrast">Welcome</b></li><li class="read"><b fault="color-contrast">Bye</b></li></ul>'
UNREAD = "<ul><li><b>Welcome</b></li><li><b>Bye</b></li></ul>"


def baseline_after(first, *later, **options):
    baseline = stored(take_baseline(run(page_of(first))).baseline)
    for markup in later:
        baseline = stored(update_baseline(baseline, run(page_of(markup)), **options).baseline)
    return baseline


def exit_code(baseline, markup):
    now = run(page_of(markup))
    return GatePolicy(baseline).gate(now).exit_code(now)


def test_other_data_leaves_the_file_as_it_is():
    baseline_after(rows(CHIP))
    before = FILE.read_bytes()
    baseline_after(rows(CHIP), rows(CHIP, ("Kale", "Plums", "Figs", "Rye")), rows(CHIP, ("Corn",)))
    assert FILE.read_bytes() == before


def test_a_new_part_adds_its_own_lines_and_changes_only_the_count_of_nodes():
    baseline_after(rows(CHIP))
    before = FILE.read_text().splitlines()
    baseline_after(rows(CHIP), PICTURE + rows(CHIP))
    visit, *added = [line for line in FILE.read_text().splitlines() if line not in before]
    assert visit.partition('"nodes"')[0] == before[1].partition('"nodes"')[0]
    assert (len(added), len(FILE.read_text().splitlines())) == (2, len(before) + 2)


def test_an_entry_in_a_row_is_named_by_its_place_and_holds_no_data():
    baseline = baseline_after(
        f"<table><tr><td>1</td><td>{CHIP.format('Ottoline')}</td></tr></table>{rows(CHIP)}"
    )
    assert {finding.locator for finding in baseline.findings} == {
        "/|desktop|main > table > row > column 2 > text",
        "/|desktop|main > list > listitem > text",
    }
    assert not re.search("Ottoline|Plums", FILE.read_text())


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        (NAMELESS, NAMED),
        (rows(), rows(NAMED)),
        (rows(), rows([NAMED, NAMELESS, NAMELESS])),
        ('<a size="18" crowded>Go</a>', '<a size="18">Go</a>'),
        (NOTE.format(2), NOTE.format(4)),
        ("<p>Returns</p>", "<h2>Returns</h2>"),
    ],
)
def test_a_fault_that_returns_after_an_update_is_new(broken, mended):
    assert exit_code(baseline_after(broken, mended), broken) == 1


@pytest.mark.parametrize(
    ("faulty", "other"), [(READ, UNREAD), (rows(), rows(names=())), (rows(), "<p>None yet</p>")]
)
def test_a_fault_of_rows_that_are_away_outlasts_a_rewriting(faulty, other):
    baseline = baseline_after(faulty, other + PICTURE, other + PICTURE + NOTE.format(3))
    later = compare_with(baseline, run(page_of(faulty.replace("Plums", "Figs") + PICTURE + NOTE.format(3))))
    assert (later.new, later.fixed) == ((), ())


def test_an_update_by_one_check_keeps_the_entries_of_the_others():
    small = '<a size="18">Go</a>'
    only_sizes = run(page_of(small + rows()), only=("target-size-floor",))
    baseline = stored(update_baseline(baseline_after(rows()), only_sizes).baseline)
    assert counts(compare_with(baseline, run(page_of(small + rows(NAMED))))) == (0, 1, 3, 0)


def test_fixed_only_accepts_no_loss_and_no_worse_fault():
    worse = f"<p>Returns</p>{NOTE.format(2)}{NAMED}"
    baseline = baseline_after(f"<h2>Returns</h2>{NOTE.format(4)}{NAMELESS}", worse, add_new=False)
    assert counts(compare_with(baseline, run(page_of(worse)))) == (2, 0, 0, 0)


def without_trees(markup):
    """A baseline as format 1 gives it."""
    return stored(take_baseline(run(evolve(page_of(markup), structure=None))).baseline)


def test_a_baseline_without_trees_gates_by_fingerprint_and_place():
    baseline = without_trees(rows(CHIP) + PICTURE)
    comparison = compare_with(baseline, run(page_of(rows(CHIP, ("Kale", "Plums")) + NOTE.format(3))))
    assert counts(comparison) == (1, 2, 0, 3)
    assert ["one `uxgrill baseline` brings it up to date" in warning for warning in comparison.warnings] == [
        True
    ]
    assert exit_code(baseline, "<main><h1>Something went wrong</h1></main>") == 3


def test_a_baseline_without_trees_knows_twins_that_other_rows_have_renumbered():
    cell = '<i class="a" fault="color-contrast">New</i><b class="b" fault="color-contrast">Today</b>'
    baseline = without_trees(rows([cell, "", ""]))
    assert exit_code(baseline, rows([cell.partition("<b")[0], cell, cell])) == 0


def test_one_update_gives_it_trees_and_loses_no_entry():
    old, now = without_trees(rows(CHIP) + PICTURE), run(page_of(rows(CHIP, ("Kale", "Plums"))))
    baseline = stored(update_baseline(old, now).baseline)
    assert {finding.fingerprint for finding in baseline.findings} > {
        finding.fingerprint for finding in old.findings
    }
    assert (counts(compare_with(baseline, now)), compare_with(baseline, now).warnings) == ((0, 2, 0, 3), ())
    assert stored(update_baseline(baseline, now).baseline) == baseline
    assert exit_code(baseline, PICTURE + rows(CHIP)) == 1  # a bare name may be any picture's


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        ('"0,page', '"1,page'),
        ('"2,list', '"two,list'),
        ('"ratio":2.3', '"ratio":"pale"'),
        ('"2,list', '"2,list,,,,,,,,,,x'),
    ],
)
def test_a_damaged_node_or_entry_is_refused_with_its_line(sound, damaged):
    baseline_after(rows(CHIP))
    text = FILE.read_text()
    FILE.write_text(text.replace(sound, damaged, 1))
    line = text[: text.index(sound)].count("\n") + 1
    with pytest.raises(InputError, match=f"{FILE}:{line}: is not a line of a baseline"):
        read_baseline(FILE)


def test_a_row_that_left_does_not_keep_a_fault_known_that_was_mended_in_the_rest():
    baseline = baseline_after(rows(NAMELESS), rows(NAMED, ("Plums", "Leeks")))
    assert exit_code(baseline, rows(NAMELESS, ("Kale", "Figs"))) == 1


def test_an_update_keeps_what_lets_a_new_row_persist():
    later = rows([NAMED, NAMED, NAMED, NAMELESS], ("Plums", "Leeks", "Walnuts", "Kale"))
    assert exit_code(baseline_after(rows(NAMELESS), later), later) == 0


def test_the_last_card_of_a_list_stays_an_item():
    card = '<div class="card"><h2>{}</h2><img fault="image-alt"></div>'
    first, last = (
        f"<div id='all'><h2>All</h2>{''.join(map(card.format, names))}</div>" for names in ("ABC", "D")
    )
    baseline = baseline_after(first, last + PICTURE)
    assert counts(compare_with(baseline, run(page_of(last + PICTURE))))[:3] == (0, 2, 0)
    assert exit_code(baseline, first + PICTURE) == 0
    assert [finding.locator for finding in baseline.findings].count("/|desktop|main > item > img") == 3


def test_a_fault_in_a_closed_panel_is_known_when_it_opens_again():
    question = "<h2><button aria-expanded>When?</button></h2>{}<p>Ring us.</p><a>Contact</a>"
    opened, closed = question.format(NOTE.format(3)), question.format("") + PICTURE
    assert exit_code(baseline_after(opened, closed, closed), opened) == 0


def test_a_lost_landmark_is_accepted_though_a_row_has_left_it():
    later = f"<body><div><h1>Shop</h1>{rows(NAMELESS, ('Plums', 'Leeks'))}</div></body>"
    assert (
        exit_code(baseline_after(f"<body><main><h1>Shop</h1>{rows(NAMELESS)}</main></body>", later), later)
        == 0
    )


def test_what_an_obstacle_hid_is_not_fixed_after_an_update():
    hidden = run(page_of(rows(CHIP) + NAMELESS, obstacles=("the request for /ads failed",)))
    baseline = stored(update_baseline(baseline_after(rows(CHIP) + PICTURE), hidden).baseline)
    assert counts(compare_with(baseline, hidden)) == (0, 4, 0, 1)
    assert exit_code(baseline, rows(CHIP) + PICTURE) == 0
