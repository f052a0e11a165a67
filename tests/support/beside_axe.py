"""Runs plain axe after each of uxgrill's own runs of it, and compares their violations in the top document.

As a program it stands in for `uxgrill`, to try this on any app:

    python tests/support/beside_axe.py audit ...

It adds a line for each run of axe to the file that BESIDE_AXE_LOG names, and exits 9 if any differed.
"""

import json
import os
import sys
from pathlib import Path

from uxgrill.web import WebSession, scripts

_COMPARE = """(async ({ tags, rules, off, ours }) => {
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
  const { violations } = await axe.run(document, options);
  return {
    plain: violations.flatMap((rule) => rule.nodes.map((node) => line(rule.id, node.element, node.failureSummary))),
    ours: ours.map(([rule, selector, summary]) => [rule, %s(selector), summary])
      .filter(([, element]) => element?.ownerDocument === document).map((one) => line(...one)),
  };
})(%s)"""

_our_run = WebSession.a11y


def run_both(session, request, timeout):
    """Our results, and then the violations of each as sets of lines."""
    results = _our_run(session, request, timeout=timeout)
    ours = [
        (rule.id, node.element.selector, node.summary) for rule in results.violations for node in rule.nodes
    ]
    asked = {"tags": request.tags, "rules": request.rules, "off": request.off, "ours": ours}
    session.realm.evaluate(f"((define, module) => {{{scripts.axe_source()}\n}})()", timeout=timeout)
    found = session.realm.evaluate(_COMPARE % (scripts.element_finder(), json.dumps(asked)), timeout=timeout)
    return results, set(found["ours"]), set(found["plain"])


def comparing(keep):
    """A stand-in for `WebSession.a11y`, which gives `keep` the two sets. Part of a page is not compared."""

    def a11y(session, request, *, timeout):
        if request.within or request.mask or request.regions.include or request.regions.exclude:
            return _our_run(session, request, timeout=timeout)
        results, ours, plain = run_both(session, request, timeout)
        keep(ours, plain)
        return results

    return a11y


def main():
    from uxgrill import cli

    pairs = []
    WebSession.a11y = comparing(lambda *pair: pairs.append(pair))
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
