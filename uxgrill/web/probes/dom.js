// Walking a document together with its open shadow roots.
// The files of this folder are joined into one scope. They may run beside a page that has replaced
// built-ins such as Array.from and JSON.stringify, so they use neither.

/** @typedef {Document | ShadowRoot} Root */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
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
  for (const element of root.querySelectorAll("*")) {
    found.push(element);
    if (element.shadowRoot) allElements(element.shadowRoot, found);
  }
  return found;
}

/** @param {Element[]} elements */
function rootsOf(elements) {
  /** @type {Root[]} */
  const roots = [document];
  for (const element of elements) if (element.shadowRoot) roots.push(element.shadowRoot);
  return roots;
}

/**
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
/** @type {(node: Node) => NodeListOf<ChildNode>} */
const childNodesOf = nativeGetter(Node.prototype, "childNodes");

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
 * @param {Element} element
 * @returns {Iterable<Node>}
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
  return /** @type {Text[]} */ ([...drawnChildren(element)].filter((node) => node instanceof Text && /\S/.test(node.data)));
}

/**
 * @param {Element | null} element
 * @param {(candidate: Element) => boolean} test
 */
function drawnClosest(element, test) {
  while (element && !test(element)) element = drawnParent(element);
  return element;
}

/**
 * @param {Element} outer
 * @param {Element | null} inner
 */
function drawnContains(outer, inner) {
  return drawnClosest(inner, (ancestor) => ancestor === outer) !== null;
}

/**
 * @template {object} K
 * @template V
 * @param {(key: K) => V} compute
 * @returns {(key: K) => V}
 */
function remembered(compute) {
  const known = new Map();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key);
  };
}

/**
 * @param {Element} element
 * @returns {Box}
 */
function pageBox(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + scrollX, y: y + scrollY, width, height };
}

/** @param {Element} element */
function isRendered(element) {
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}
