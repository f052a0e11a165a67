"""What a screen reader is no longer told, and what only looks like such a loss."""

import pytest

from tests.support.comparing import FILE, compared
from tests.support.markup import page_of
from tests.support.stored_runs import audited, command
from uxgrill_core.schema import Ignore

PRICES = "<table><tr><th>Crop</th><th>Price</th></tr><tr><td>Plums</td><td>4.50</td></tr></table>"
TABS = '<div role="tablist"><b role="tab" {}>Monday</b><b role="tab" {}>Friday</b></div>'
CHOSEN, OTHER = 'tabindex="0" aria-selected', 'tabindex="-1"'
HEADING, TEXT = "<h2>Returns</h2>", "<div>Returns</div>"


def products(*sold_out):
    tags = {name: "b" if name in sold_out else "a" for name in ("Plums", "Leeks", "Kale")}
    return (
        "<ul>"
        + "".join(f"<li><{tag}>{name}</{tag}><i>Fresh</i></li>" for name, tag in tags.items())
        + "</ul>"
    )


def losses(before, after):
    return [
        finding.message for finding in compared(before, after).new if finding.check_id == "semantics-lost"
    ]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (HEADING, TEXT, "the heading has become a plain element"),
        ("<h2><a>Returns</a></h2>", "<div><a>Returns</a></div>", "the heading has become"),
        ("<h2><a>Returns</a></h2>", HEADING, "the link has become"),
        ("<a><b>Plums</b><i>Fresh</i></a>", "<div><b>Plums</b><i>Fresh</i></div>", "the link has become"),
        ('<button id="close"></button>', '<div id="close"></div>', "the button has become"),
        ('<button aria-label="Close"></button>', '<div aria-label="Close"></div>', "the button has become"),
        ('<input id="note">', '<div id="note"></div>', "the field has become"),
        ("<ul><li>Plums</li><li>Kale</li></ul>", "<div><p>Plums</p><p>Kale</p></div>", "the list has become"),
        (PRICES, "<div><b>Crop</b><b>Price</b><p>Plums</p><p>4.50</p></div>", "the table has become"),
        (
            "<dialog><p>Sure?</p><p>It is final</p></dialog>",
            "<div><p>Sure?</p><p>It is final</p></div>",
            "the dialog has",
        ),
        ('<p id="said" role="status">Saved</p>', '<p id="said">Sent</p>', "the live region has become"),
        ("<ul aria-live><li>Plums</li></ul>", "<ul><li>Plums</li></ul>", "the list no longer announces"),
        ("<main><h1>Shop</h1></main>", "<body><h1>Store</h1></body>", "the main landmark has become"),
        ("<button>Pay</button>", '<button tabindex="-1">Pay</button>', "has left the tab order"),
        (TABS.format(CHOSEN, OTHER), TABS.format(f"{OTHER} aria-selected", OTHER), "has left the tab order"),
        (TABS.format(CHOSEN, OTHER), TABS.format('tabindex="0"', OTHER), "whether it is selected"),
        (
            "<p>Free</p><p>Quick</p>",
            "<div aria-hidden><p>Free</p><p>Quick</p></div>",
            "hidden from screen readers",
        ),
        ("<button aria-expanded>Times</button>", "<button>Times</button>", "whether it is expanded"),
        ("<button aria-pressed>Bold</button>", "<button>Bold</button>", "whether it is pressed"),
        ("<input required>", "<input>", "no longer marked as required"),
        (
            '<input aria-describedby="h"><p id="h">Four digits</p>',
            '<input><p id="h">Four digits</p>',
            "its description",
        ),
        (products(), products("Kale"), "the link has become"),
        (
            "<dialog>Cookies</dialog><a>Pay</a>",
            '<dialog>Cookies</dialog><a tabindex="-1">Pay</a>',
            "tab order",
        ),
    ],
)
def test_a_loss_is_one_finding_that_says_what_was_lost(before, after, expected):
    assert [expected in loss for loss in losses(before, after)] == [True]


