import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from uxgrill.inputs.steps import parse_step
from uxgrill.support.variables import fill_variables
from uxgrill_core.schema.steps import BuiltInStep, By, Query, Selector, Verb

A = Selector("#a")


@pytest.mark.parametrize(
    ("text", "does", "targets", "values"),
    [
        ("open /a?b=1", BuiltInStep.OPEN, (), ("/a?b=1",)),
        ("agent-browser Reload", Verb.RELOAD, (), ()),
        ('click "#a" --new-tab', Verb.CLICK_INTO_NEW_TAB, (A,), ()),
        ("fill #a green   tea", Verb.FILL, (A,), ("green tea",)),
        ('fill #a ""', Verb.FILL, (A,), ("",)),
        ("fill #a -5 '--x'", Verb.FILL, (A,), ("-5 --x",)),
        (r"""type #a "say \"hi\"" 'a\b' c\ d""", Verb.TYPE, (A,), (r'say "hi" a\b c d',)),
        ("press ctrl+a", Verb.PRESS, (), ("Control+a",)),
        ("keyboard inserttext hi", Verb.INSERT_TEXT, (), ("hi",)),
        ("select #a x 'y z'", Verb.SELECT, (A,), ("x", "y z")),
        ("drag #a #a", Verb.DRAG, (A, A), ()),
        ("scroll", Verb.SCROLL, (), ("0", "300")),
        ("scroll 50", Verb.SCROLL, (), ("0", "50")),
        ("scroll left 20 -s #a", Verb.SCROLL, (A,), ("-20", "0")),
        ("wait 250", BuiltInStep.PAUSE, (), ("250",)),
        ("wait #a --state hidden", BuiltInStep.WAIT_HIDDEN, (A,), ()),
        ("wait --text 'All done'", BuiltInStep.WAIT_TEXT, (), ("All done",)),
        ("wait --load networkidle", BuiltInStep.WAIT_LOAD, (), ("networkidle",)),
        ("find role button --name Buy --exact", Verb.CLICK, (Query(By.ROLE, "button", "Buy", True),), ()),
        ("find label Email fill a b", Verb.FILL, (Query(By.LABEL, "Email"),), ("a b",)),
        ("find nth 2 li hover", Verb.HOVER, (Selector("li", 2),), ()),
        ("find last li text", BuiltInStep.WAIT_ATTACHED, (Selector("li", -1),), ()),
        ("get attr #a href", BuiltInStep.WAIT_ATTACHED, (A,), ()),
        ("get count #a", BuiltInStep.READ, (), ()),
        ("is visible #a", Verb.EXPECT, (Selector("#a"),), ("visible",)),
        ("snapshot -i -d 3", BuiltInStep.READ, (), ()),
    ],
)
def test_steps(text, does, targets, values):
    step = parse_step(text)
    assert (step.does, step.targets, step.values) == (does, targets, values)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("eval 1", "unknown verb eval"),
        ("clik a", "did you mean click"),
        ("click a --force", "no option --force"),
        ("click Buy now", "in quotes"),
        ("click @e1", "cannot use the reference @e1.*find role"),
        ('click "a', "never closed"),
        ("fill a", "needs text"),
        ("open /a --headed", "no option --headed"),
        ("--session x click a", "unknown verb"),
        ("wait --fn window.ready", "--fn is not supported.*wait SEL"),
        ("wait --download", "--download is not supported"),
        ("wait 26000", "25000 ms at most"),
        ("wait a --state gone", "needs one of"),
        ("wait --text", "needs a value"),
        ("get cdp-url", "cdp-url is not supported"),
        ("find nth x a", "needs an index"),
        ("find text a --name b", "only with role"),
        ("snapshot --cdp 9222", "no option --cdp"),
        ("scroll sideways", "needs one of"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(ValueError, match=message):
        parse_step(text)


@given(st.text())
def test_quoted_text_survives(text):
    assert parse_step(f"fill a ''{shlex.quote(text)}").values == (text,)


def test_values_are_filled_in_literally_and_once():
    assert fill_variables("${A} ${B} ${c}", {"A": r"${B} \1 $&", "B": "b"}) == r"${B} \1 $& b ${c}"
