// Where a link or a button leads: to another page, to a place in this one, or nowhere.

const PLACEHOLDER_HREF = /^(#!?|javascript:.*)?$/is;

/** Whether an address leads to another page. A script and a fragment do not, but a hash route such as `#/orders` does. */
function isOtherPage(/** @type {string} */ address) {
  return !/^\s*(#(?![/!].)|javascript:)/i.test(address);
}

/** A link's full address, or only its fragment if the rest is the address of this page. */
function localAddress(/** @type {HTMLAnchorElement} */ link) {
  return link.href.includes("#") && link.href.split("#")[0] === location.href.split("#")[0] ? link.hash || "#" : link.href;
}

/** Whether an element is a link whose `href`, as it is written, names another page. */
function leadsToAnotherPage(/** @type {Element} */ element) {
  return element.matches("a[href]") && isOtherPage(element.getAttribute("href") ?? "");
}

/** Whether a click on an element would submit or reset a form, load another page, download a file or open a window. */
function leavesOnClick(/** @type {Element} */ element) {
  if (element instanceof HTMLLabelElement && element.control) element = element.control;
  if (element instanceof HTMLButtonElement || element instanceof HTMLInputElement) {
    return element.form !== null && /^(submit|image|reset)$/.test(element.type);
  }
  if (!(element instanceof HTMLAnchorElement) || !element.hasAttribute("href") || element.protocol === "javascript:") return false;
  return isOtherPage(localAddress(element)) || element.hasAttribute("download") || !/^(_self|_top|_parent|)$/.test(element.target);
}

/** The fragment of a link to a place in this page, and null for any other element. */
function fragmentOf(/** @type {Element} */ element) {
  const address = element instanceof HTMLAnchorElement ? localAddress(element) : "";
  return /^#[^/!]/.test(address) ? address : null;
}

/**
 * The element that the browser would scroll to for a fragment such as `#prices`.
 * @param {string} href
 * @returns {Element | null}
 */
function fragmentTarget(href) {
  for (const name of [href.slice(1), percentDecoded(href.slice(1))]) {
    const found = document.getElementById(name) ?? document.querySelector(`a[name="${CSS.escape(name)}"]`);
    if (found) return found;
  }
  return /^#top$/i.test(href) ? document.documentElement : null;
}

/** The element that a button, a tab or an in-page link says it opens or leads to. */
function namedTarget(/** @type {Element} */ trigger) {
  const [controlled] = referencedBy(trigger, "aria-controls");
  if (controlled) return controlled;
  const pointer = ["data-bs-target", "data-target"].map((name) => trigger.getAttribute(name)).find((value) => value?.[0] === "#");
  const href = trigger.getAttribute("href") ?? "";
  const target = pointer ? rootOf(trigger).getElementById(pointer.slice(1)) : href[0] === "#" ? fragmentTarget(href) : null;
  return target ?? (trigger.matches("[role=tab]") ? panelOf(trigger) : null);
}

/** The panel of a tab that names none: the one that is labelled by the tab, or else the one at the same index. */
function panelOf(/** @type {Element} */ tab) {
  const holder = drawnClosest(tab, (ancestor) => ancestor.querySelector("[role=tabpanel]") !== null);
  if (!holder) return null;
  const [tabs, panels] = ["[role=tab]", "[role=tabpanel]"].map((role) => [...holder.querySelectorAll(role)]);
  const named = panels.find((panel) => referencedBy(panel, "aria-labelledby").some((label) => label === tab));
  if (named || tab.hasAttribute("aria-controls")) return named ?? null;
  return panels[panels.length > 1 ? tabs.indexOf(tab) : 0] ?? null;
}
