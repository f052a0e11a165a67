import random
import string

import pytest

from uxgrill.testing.site import Reply, page
from uxgrill_core.driver import A11yRequest, probes

# The names come from one script, and test_drivers.py holds the drivers to the same ones.
pytestmark = pytest.mark.parametrize("driver", ["playwright-chromium"], indirect=True)


def elements(session, mask=()):
    return [target.element for target in session.eval(probes.targets(mask), timeout=30).targets]


def names(session):
    return [element.name for element in elements(session)]


def test_how_elements_are_named(show):
    """These names are the locator scheme. A change to one needs a new LOCATOR_SCHEME."""
    expected = {
        '<button id="submit-btn">Go</button>': "#submit-btn",
        '<button id="größe">Go</button>': "#größe",
        '<div id="cartPanel"><p><button>Pay 12.50 now</button></p></div>': '#cartPanel button[text="Pay * now"]',
        '<button id="mui-7" data-testid="save" name="s">Go</button>': 'main button[data-testid="save"]',
        '<input name="password2">': 'main input[name="password*"]',
        '<input type="radio" name="size" value="large">': 'main input[name="size"][value="large"]',
        '<nav aria-label="Page 3"><a href="/o/42?t=9f8e7d">x</a></nav>': 'main nav[aria-label="Page *"] a[href="/o/*?t=*"]',
        '<a href="http://other.test:81/help">x</a>': 'main a[href="/help"]',
        '<a href="#">Say "hi"</a>': 'main a[text="Say \\"hi\\""]',
        '<a href="/app-B_x3-aQz.js">x</a>': 'main a[href="/app-*.js"]',
        "<button>Saved 3 minutes ago</button>": 'main button[text="Saved * ago"]',
        "<label>Town <input></label>": 'main input[label="Town"]',
        '<button><svg><use href="#bin"/></svg></button>': 'main button[icon="#bin"]',
        "<button>" + "long " * 20 + "</button>": 'main button[text="' + "long " * 8 + '…"]',
        '<form><input name="parentNode"><input name="id"></form>': 'main input[name="parentNode"]\nmain input[name="id"]',
        '<button id="twin"></button><button id="twin"></button>': "main button#twin\nmain button#twin:nth(2)",
    }
    assert names(show("".join(expected))) == "\n".join(expected.values()).split("\n")


def test_generated_ids_are_not_used(show):
    typical = [
        ":r1:",
        "«ra»",
        "_r_a_",
        "mui-7",
        "radix-_r_b_",
        "field-_r_ka_",
        "name__R_a_",
        "radix-menu",
        "headlessui-menu-button",
        "ember42",
    ]
    typical += [
        "css-1x2y3z",
        "sc-bdVaJa",
        "Card_root__aBcDe",
        "0b0e9c1c-6f0b-4b0a-9f55-0c7c2f6f7e11",
        "xkqzvbwpj",
    ]
    found = names(show("".join(f'<button id="{value}">Go</button>' for value in typical)))
    assert [name for name in found if "#" in name] == []


def test_usual_hand_written_ids_are_used(show):
    usual = "navbar searchbar submitbtn btnSubmit id_username changelist-form userDropdown pwd signupform toc"
    usual += (
        " dataTable main-content closeBtn checkout q logout-form thumbnail prevPage dropzone sidebarToggleTop"
    )
    assert names(show("".join(f'<button id="{value}"></button>' for value in usual.split()))) == [
        f"#{value}" for value in usual.split()
    ]


@pytest.mark.parametrize(
    ("alphabet", "length"),
    [
        (string.ascii_lowercase + string.digits, 8),
        (string.ascii_letters + string.digits, 8),
        (string.ascii_letters, 12),
    ],
)
def test_random_ids_are_nearly_always_seen_through(show, alphabet, length):
    dice = random.Random(1)
    tokens = ("".join(dice.choices(alphabet, k=length)) for _ in range(1000))
    found = names(show("".join(f'<button id="field-{token}"></button>' for token in tokens)))
    assert len(found) == 1000
    assert sum("#" in name for name in found) <= 10


def test_containers_keep_their_names_when_a_sibling_is_inserted(show):
    def faulty(before):
        body = '<div style="height: 20px; overflow: auto"><p style="height: 99px">Terms</p></div><ul><div>One</div></ul>'
        results = show(before + body).a11y(A11yRequest(("wcag2a",)), timeout=30)
        return {rule.id: [node.element.name for node in rule.nodes] for rule in results.violations}

    assert faulty("").keys() == {"list", "scrollable-region-focusable"}
    assert faulty("<div><p>Sale</p></div><ul><li>News</li></ul>") == faulty("")


def test_selectors_find_exactly_their_element(show, site):
    site["/inner"] = '<button data-n="5"></button>'
    session = show(
        '<div><button data-n="0" id="a.b"></button><button data-n="1" id="r1"></button></div>'
        '<div><button data-n="2"></button></div><x-y><template shadowrootmode="open"><button data-n="3"></button>'
        '<div><button data-n="4"></button></div></template></x-y><iframe src="/inner" title="Inner"></iframe>'
    )
    resolve = """%r.split(" >>> ").reduce(
        (hosts, part) => hosts.flatMap((host) => [...(host.shadowRoot ?? host.contentDocument ?? host).querySelectorAll(part)]),
        [document]).map((element) => element.dataset.n)"""
    numbers = [session.realm.evaluate(resolve % element.selector, timeout=5) for element in elements(session)]
    assert numbers == [[str(n)] for n in range(6)]


def test_masked_elements_give_nothing_away(show, site):
    site["/inner"] = Reply(page('<a href="/ada">Ada Lovelace</a>'))
    session = show(
        '<div class="pii" id="ada"><a href="/ada" title="Ada">Ada</a><iframe src="/inner" title="Ada"></iframe></div>'
        '<button>Call <span class="pii">Ada</span></button>'
    )
    found = elements(session, (".pii",))
    assert [element.name for element in found] == [
        "main a[masked]",
        'main button[text="Call"]',
        "main iframe[masked] >>> a[masked]",
    ]
    assert "ada" not in repr(found).lower()
