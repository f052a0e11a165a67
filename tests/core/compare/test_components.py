"""What counts as the same fault. Each case is compared both with a run and with a baseline file."""

from pathlib import Path

import pytest

from tests.support.markup import page_of
from tests.support.records import run
from uxgrill.store.baseline_file import read_baseline, write_baseline
from uxgrill_core import GatePolicy, compare_runs, compare_with, take_baseline
from uxgrill_core.compare import update_baseline

NAMELESS = '<button class="remove" fault="button-name"></button>'
NAMED = '<button class="remove"></button>'
PALE = 'class="muted" fault="color-contrast"'
FRUIT = ("Plums", "Leeks", "Walnuts")


def rows(cell=NAMELESS, names=FRUIT, item="li", box='ul class="products"'):
    """`cell` is what each row holds beside its link, or a list with that for each row."""
    cells = [cell] * len(names) if isinstance(cell, str) else cell
    items = (
        f"<{item}><a>{name}</a>{inner.replace('{}', name)}</{item}>"
        for name, inner in zip(names, cells, strict=True)
    )
    return f"<{box}>{''.join(items)}</{box.split()[0]}>"


def cards(names):
    card = '<div class="card"><img fault="image-alt"><h2>{}</h2></div>'
    return f'<div class="grid">{"".join(map(card.format, names))}</div>'


def toolbar(*buttons):
    return f'<div role="toolbar">{"".join(buttons)}</div>'


def stored(baseline):
    write_baseline(Path("baseline.jsonl"), baseline)
    return read_baseline(Path("baseline.jsonl"))


def outcome(before, after, **conditions):
    """The numbers of new, persisting, fixed and unmeasured findings."""
    old, new = run(page_of(before)), run(page_of(after, **conditions))
    comparison = compare_runs(old, new)
    assert compare_with(stored(take_baseline(old).baseline), new).counts == comparison.counts
    assert not comparison.changed_pages
    counts = comparison.counts
    return counts.new, counts.persisting, counts.fixed, counts.unmeasured


NOTE = f'<p {PALE} colours="{{}}">Prices include tax</p>'
CHIPS = '<div class="tags">{}</div>'
CHIP = f"<span {PALE}>{{}}</span>"
OPTION = '<div class="option"><input type="checkbox" name="{0}" fault="label"><span>{0}</span></div>'


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        pytest.param(rows(), rows(names=("Kale", *FRUIT)), (0, 4, 0, 0), id="a row is added"),
        pytest.param(rows(names=["Kale"]), rows(), (0, 3, 0, 0), id="the only row gains its like"),
        pytest.param(cards(["Kale"]), cards(FRUIT), (0, 3, 0, 0), id="the only card gains its like"),
        pytest.param(cards(FRUIT), cards(["Kale"]), (0, 1, 0, 2), id="one other card is left"),
        pytest.param(rows(CHIP), rows(CHIP, ("Kale", "Plums", "Figs")), (0, 3, 0, 0), id="rows are renamed"),
        pytest.param(rows(), rows(names=("Plums", "Walnuts")), (0, 2, 0, 1), id="a row has left"),
        pytest.param(rows(), rows(names=()), (0, 0, 0, 3), id="the list is empty"),
        pytest.param(
            rows([CHIP, "", ""]), rows("", FRUIT[1:]), (0, 0, 0, 1), id="the one row with the fault has left"
        ),
        pytest.param(
            rows(CHIPS.format(CHIP)),
            rows([CHIPS.format(CHIP), CHIPS.format(CHIP + f"<span {PALE}>new</span>"), CHIPS.format(CHIP)]),
            (0, 4, 0, 0),
            id="a row gains a second tag",
        ),
        pytest.param(
            rows([NAMELESS, NAMED, NAMED]),
            rows([NAMELESS, NAMED, NAMED, NAMELESS], (*FRUIT, "Kale")),
            (0, 2, 0, 0),
            id="some rows have it",
        ),
        pytest.param(
            rows(),
            rows([*[NAMELESS] * 3, NAMELESS.replace("remove", "remove locked")], (*FRUIT, "Kale")),
            (0, 4, 0, 0),
            id="a row of another state",
        ),
        pytest.param(
            f"<form>{OPTION.format('a')}{OPTION.format('b')}</form>",
            f"<form>{''.join(map(OPTION.format, 'abc'))}</form>",
            (0, 3, 0, 0),
            id="an option is added",
        ),
        pytest.param(
            rows(CHIP),
            f'<div class="panel">{rows(CHIP, ("Kale", "Figs", "Corn", "Rye"))}</div>',
            (0, 4, 0, 0),
            id="other rows in a new wrapper",
        ),
        pytest.param(
            f"<p {PALE}>Just now</p>", f"<p {PALE}>An hour ago</p>", (0, 1, 0, 0), id="words change"
        ),
        pytest.param(NAMELESS, NAMELESS.replace("remove", "remove big"), (0, 1, 0, 0), id="a class is added"),
        pytest.param(NAMELESS, NAMELESS.replace("remove", ""), (0, 1, 0, 0), id="a class is taken"),
        pytest.param(
            toolbar(NAMELESS), toolbar(NAMED, NAMELESS), (0, 1, 0, 0), id="a sound twin comes first"
        ),
        pytest.param(
            f"<nav><a {PALE}>One</a><a {PALE}>Two</a></nav>",
            f"<nav><a {PALE}>One</a><a {PALE}>Two</a><a {PALE}>Three</a></nav>",
            (0, 3, 0, 0),
            id="a navigation lists one more project",
        ),
    ],
)
def test_data_changes_nothing(before, after, expected):
    assert outcome(before, after) == expected


