"""The table that judges each node. Each case is compared both with a run and with a baseline file."""

import re

import pytest
from attrs import evolve

from tests.support.comparing import compared, counts, rows
from tests.support.markup import page_of
from tests.support.records import BUY, run, walk
from uxgrill_core import GatePolicy, compare_runs
from uxgrill_core.schema import PlannedVisit
from uxgrill_core.schema.observations import JourneyState

NAMELESS = '<button class="remove" fault="button-name"></button>'
NAMED = '<button class="remove" aria-label="Remove"></button>'
PALE = 'class="muted" fault="color-contrast"'
FRUIT = ("Plums", "Leeks", "Walnuts")


def cards(names):
    card = '<div class="card"><img fault="image-alt"><h2>{}</h2></div>'
    return f'<div class="grid">{"".join(map(card.format, names))}</div>'


def toolbar(*buttons):
    return f'<div role="toolbar">{"".join(buttons)}</div>'


def outcome(before, after, **conditions):
    """The numbers of new, persisting, fixed and unmeasured findings."""
    comparison = compared(before, after, **conditions)
    assert not comparison.changed_pages
    return counts(comparison)


def table(*cells, names=FRUIT):
    """Each of `cells` is a column's content, or a list with that for each row."""
    columns = [[cell] * len(names) if isinstance(cell, str) else cell for cell in cells]
    lines = (
        "".join(f"<td>{cell.format(name)}</td>" for cell in row)
        for name, *row in zip(names, *columns, strict=True)
    )
    return (
        "<table>"
        + "".join(f"<tr><td>{name}</td>{line}</tr>" for name, line in zip(names, lines, strict=True))
        + "</table>"
    )


def messages(*states):
    """The read ones are pale."""
    pale = {"read": ' fault="color-contrast"', "unread": ""}
    return (
        "<ul>"
        + "".join(
            f'<li class="{s}"><b{pale[s]}>{name}</b></li>' for s, name in zip(states, FRUIT, strict=True)
        )
        + "</ul>"
    )


