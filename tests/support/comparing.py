"""Compares two pages that are written as HTML, by way of a baseline file."""

from pathlib import Path

from attrs import astuple

from tests.support.markup import page_of
from tests.support.records import run
from uxgrill.store.baseline_file import read_baseline, write_baseline
from uxgrill_core import compare_runs, compare_with, take_baseline

FILE = Path("uxgrill-baseline.jsonl")


def rows(
    cell='<button class="remove" fault="button-name"></button>',
    names=("Plums", "Leeks", "Walnuts"),
    box='ul class="products"',
):
    """A list. `cell` is what each row holds beside its link, or a list with that for each row."""
    cells = [cell] * len(names) if isinstance(cell, str) else cell
    items = (
        f"<li><a>{name}</a>{inner.replace('{}', name)}</li>" for name, inner in zip(names, cells, strict=True)
    )
    return f"<{box}>{''.join(items)}</{box.split()[0]}>"


def stored(baseline):
    write_baseline(FILE, baseline)
    return read_baseline(FILE)


def counts(comparison):
    """The numbers of new, persisting, fixed and unmeasured findings."""
    return astuple(comparison.counts)


def compared(before, after, **conditions):
    """The comparison with the earlier run, which that with its baseline file must equal."""
    old, new = run(page_of(before)), run(page_of(after, **conditions))
    comparison, with_file = compare_runs(old, new), compare_with(stored(take_baseline(old).baseline), new)
    assert (counts(with_file), with_file.why_new) == (counts(comparison), comparison.why_new)
    return comparison