FIELD = '<div class="field"><input name="{}" fault="label"></div>'


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        pytest.param(
            rows(), rows(NAMELESS + '<img fault="image-alt">'), (3, 3, 0, 0), id="rows gain a fault"
        ),
        pytest.param(rows(), rows(NAMELESS * 2), (3, 3, 0, 0), id="a twin in each row"),
        pytest.param(rows(), rows([NAMELESS * 2, NAMELESS, NAMELESS]), (1, 3, 0, 0), id="a twin in one row"),
        pytest.param(rows(NAMELESS + NAMED), rows(NAMELESS * 2), (3, 3, 0, 0), id="the twin loses its name"),
        pytest.param(rows(CHIP), rows(CHIP + CHIP), (3, 3, 0, 0), id="pale text twice in each row"),
        pytest.param(rows([NAMELESS, NAMED, NAMED]), rows(), (2, 1, 0, 0), id="all have what some had"),
        pytest.param(
            rows(CHIP),
            rows([CHIP, CHIP, CHIP, f'<span {PALE} colours="#ff9900">{{}}</span>'], (*FRUIT, "Kale")),
            (1, 3, 0, 0),
            id="other colours",
        ),
        pytest.param(
            rows(), rows() + f"<aside>{rows(names=['Kale'])}</aside>", (1, 3, 0, 0), id="another region"
        ),
        pytest.param(rows(), rows() + rows(box='ul class="saved"'), (3, 3, 0, 0), id="another list"),
        pytest.param(
            NAMELESS + rows(""), NAMELESS + rows(), (3, 1, 0, 0), id="rows gain what a lone button had"
        ),
        pytest.param(
            toolbar(NAMED, NAMELESS), toolbar(NAMED, NAMELESS * 2), (1, 1, 0, 0), id="one more tool"
        ),
        pytest.param(
            toolbar(NAMELESS * 2), toolbar(NAMELESS * 3), (1, 2, 0, 0), id="one more of nameless tools"
        ),
        pytest.param(
            f"<ul><li>{NAMELESS}</li><li>{NAMELESS}</li></ul>",
            f"<ul><li>{NAMELESS}</li><li>{NAMELESS}</li><li>{NAMELESS}</li></ul>",
            (1, 2, 0, 0),
            id="a list of tools",
        ),
        pytest.param(NOTE.format("#888888"), NOTE.format("#999999"), (0, 1, 0, 0), id="a little paler"),
        pytest.param(NOTE.format("#888888"), NOTE.format("#dddddd"), (1, 0, 0, 1), id="far paler"),
        pytest.param(NOTE.format("#dddddd"), NOTE.format("#888888"), (0, 1, 0, 0), id="less pale"),
        pytest.param(
            f"<form>{FIELD.format('a')}{FIELD.format('b')}</form>",
            f"<form>{''.join(map(FIELD.format, 'abc'))}</form>",
            (1, 2, 0, 0),
            id="one more field",
        ),
        pytest.param(
            f"<p {PALE}>One</p>", f"<p {PALE}>One</p><p {PALE}>Two</p>", (1, 1, 0, 0), id="more pale text"
        ),
        pytest.param(NAMELESS, NAMELESS.replace("remove", "print"), (1, 0, 1, 0), id="one goes, one arrives"),
        pytest.param(
            NAMELESS,
            NAMELESS.replace("remove", "remove all") + NAMED,
            (1, 0, 1, 0),
            id="one mended, a kin arrives",
        ),
        pytest.param(
            FIELD.format("a"),
            FIELD.format("a").replace("fault", "x") + FIELD.format("b"),
            (1, 0, 1, 0),
            id="one field mended, one arrives",
        ),
    ],
)
def test_a_worse_product_is_new(before, after, expected):
    assert outcome(before, after) == expected


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        pytest.param(rows(), rows(NAMED), (0, 0, 3, 0), id="every row"),
        pytest.param(rows(), rows([NAMED, NAMELESS, NAMELESS]), (0, 2, 1, 0), id="one row"),
        pytest.param(rows(), rows(NAMED, ("Kale", "Figs")), (0, 0, 3, 0), id="other rows that pass"),
        pytest.param(rows(CHIP), rows("<span>{}</span>", ("Kale",)), (0, 0, 3, 0), id="by another class"),
        pytest.param(NAMELESS + "<p>a</p>", "<p>a</p>", (0, 0, 1, 0), id="by removal"),
        pytest.param(
            rows(CHIP),
            rows(CHIP.replace("fault", "doubt"), ("Kale",)),
            (0, 0, 0, 3),
            id="undecided is no proof",
        ),
    ],
)
def test_a_fix_needs_proof(before, after, expected):
    assert outcome(before, after) == expected


