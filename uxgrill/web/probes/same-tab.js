// Keeps links and forms from opening new tabs, for a driver that can watch only the tab it has.

/** @type {AbortController | null} */
let keepingToThisTab = null;

/** @param {Event} event */
function aimAtThisTab(event) {
  for (const node of [...event.composedPath(), /** @type {SubmitEvent} */ (event).submitter]) {
    if (!(node instanceof Element) || !node.matches("a[href],area[href],form,[formtarget]")) continue;
    const attribute = node.hasAttribute("formtarget") ? "formtarget" : "target";
    const target = node.getAttribute(attribute);
    if (target === null) continue;
    node.setAttribute(attribute, "_self");
    setTimeout(() => node.setAttribute(attribute, target));
  }
}

register({
  "keep-to-this-tab": ({ on }) => {
    keepingToThisTab?.abort();
    keepingToThisTab = on ? new AbortController() : null;
    if (!keepingToThisTab) return;
    for (const type of ["click", "submit"]) addEventListener(type, aimAtThisTab, { capture: true, signal: keepingToThisTab.signal });
  },
});
