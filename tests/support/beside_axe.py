"""Runs plain axe after each of uxgrill's own runs of it, and compares the two in the top document.

The shortcuts must leave axe's violations as they are. A text that plain axe fails or leaves undecided may
count as clean only if its pixels agree, or for one of the reasons in `axe_corrections.py`.

As a program it stands in for `uxgrill`, to try this on any app:

    python tests/support/beside_axe.py audit ...

It adds a line for each run of axe to the file that BESIDE_AXE_LOG names, and exits 9 if any differed.
"""

import json
import os
import sys
from pathlib import Path

from uxgrill.collect.page import measure
from uxgrill.collect.page.contrast import read_pixels
from uxgrill.web import WebSession, scripts
from uxgrill_core.css.colours import parse_colour
from uxgrill_core.measures import axe
from uxgrill_core.measures.axe_corrections import CORRECTIONS
from uxgrill_core.measures.text_contrast import AXE_RULE, contrast_of
from uxgrill_core.schema import Element
from uxgrill_core.schema.readings import UnjudgedText
from uxgrill_core.schema.text_colours import TextPaint

_COMPARE = """(async ({ tags, rules, off, ours, accounted }) => {
  const options = {
    runOnly: tags.length ? { type: "tag", values: tags } : { type: "rule", values: rules },
    rules: Object.fromEntries([...off.map((id) => [id, { enabled: false }]), ...rules.map((id) => [id, { enabled: true }])]),
    iframes: false, preload: false, elementRef: true,
  };
  const numbers = new Map();
  const line = (rule, element, summary) => {
    if (!numbers.has(element)) numbers.set(element, numbers.size);
    return `${rule} #${numbers.get(element)} ${element.cloneNode().outerHTML.slice(0, 80)} ${summary}`;
  };
  const { violations, incomplete } = await axe.run(document, options);
  const find = %s;
  const known = new Set(accounted.map(([rule, selector]) => line(rule, find(selector) ?? document.head, "")));
  const pathOf = (element) => element.parentElement
    ? `${pathOf(element.parentElement)} > :nth-child(${[...element.parentElement.children].indexOf(element) + 1})`
    : element.parentNode.host ? `${pathOf(element.parentNode.host)} >>> :host > :nth-child(${[...element.parentNode.children].indexOf(element) + 1})` : ":root";
  return {
    cleared: [...violations, ...incomplete].filter((rule) => rule.id !== "frame-tested").flatMap((rule) => rule.nodes
      .filter(({ element }) => !known.has(line(rule.id, element, ""))).map(({ element }) => [rule.id, pathOf(element)])),
    plain: violations.flatMap((rule) => rule.nodes.map((node) => line(rule.id, node.element, node.failureSummary))),
    ours: ours.map(([rule, selector, summary]) => [rule, find(selector), summary])
      .filter(([, element]) => element?.ownerDocument === document).map((one) => line(...one)),
  };
})(%s)"""

_PAINTS = """%s.map((selector) => {
  const style = getComputedStyle(%s(selector));
  return [parseFloat(style.fontSize), Number(style.fontWeight), style.webkitTextFillColor];
})"""

_our_run, _our_reading = WebSession.a11y, measure._axe


def _compare(session, request, results, timeout):
    def listed(rules):
        return [(rule.id, node.element.selector, node.summary) for rule in rules for node in rule.nodes]

    judgement = axe.CHECK.judge(results)
    reported = [
        (one.check_id[4:], one.element.selector) for one in (*judgement.defects, *judgement.undecided)
    ]
    nodes = ((rule.id, node) for rule in (*results.violations, *results.incomplete) for node in rule.nodes)
    reported += [(rule, node.element.selector) for rule, node in nodes if node.fact in CORRECTIONS]
    exempt = (text for text in results.unjudged if text.is_symbol or text.may_be_hidden or text.pixels)
    reported += [(AXE_RULE, text.element.selector) for text in exempt]
    asked = {"tags": request.tags, "rules": request.rules, "off": request.off}
    asked |= {"ours": listed(results.violations), "accounted": reported}
    session.realm.evaluate(f"((define, module) => {{{scripts.axe_source()}\n}})()", timeout=timeout)
    return session.realm.evaluate(_COMPARE % (scripts.element_finder(), json.dumps(asked)), timeout=timeout)


def run_both(session, request, timeout):
    """Our results, and then the violations of each as sets of lines."""
    results = _our_run(session, request, timeout=timeout)
    found = _compare(session, request, results, timeout)
    return results, set(found["ours"]), set(found["plain"])


def _wrongly_cleared(context, cleared):
    """Of the elements that plain axe reports and uxgrill does not, all but the texts whose pixels pass."""
    selectors = [selector for rule, selector in cleared if rule == AXE_RULE]
    styles = context.session.realm.evaluate(
        _PAINTS % (json.dumps(selectors), scripts.element_finder()), timeout=30
    )
    # Read as under a filter, a text's colour comes from the screen and not from its styles.
    paints = {
        number: TextPaint("p", "", 1, size, weight, (*colour.channels, colour.alpha), effect="filter")
        for number, (size, weight, fill) in enumerate(styles)
        if (colour := parse_colour(fill))
    }
    seen = read_pixels(context, paints, max_screens=20, budget=context.deadline, selectors=selectors)
    texts = (
        UnjudgedText(Element("", selectors[n]), paints[n], pixels) for n, pixels in seen.items() if pixels
    )
    faint = {f"{AXE_RULE} {text.element.selector} is faint" for text in texts if not contrast_of(text).passes}
    return faint | {f"{rule} {selector} is left out" for rule, selector in cleared if rule != AXE_RULE}


def comparing(keep):
    """A stand-in for the collector's run of axe, which gives `keep` our lines and plain axe's.

    A wrongly cleared element is a line of plain axe's that ours lack. Part of a page is not compared.
    """

    def read_axe(context):
        requests = []

        def a11y(request, *, timeout):
            requests.append(request)
            return _our_run(context.session, request, timeout=timeout)

        context.session.a11y = a11y
        try:
            results = _our_reading(context)
        finally:
            del context.session.a11y
        [request] = requests
        if not (request.within or request.mask or request.regions.include or request.regions.exclude):
            found = _compare(context.session, request, results, context.deadline.left)
            keep(set(found["ours"]), set(found["plain"]) | _wrongly_cleared(context, found["cleared"]))
        return results

    return read_axe


def main():
    from uxgrill import cli

    pairs = []
    measure._axe = comparing(lambda *pair: pairs.append(pair))
    try:
        cli.main()
    finally:
        with Path(os.environ["BESIDE_AXE_LOG"]).open("a") as log:
            for ours, plain in pairs:
                print(
                    json.dumps(
                        {"same": len(ours & plain), "lost": [*plain - ours], "gained": [*ours - plain]}
                    ),
                    file=log,
                )
        if any(ours != plain for ours, plain in pairs):
            sys.exit(9)


if __name__ == "__main__":
    main()