def test_a_form_that_one_row_had_does_not_excuse_all_rows():
    assert len(losses(products("Kale"), products("Plums", "Leeks", "Kale"))) == 2


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (TEXT, HEADING),
        (HEADING, "<div>Refunds</div>"),
        (HEADING, ""),
        (HEADING, '<div role="heading">Returns</div>'),
        (HEADING, "<button>Returns</button>"),
        ("<a>Pay</a>", "<button>Pay</button>"),
        ("<button>Pay</button>", '<pay-button tabindex="0">Pay</pay-button>'),
        (
            "<ul><li>Crop</li><li>Plums</li></ul>",
            "<table><tr><td>Crop</td></tr><tr><td>Plums</td></tr></table>",
        ),
        ("<button>Pay</button>", '<button disabled tabindex="-1">Pay</button>'),
        ("<button aria-pressed>Bold</button>", "<button aria-checked>Bold</button>"),
        ('<input required aria-label="Street *">', '<input aria-label="Street">'),
        ('<input aria-describedby="h"><p id="h">Too short</p>', "<input>"),
        (TABS.format(CHOSEN, OTHER), TABS.format(OTHER, CHOSEN)),
        (
            '<a href="/p">Plums</a><a href="/p">More</a>',
            '<a href="/p">Plums</a><a href="/p" tabindex="-1">More</a>',
        ),
        ("<nav><b>1</b><a>2</a><a>Next</a></nav>", "<nav><a>1</a><b>2</b><b>Next</b></nav>"),
        ("<a>Orders</a>", "<b aria-current>Orders</b>"),
        (products("Kale"), products("Kale", "Leeks")),
        ("<p>Slide</p>", '<p aria-hidden traits="aside">Slide</p>'),
        ("<a><i>home</i><b>Start</b></a>", "<a><i aria-hidden>home</i><b>Start</b></a>"),
        ("<p>•</p>", "<p aria-hidden>•</p>"),
        ("<p>Free</p>", "<p aria-hidden>Free</p><dialog>Welcome</dialog>"),
        ("<nav><a>Ana</a><a>Ben</a></nav><p>By <b>Cy</b></p>", "<nav><a>Ben</a></nav><p>By <b>Ana</b></p>"),
    ],
)
def test_what_is_no_loss(before, after):
    assert losses(before, after) == []


def test_a_loss_exists_only_against_a_baseline_which_can_accept_it():
    audited("first", page_of(HEADING))
    command("baseline")
    assert audited("alone", page_of(TEXT)).comparison.new == ()
    result = audited("gated", page_of(TEXT), baseline=FILE)
    assert (result.exit_code, [finding.locator for finding in result.run.findings]) == (1, ["/|desktop|#n3"])
    assert command("compare", FILE, "gated").exit_code == 1
    for kind in ("html", "markdown", "junit", "sarif", "csv"):
        assert "the heading has become a plain element" in command("report", "gated", "--format", kind).stdout
    ignore = Ignore("It was never a heading", check="semantics-lost")
    assert audited("ignored", page_of(TEXT), baseline=FILE, ignores=[ignore]).exit_code == 0
    assert audited("off", page_of(TEXT), baseline=FILE, only=("axe-violations",)).exit_code == 0
    command("baseline", "gated")
    assert audited("accepted", page_of(TEXT), baseline=FILE).exit_code == 0


@pytest.mark.parametrize(
    ("before", "after", "count"),
    [
        ('<button id="cart" aria-expanded>Cart (2)</button>', '<button id="cart">Cart (3)</button>', 1),
        ("<button aria-pressed>Like <b>2</b></button>", "<button>Like <b>3</b></button>", 1),
        ('<button id="sound" aria-pressed>Mute</button>', '<button id="sound">Unmute</button>', 0),
        ('<div role="checkbox" aria-checked>Alerts</div>', '<label><input type="checkbox">Alerts</label>', 0),
        ("<p><b>Four stars</b></p>", "<p><b aria-hidden>Four stars</b><i>Rated four of five</i></p>", 0),
    ],
)
def test_other_words_or_another_element_can_say_what_was_said(before, after, count):
    assert len(losses(before, after)) == count
