// Helpers for walking a document together with its shadow roots. "Drawn" means the flat tree, as slots arrange it.

/** @typedef {Document | ShadowRoot} Root */
/**
 * What every probe is told about its frame.
 * @typedef {{mask?: string[], masked?: boolean, within?: string | null, include?: string[], exclude?: string[]}} Scope
 * `masked`: the whole frame lies inside a mask. `within`: the one element to look inside.
 * `include` and `exclude` select the regions to look at and to leave out.
 */

/**
 * Every element in document order, shadow trees included.
 * @param {Root} root
 * @param {Element[]} found
 */
function allElements(root = document, found = []) {
  const all = root.querySelectorAll("*");
  // An index is several times as fast as the list's iterator.
  for (let i = 0, count = all.length; i < count; i++) {
    const element = all[i];
    found.push(element);
    if (element.shadowRoot) allElements(element.shadowRoot, found);
  }
  return found;
}

/** The document or shadow root that an element lies in. */
const rootOf = (/** @type {Element} */ element) => /** @type {Root} */ (element.getRootNode());

/** The document, and the shadow roots of these elements. */
function rootsOf(/** @type {Element[]} */ elements) {
  /** @type {Root[]} */
  const roots = [document];
  for (const element of elements) if (element.shadowRoot) roots.push(element.shadowRoot);
  return roots;
}

/** The document, and all its shadow roots. */
const allRoots = () => rootsOf(allElements());

/**
 * Returns a built-in DOM getter as a function.
 * A form shadows its own properties with its fields' names, so `form.parentNode` can be an input.
 * @param {object} prototype
 * @param {string} property
 * @returns {(node: Node) => any}
 */
function nativeGetter(prototype, property) {
  const getter = /** @type {() => any} */ (Object.getOwnPropertyDescriptor(prototype, property)?.get);
  return (node) => getter.call(node);
}

/** @type {(node: Node) => ParentNode | null} */
const parentNodeOf = nativeGetter(Node.prototype, "parentNode");
/** @type {(node: Node) => Element | null} */
const parentElementOf = nativeGetter(Node.prototype, "parentElement");
/** @type {(node: Node) => ChildNode | null} */
const firstChildOf = nativeGetter(Node.prototype, "firstChild");
/** @type {(node: Node) => ChildNode | null} */
const nextSiblingOf = nativeGetter(Node.prototype, "nextSibling");

/**
 * A node's children as an array. This is faster than `childNodes`, which makes a live list.
 * @param {Node} node
 */
function childNodesOf(node) {
  const children = [];
  for (let child = firstChildOf(node); child; child = nextSiblingOf(child)) children.push(child);
  return children;
}

/**
 * The parent as drawn: a slot for slotted content, the host at the top of a shadow tree.
 * @param {Element} element
 * @returns {Element | null}
 */
function drawnParent(element) {
  const parent = element.assignedSlot ?? parentNodeOf(element);
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/**
 * The children as drawn: a shadow root's for its host, the assigned nodes for a slot.
 * @param {Element} element
 * @returns {Node[]}
 */
function drawnChildren(element) {
  if (element instanceof HTMLSlotElement && element.assignedNodes().length) return element.assignedNodes();
  return childNodesOf(element.shadowRoot ?? element);
}

/**
 * The text nodes that an element draws itself, without those of white space alone.
 * @param {Element} element
 * @returns {Text[]}
 */
function ownTexts(element) {
  return drawnChildren(element).filter(isNonBlankText);
}

/**
 * @param {Node} node
 * @returns {node is Text}
 */
function isNonBlankText(node) {
  return node instanceof Text && /\S/.test(node.data);
}

/**
 * The first of an element and its drawn ancestors that passes `test`.
 * @param {Element | null} element
 * @param {(candidate: Element) => boolean} test
 */
function drawnClosest(element, test) {
  while (element && !test(element)) element = drawnParent(element);
  return element;
}

/**
 * Like `contains`, through slots and shadow roots.
 * @param {Element} outer
 * @param {Element | null} inner
 */
function drawnContains(outer, inner) {
  // What the DOM has inside an element is also drawn inside it, and the browser tells that far sooner.
  if (outer instanceof Node && Node.prototype.contains.call(outer, inner)) return true;
  return drawnClosest(inner, (ancestor) => ancestor === outer) !== null;
}

/** Whether an element is displayed and visible. A transparent one counts, as it does in the page tree. */
function isDisplayed(/** @type {Element} */ element) {
  return element.checkVisibility({ visibilityProperty: true });
}

/** Whether CSS leaves an element displayed, visible and not fully transparent. It may still be clipped or off the screen. */
function isRendered(/** @type {Element} */ element) {
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

/**
 * Like `closest`, through slots and shadow roots.
 * @param {Element | null} element
 * @param {string} selector
 */
function drawnWithin(element, selector) {
  return drawnClosest(element, (outer) => outer.matches(selector));
}

/** An element and all its drawn descendants, in order. */
function drawnTree(/** @type {Element} */ element, found = /** @type {Element[]} */ ([])) {
  found.push(element);
  for (const child of drawnChildren(element)) if (child instanceof Element) drawnTree(child, found);
  return found;
}

/** Makes a cached test of whether an element or any of its drawn ancestors passes `test`. */
function selfOrAncestorTest(/** @type {(element: Element) => boolean} */ test) {
  /** @type {(element: Element) => boolean} */
  const passes = memoize((/** @type {Element} */ element) => {
    const parent = drawnParent(element);
    return test(element) || (parent !== null && passes(parent));
  });
  return passes;
}

/**
 * The elements that an attribute such as `aria-labelledby` refers to.
 * @param {Element} element
 * @param {string} attribute a list of ids
 */
function referencedBy(element, attribute) {
  return (element.getAttribute(attribute)?.split(/\s+/) ?? []).flatMap((id) => rootOf(element).getElementById(id) ?? []);
}

/** @returns {Element[]} the `label` elements of a field, and none for any other element */
function nativeLabels(/** @type {Element} */ field) {
  return [.../** @type {HTMLInputElement} */ (field).labels ?? []];
}

/** The elements that label a field, by `aria-labelledby` or as its `label`. */
function allLabels(/** @type {Element} */ field) {
  return [...referencedBy(field, "aria-labelledby"), ...nativeLabels(field)];
}

/** The element whose scroll position is the viewport's. In quirks mode that is the body. */
function pageScroller() {
  return document.scrollingElement ?? document.documentElement;
}

/** Like `querySelectorAll`, in the document and in each shadow root. */
function selectEverywhere(/** @type {string} */ selector, roots = allRoots()) {
  return roots.flatMap((root) => [...root.querySelectorAll(selector)]);
}

/** The rules of a style sheet. One of another origin cannot be read, and gives none. */
function rulesOf(/** @type {CSSStyleSheet} */ sheet) {
  try {
    return [...sheet.cssRules];
  } catch {
    return [];
  }
}
