// Finds the elements of a journey step, for drivers that have no such search of their own.

/** @typedef {{by: string, value: string, name: string | null, exact: boolean, index: number | null}} Query */

const NAMED_ROLES = /^(button|link|textbox|searchbox|combobox|checkbox|radio|switch|tab|menuitem)$/;

/** @type {Element | null} the element that a step is about to act on; `pickMatch` or `pickByEvent` sets it */
let picked = null;

/**
 * Whether a text equals the wanted one or, unless `exact`, contains it in any case. White space is collapsed.
 * @param {string | null | undefined} text
 * @param {string} wanted
 * @param {boolean} exact
 */
function textMatches(text, wanted, exact) {
  const [have, want] = [text, wanted].map(collapseSpaces);
  return have !== "" && (exact ? have === want : have.toLowerCase().includes(want.toLowerCase()));
}

/**
 * The innermost elements that hold the text.
 * @param {Element[]} elements
 * @param {Query} query
 */
function withText(elements, { value, exact }) {
  /** @type {(element: Element) => string} */
  const textOf = memoize((/** @type {Element} */ element) => {
    if (element.matches("head,script,style,noscript")) return "";
    if (element.matches("input[type=submit],input[type=button]")) return element.getAttribute("value") ?? "";
    return drawnChildren(element).map((child) => (child instanceof Element ? textOf(child) : child instanceof Text ? child.data : "")).join("");
  });
  /** @param {Node} node */
  const holds = (node) => node instanceof Element && textMatches(textOf(node), value, exact);
  return elements.filter((element) => !element.closest("head") && holds(element) && !drawnChildren(element).some(holds));
}

/**
 * Whether one of an element's labels, or its `aria-label`, matches a query's text.
 * @param {Element} element
 * @param {Query} query
 */
function hasLabel(element, { value, exact }) {
  const texts = allLabels(element).map((label) => leadingText(label, () => false, "inner"));
  return [element.getAttribute("aria-label"), ...texts].some((text) => textMatches(text, value, exact));
}

/**
 * The elements with a wanted role, and with this accessible name if one is given. axe works out both.
 * @param {Element[]} elements
 * @param {(role: string) => boolean} isWanted
 * @param {string | null} name
 * @param {boolean} exact
 */
function withRole(elements, isWanted, name, exact) {
  axeCore.setup(document);
  try {
    const { aria, dom, text } = axeCore.commons;
    return elements.filter((element) => {
      const node = axeCore.utils.getNodeFromTree(element);
      if (!node || !isWanted(aria.getRole(node) ?? "") || !dom.isVisibleToScreenReaders(node)) return false;
      return name === null || textMatches(text.accessibleTextVirtual(node), name, exact);
    });
  } finally {
    axeCore.teardown();
  }
}

/** The elements that an XPath expression selects, in document order. */
function atXPath(/** @type {string} */ path) {
  const found = document.evaluate(path, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = [];
  for (let i = 0; i < found.snapshotLength; i++) nodes.push(found.snapshotItem(i));
  return nodes.filter((node) => node instanceof Element);
}

/**
 * The elements that a step's query matches, whatever its index.
 * @param {Query} query
 * @returns {Element[]}
 */
function allMatches(query) {
  const { by, value, name, exact } = query;
  const elements = allElements();
  if (by === "css" || by === "xpath") {
    try {
      return by === "css" ? elements.filter((element) => element.matches(value)) : atXPath(value);
    } catch {
      return [];
    }
  }
  if (by === "text") return withText(elements, query);
  if (by === "label") return elements.filter((element) => hasLabel(element, query));
  if (by === "role") return withRole(elements, (role) => role === value.toLowerCase(), name, exact);
  if (by === "name") {
    const named = new Set(withRole(elements, (role) => NAMED_ROLES.test(role), value, exact));
    return elements.filter((element) => named.has(element) || hasLabel(element, query));
  }
  if (by === "testid") return elements.filter((element) => element.getAttribute("data-testid") === value);
  return elements.filter((element) => textMatches(element.getAttribute(by), value, exact));
}

/** The elements that a step's query matches, or only the one at its index. */
function chosenMatches(/** @type {Query} */ query) {
  const matches = allMatches(query);
  if (query.index === null) return matches;
  const chosen = matches.at(query.index);
  return chosen ? [chosen] : [];
}

/** How many elements a step's query matches. With `visible`, only those that take up room count. */
function countMatches(/** @type {{query: Query, visible: boolean}} */ { query, visible }) {
  return chosenMatches(query).filter((element) => !visible || takesUpRoom(element)).length;
}

/**
 * Makes the first visible match the picked element, or else the first match. Returns whether there was one.
 * @param {{query: Query}} request
 */
function pickMatch({ query }) {
  const matches = chosenMatches(query);
  picked = matches.find(takesUpRoom) ?? matches[0] ?? null;
  return picked !== null;
}

/**
 * Picks the element that next gets this event. A driver that finds elements itself, in another world, then sends it.
 * @param {{event: string}} request
 */
function pickByEvent({ event }) {
  picked = null;
  addEventListener(event, (sent) => (picked = /** @type {Element} */ (sent.composedPath()[0])), { capture: true, once: true });
}

register({ count: countMatches, pick: pickMatch, "pick-by-event": pickByEvent, picked: () => picked });