def test_a_failed_request_leaves_only_proof_by_presence():
    failed = {"obstacles": ("the request for /api/tips failed",)}
    assert outcome(NAMELESS, NAMED, **failed) == (0, 0, 1, 0)
    assert outcome(NAMELESS + "<p>a</p>" * 3, "<p>a</p>" * 3, **failed) == (0, 0, 0, 1)


@pytest.mark.parametrize(
    ("before", "after", "exit_code", "expected"),
    [
        pytest.param('<a size="18">Go</a>', '<a size="18" crowded>Go</a>', 1, (1, 0, 0, 1), id="crowded"),
        pytest.param('<a size="30">Go</a>', '<a size="18" crowded>Go</a>', 1, (1, 0, 0, 1), id="shrank"),
        pytest.param('<a size="30">Go</a>', '<a size="18">Go</a>', 0, (1, 0, 0, 1), id="shrank with room"),
        pytest.param(
            '<a size="30">Two lines</a>', '<a size="18" crowded>One</a>', 0, (0, 1, 0, 0), id="words"
        ),
        pytest.param(
            '<a size="18">One</a>', '<a size="30">Two lines</a>', 0, (0, 1, 0, 0), id="longer words"
        ),
        pytest.param(
            '<a size="30">One</a>',
            '<a size="18" style="small" crowded>Two</a>',
            1,
            (1, 0, 0, 1),
            id="words and style",
        ),
        pytest.param('<a size="18" crowded>Go</a>', '<a size="30">Go</a>', 0, (1, 0, 1, 0), id="grew"),
        pytest.param('<a size="18" crowded>Go</a>', '<a size="18">Go</a>', 0, (0, 1, 0, 0), id="given room"),
        pytest.param(
            rows('<i size="18"></i>'), rows('<i size="18" crowded></i>'), 1, (3, 0, 0, 3), id="all rows"
        ),
        pytest.param(
            rows('<i size="18"></i>', ["Kale"]),
            rows('<i size="18" crowded></i>'),
            0,
            (0, 3, 0, 0),
            id="more rows",
        ),
    ],
)
def test_advice_that_comes_to_block_is_new_unless_data_did_it(before, after, exit_code, expected):
    assert outcome(before, after) == expected
    new = run(page_of(after))
    assert GatePolicy(run(page_of(before))).gate(new).exit_code(new) == exit_code


def test_matches_by_component_are_marked_and_leave_the_baseline_as_it_is():
    baseline = stored(take_baseline(run(page_of(rows(CHIP)))).baseline)
    before = Path("baseline.jsonl").read_bytes()
    later = run(page_of(rows(CHIP, ("Kale", "Plums", "Figs", "Rye"))))
    assert len(compare_with(baseline, later).matched_by_component) == 3
    stored(update_baseline(baseline, later).baseline)
    assert Path("baseline.jsonl").read_bytes() == before


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        (NAMELESS, NAMED),
        (rows(), rows(NAMED)),
        (rows(), rows([NAMED, NAMELESS, NAMELESS])),
        ('<a size="18" crowded>Go</a>', '<a size="18">Go</a>'),
    ],
)
def test_a_fault_that_returns_after_an_update_is_new(broken, mended):
    again = run(page_of(broken))
    baseline = stored(update_baseline(stored(take_baseline(again).baseline), run(page_of(mended))).baseline)
    assert GatePolicy(baseline).gate(again).exit_code(again) == 1
