"""What holds for every page: it is the same as itself, and wrappers and class names change nothing."""

from hypothesis import given
from hypothesis import strategies as st

from tests.support.comparing import counts
from tests.support.markup import page_of
from tests.support.records import run
from uxgrill_core import compare_runs, take_baseline
from uxgrill_core.compare import update_baseline

# Few words and classes, so that twins and like siblings are common.
WORDS = st.sampled_from(["Plums", "Leeks", "Open", "Fresh today", "7"])
CLASSES = st.sampled_from(["", "card", "muted"])
LEAVES = st.one_of(
    st.tuples(
        st.sampled_from(["p", "span", "a", "h2", "button"]),
        CLASSES,
        st.sampled_from(["", "color-contrast"]),
        WORDS,
    ),
    st.tuples(st.just("button"), CLASSES, st.sampled_from(["", "button-name"]), st.just("")),
)


def _containers(inner):
    children = st.lists(inner, min_size=1, max_size=4)
    items = st.lists(st.tuples(st.just("li"), CLASSES, st.just(""), children), min_size=1, max_size=3)
    return st.one_of(
        st.tuples(st.sampled_from(["div", "section", "nav", "form"]), CLASSES, st.just(""), children),
        st.tuples(st.just("ul"), CLASSES, st.just(""), items),
    )


# Each element is its tag, its class, the rule that it fails, and its words or its children.
PAGES = st.lists(st.recursive(LEAVES, _containers, max_leaves=20), min_size=1, max_size=5)


def written(elements, class_of=str, wrap="".join):
    def one(tag, name, fault, inside):
        content = (
            inside if isinstance(inside, str) else written(inside, class_of, "".join if tag == "ul" else wrap)
        )
        return f'<{tag} class="{class_of(name)}" fault="{fault}">{content}</{tag}>'

    return wrap([one(*element) for element in elements])


def assert_all_persist(before, after):
    old, new = run(page_of(before)), run(page_of(after))
    comparison = compare_runs(old, new)
    assert (counts(comparison)[:3], comparison.changed_pages) == ((0, len(old.findings), 0), ())


@given(PAGES)
def test_a_page_against_itself_has_nothing_new_or_fixed_and_teaches_nothing(page):
    assert_all_persist(written(page), written(page))
    now = run(page_of(written(page)))
    baseline = take_baseline(now).baseline
    assert update_baseline(baseline, now).baseline == baseline


@given(PAGES, st.randoms(use_true_random=False))
def test_class_names_change_nothing(page, dice):
    assert_all_persist(written(page), written(page, lambda _: dice.choice(["", "card", "muted", "tile"])))


@given(PAGES, st.randoms(use_true_random=False))
def test_wrappers_change_nothing(page, dice):
    def wrap(parts):
        start = dice.randrange(len(parts))
        end, name = dice.randrange(start, len(parts) + 1), dice.choice(["", "card", "inner"])
        return "".join([*parts[:start], f'<div class="{name}">', *parts[start:end], "</div>", *parts[end:]])

    assert_all_persist(written(page), written(page, wrap=wrap))
    assert_all_persist(written(page, wrap=wrap), written(page))


@given(PAGES, st.data())
def test_a_name_that_is_lost_with_nothing_else_changed_is_new(page, data):
    markup = written([*page, ("button", "", "", "")])
    sound = 'fault=""></button>'
    parts = markup.split(sound)
    at = data.draw(st.integers(1, len(parts) - 1))
    broken = sound.join(parts[:at]) + 'fault="button-name"></button>' + sound.join(parts[at:])
    assert len(compare_runs(run(page_of(markup)), run(page_of(broken))).new) == 1