NOTE = f'<p {PALE} ratio="{{}}">Prices include tax</p>'
CHIPS = '<div class="tags">{}</div>'
CHIP = f"<span {PALE}>{{}}</span>"
OPTION = '<div class="option"><input type="checkbox" name="fruit" fault="label"><span>{0}</span></div>'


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
        pytest.param(
            rows(), rows([NAMELESS * 2, NAMELESS, NAMELESS]), (0, 4, 0, 0), id="one row has it twice"
        ),
        pytest.param(
            messages("read", "unread", "unread"),
            messages("unread", "read", "read"),
            (0, 2, 0, 1),
            id="states change",
        ),
        pytest.param(
            messages("read", "read", "read"),
            messages("unread", "unread", "unread"),
            (0, 0, 0, 3),
            id="no row is in that state",
        ),
        pytest.param(
            rows([CHIP, "<span>{}</span>", CHIP]),
            rows([CHIP, "<span>{}</span>", CHIP, "<span>{}</span>"], ("Kale", *FRUIT)),
            (0, 2, 0, 2),
            id="rows move to the other stripe",
        ),
        pytest.param(
            table(CHIP),
            table("Fresh", CHIP, names=(*FRUIT, "Kale")),
            (0, 4, 0, 0),
            id="a sound column and a row",
        ),
        pytest.param(
            f"<p>Open <b>2</b> closed <i {PALE}>10</i></p>",
            f"<p>Open <b>10</b> closed <i {PALE}>2</i></p>",
            (0, 1, 0, 0),
            id="two numbers change places",
        ),
        pytest.param(
            '<b fault="color-contrast" ratio="2">9</b>',
            '<b fault="color-contrast" ratio="2">10</b>',
            (0, 1, 0, 0),
            id="a pale count gains a digit",
        ),
        pytest.param(
            f"<a {PALE}>Inbox</a>", f"<a {PALE}>Inbox<b>3</b></a>", (0, 1, 0, 0), id="a badge appears"
        ),
        pytest.param(
            f"<nav>{NAMELESS}</nav><p>Hi</p>",
            f"<aside>{NAMELESS}</aside><p>Hi</p>",
            (0, 1, 0, 0),
            id="a landmark changes",
        ),
        pytest.param(
            f"<div>{NAMELESS}</div><p>Hi</p>",
            f"<nav>{NAMELESS}</nav><p>Hi</p>",
            (0, 1, 0, 0),
            id="a landmark is added",
        ),
        pytest.param(
            f"<nav><a {PALE}>Help</a></nav><p>Hi</p>",
            f"<p>Hi</p><footer><p>Bye</p><a {PALE}>Help</a></footer>",
            (0, 1, 0, 0),
            id="a link moves to another landmark",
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
        pytest.param(
            rows(),
            rows([NAMELESS + NAMELESS.replace("remove", "print"), NAMELESS, NAMELESS]),
            (1, 3, 0, 0),
            id="another button in one row",
        ),
        pytest.param(
            rows([NAMELESS, NAMED, NAMED]),
            rows([NAMELESS, NAMELESS, NAMED]),
            (1, 1, 0, 0),
            id="a fault spreads",
        ),
        pytest.param(
            rows([NAMELESS, NAMED + "<i>an hour ago</i>", NAMED]),
            rows([NAMELESS, NAMELESS + "<i>two days ago</i>", NAMED]),
            (1, 1, 0, 0),
            id="a fault spreads as time passes",
        ),
        pytest.param(table(CHIP), table([CHIP, CHIP, ""], CHIP), (2, 3, 0, 0), id="a column before its like"),
        pytest.param(rows(NOTE.format(4.1)), rows(NOTE.format(1.5)), (3, 0, 0, 0), id="rows fade"),
        pytest.param(rows(names=()), rows(), (3, 0, 0, 0), id="the first rows"),
        pytest.param(
            messages("unread", "unread", "unread"),
            messages("read", "unread", "unread"),
            (1, 0, 0, 0),
            id="an unseen state",
        ),
        pytest.param(
            "<p>Tax</p>",
            '<p fault="color-contrast" ratio="1">Tax</p>',
            (1, 0, 0, 0),
            id="text becomes invisible",
        ),
        pytest.param(
            "<b>7</b>", '<b fault="color-contrast" ratio="2">7</b>', (1, 0, 0, 0), id="one character fades"
        ),
        pytest.param(rows(NAMELESS + NAMED), rows(NAMELESS * 2), (3, 3, 0, 0), id="the twin loses its name"),
        pytest.param(rows(CHIP), rows(CHIP + CHIP), (3, 3, 0, 0), id="pale text twice in each row"),
        pytest.param(rows([NAMELESS, NAMED, NAMED]), rows(), (2, 1, 0, 0), id="all have what some had"),
        pytest.param(
            rows(CHIP),
            rows([CHIP, CHIP, CHIP, f'<span {PALE} ratio="1.4">{{}}</span>'], (*FRUIT, "Kale")),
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
        pytest.param(NOTE.format(4), NOTE.format(3.61), (0, 1, 0, 0), id="a little paler"),
        pytest.param(NOTE.format(4), NOTE.format(3.59), (1, 0, 0, 0), id="a tenth paler"),
        pytest.param(NOTE.format(1.4), NOTE.format(4), (0, 1, 0, 0), id="less pale"),
        pytest.param(
            f"<form>{FIELD.format('a')}{FIELD.format('b')}</form>",
            f"<form>{''.join(map(FIELD.format, 'abc'))}</form>",
            (1, 2, 0, 0),
            id="one more field",
        ),
        pytest.param(
            f"<p {PALE}>One</p>", f"<p {PALE}>One</p><p {PALE}>Two</p>", (1, 1, 0, 0), id="more pale text"
        ),
        pytest.param(
            NAMELESS.replace("class", "id"),
            NAMELESS.replace('class="remove"', 'id="print"'),
            (1, 0, 1, 0),
            id="one goes, and one with another id arrives",
        ),
        pytest.param(
            f"{NAMELESS}<p>Kept for a year</p>",
            f"{NAMED}<p>Kept for a year</p>{NAMELESS}",
            (1, 0, 1, 0),
            id="one is mended, and its twin arrives elsewhere",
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
        pytest.param(rows(), rows(NAMED, ("Kale", "Figs")), (0, 0, 0, 3), id="other rows prove nothing"),
        pytest.param(rows(), rows("<button>Remove</button>"), (0, 0, 3, 0), id="by words of its own"),
        pytest.param(rows(CHIP), rows("<span>{}</span>"), (0, 0, 3, 0), id="by another class"),
        pytest.param(
            f"<button {PALE}>Pay</button>",
            "<button disabled>Pay</button>",
            (0, 0, 0, 1),
            id="disabling mends nothing",
        ),
        pytest.param('<a size="18">Pay</a>', "<b>Pay</b>", (1, 0, 0, 1), id="losing the role mends nothing"),
        pytest.param(
            table(CHIP).replace("<tr>", f"<tr><th {PALE}>Name</th></tr><tr>", 1),
            "<p>None yet</p>",
            (0, 0, 0, 4),
            id="headers go with their rows",
        ),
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
        pytest.param('<a size="18">Go</a>', '<a size="18" crowded>Go</a>', 1, (1, 0, 0, 0), id="crowded"),
        pytest.param('<a size="30">Go</a>', '<a size="18" crowded>Go</a>', 1, (1, 0, 0, 0), id="shrank"),
        pytest.param('<a size="30">Go</a>', '<a size="18">Go</a>', 0, (1, 0, 0, 0), id="shrank with room"),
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
            (1, 0, 0, 0),
            id="words and style",
        ),
        pytest.param('<a size="18" crowded>Go</a>', '<a size="30">Go</a>', 0, (0, 1, 1, 0), id="grew"),
        pytest.param(
            '<button size="20" crowded></button>',
            '<button size="15" crowded></button>',
            0,
            (0, 1, 0, 0),
            id="a quarter smaller",
        ),
        pytest.param(
            '<button size="20" crowded></button>',
            '<button size="14" crowded></button>',
            1,
            (1, 0, 0, 0),
            id="over a quarter smaller",
        ),
        pytest.param('<a size="18" crowded>Go</a>', '<a size="18">Go</a>', 0, (0, 1, 0, 0), id="given room"),
        pytest.param(
            rows('<button size="18"></button>'),
            rows('<button size="18" crowded></button>'),
            1,
            (3, 0, 0, 0),
            id="all rows",
        ),
        pytest.param(
            rows('<button size="18"></button>', ["Kale"]),
            rows('<button size="18" crowded></button>'),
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


@pytest.mark.parametrize(
    ("before", "after", "reason"),
    [
        (NAMED, NAMELESS, "passed before"),
        (NOTE.format(4.1), NOTE.format(1.5), "fell from 4.1:1 to 1.5:1"),
        ('<button size="22"></button>', '<button size="8"></button>', "shrank from 22x22 to 8x8"),
        (table("Fresh"), table("Fresh", CHIP), "in a new column"),
        (toolbar(NAMED), toolbar(NAMED, NAMELESS), "on a new button"),
        ("", f"<section><h2>Keys</h2><p>None</p>{NAMELESS}</section>", "in a new section"),
        (rows(names=()), rows(), "other data shows a fault that no row had before"),
    ],
)
def test_each_new_finding_says_why(before, after, reason):
    assert set(compared(before, after).why_new.values()) == {reason}


def test_a_finding_of_a_revised_check_or_of_one_that_did_not_run_says_so():
    old, new = run(page_of(NAMED)), run(page_of(NAMELESS))
    checks = old.record.coverage[0].checks
    checks["axe-violations"] = evolve(checks["axe-violations"], revision=0)
    assert [*compare_runs(old, new).why_new.values()] == ["the check has been revised, and may find more"]
    old = run(page_of(NAMED), only=("title-mismatch",))
    assert [*compare_runs(old, new).why_new.values()] == ["this check did not run before"]


def test_an_accepted_fault_on_other_data_is_marked():
    comparison = compared(rows(CHIP), rows(CHIP, ("Kale", "Plums", "Figs", "Rye")))
    assert len(comparison.matched_by_component) == 3


@pytest.mark.parametrize(("reached", "expected"), [(True, (0, 0, 1, 0)), (False, (1, 0, 0, 1))])
def test_a_state_of_a_failed_journey_proves_nothing(reached, expected):
    def walked(markup, *, reached):
        journey = evolve(walk(2, reached=reached), states=(JourneyState("basket", page_of(markup)),))
        return run({BUY: journey}, planned=(PlannedVisit(BUY, "buy", ("basket",)),))

    assert counts(compare_runs(walked(NAMELESS, reached=True), walked("", reached=reached))) == expected


def classed(markup, name):
    return markup.replace("<li>", f'<li class="{name}">')


def comment(name, *replies):
    return f'<article><p>{name}</p><img fault="image-alt">{"".join(replies)}</article>'


def towns(headers, *names):
    """A table in which the column "Town" is pale."""
    cells = {"Name": "<a>{}</a>", "Town": CHIP.format("{} Cross"), "Crop": "Early {}"}
    head = "".join(f"<th>{header}</th>" for header in headers)
    body = ("".join(f"<td>{cells[header].format(name)}</td>" for header in headers) for name in names)
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in (head, *body)) + "</table>"


def lanes(**lists):
    return "".join(f'<div class="lane"><h2>{title}</h2>{inner}</div>' for title, inner in lists.items())


def tools(*names):
    return toolbar(*(f'<button class="tool" aria-label="{name}" size="18"></button>' for name in names))


ONE_NAMELESS = rows([NAMELESS, NAMED, NAMED])
FACTS = f"<dl><dt {PALE}>Town</dt><dd {{0}}>Ghent</dd><dt {PALE}>Crop</dt><dd {{0}}>Kale</dd></dl>"
UNSEEN = '<span fault="color-contrast" ratio="1">{} Cross</span>'
QUESTION = "<div><h2><button aria-expanded>When?</button></h2>{}</div>"
OTHERS = ("Kale", "Figs", "Rye")


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        pytest.param(classed(ONE_NAMELESS, "a"), classed(rows(), "b"), (2, 1, 0, 0), id="restyled, spreads"),
        pytest.param(classed(rows(), "a"), classed(rows(NAMED), "b"), (0, 0, 3, 0), id="restyled, mended"),
        pytest.param(messages(*["read"] * 3), messages(*["unread"] * 3), (0, 0, 0, 3), id="all are unread"),
        pytest.param(FACTS.format(""), FACTS.format('class="x" ' + PALE), (2, 2, 0, 0), id="values fade"),
        pytest.param(
            rows("<span>{} Cross</span>"), rows(UNSEEN, OTHERS), (3, 0, 0, 0), id="other rows, unseen"
        ),
        pytest.param(rows(), rows(NAMELESS * 2, (*FRUIT, "Kale")), (4, 4, 0, 0), id="all gain, one is added"),
        pytest.param(
            towns(["Name", "Town"], *FRUIT),
            towns(["Crop", "Name", "Town"], *OTHERS),
            (0, 3, 0, 0),
            id="a column shifts under other rows",
        ),
        pytest.param(
            comment("Ann", comment("Bo")) + comment("Cy"),
            comment("Ann", comment("Bo", comment("Di"))) + comment("Cy", comment("Ed")),
            (0, 5, 0, 0),
            id="each thread gains a reply",
        ),
        pytest.param(
            rows(box="div").replace("li>", "div>"),
            rows(names=OTHERS),
            (0, 3, 0, 0),
            id="other rows in a real list",
        ),
        pytest.param(
            lanes(Open=rows(), Done=rows(NAMED, ("Oats", "Peas"))),
            lanes(Open=rows(names=OTHERS), Done=rows(names=("Corn", "Yams"))),
            (2, 3, 0, 0),
            id="a fault spreads to the list beside it",
        ),
        pytest.param(
            lanes(Open=rows(), Done=rows(NAMED, ("Oats", "Peas"))),
            lanes(Open=rows(names=OTHERS), Done=rows(NAMED)),
            (0, 3, 0, 0),
            id="rows move to the list beside them",
        ),
        pytest.param(
            classed(
                rows([CHIPS.format(CHIP * 2), CHIPS.format("<i class=muted>{}</i>" * 2)], FRUIT[:2]), "a"
            ),
            rows(CHIPS.format(CHIP * 2), FRUIT[:2]).replace("<li>", '<li class="a">', 1),
            (0, 4, 0, 0),
            id="a row's state fades all its tags",
        ),
        pytest.param(
            messages("unread", "unread", "read"),
            re.sub("<li[^/]*Walnuts</b></li>", "", messages("read", "read", "read")),
            (0, 2, 0, 1),
            id="all take the state of a row that has left",
        ),
        pytest.param(
            tools("Cut", "Copy", "Paste"), tools("Copy", "Paste", "Print"), (1, 2, 1, 0), id="another tool"
        ),
        pytest.param(
            f"<p {PALE}>Order early today</p>",
            f"<p {PALE}>Order <b {PALE}>early</b> today</p>",
            (0, 2, 0, 0),
            id="a word becomes bold",
        ),
        pytest.param(
            QUESTION.format(NOTE.format(3)), QUESTION.format(""), (0, 0, 0, 1), id="a panel is closed"
        ),
    ],
)
def test_changes_that_come_together_are_told_apart(before, after, expected):
    assert outcome(before, after) == expected
