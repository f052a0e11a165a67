// Makes closed shadow roots look open to the probes and to axe. `closed_roots.py` gets them from the browser.
// All this happens in uxgrill's isolated world, whose objects and prototypes the page does not share.

const SHADOW_HOSTS = /^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$|-/;

/** The elements that HTML allows a shadow root, and that have none as far as is known. */
function possibleHosts() {
  return allElements().filter((element) => SHADOW_HOSTS.test(element.localName) && !element.shadowRoot);
}

/** Gives each root to its host as `shadowRoot`, and has `assignedSlot` find the slots in it. */
function revealRoots(/** @type {ShadowRoot[]} */ ...roots) {
  for (const root of roots) {
    Object.defineProperty(root.host, "shadowRoot", { value: root, configurable: true });
    for (const type of ["click", "submit"]) root.addEventListener(type, fenceLeaving, true);
  }
  for (const kind of [Element, Text]) {
    Object.defineProperty(kind.prototype, "assignedSlot", { get() { return slotOf(this); }, configurable: true });
  }
}

/** The slot that shows a node, in an open or a revealed root. */
function slotOf(/** @type {Element | Text} */ node) {
  const root = parentElementOf(node)?.shadowRoot;
  const name = node instanceof Element ? (node.getAttribute("slot") ?? "") : "";
  /** @param {HTMLSlotElement} slot */
  const shows = (slot) => (root?.slotAssignment === "manual" ? slot.assignedNodes().includes(node) : slot.name === name);
  return [...(root?.querySelectorAll("slot") ?? [])].find(shows) ?? null;
}

/** Has the fence stop a download or a new tab from inside a declarative closed root, where it has no listener. */
function fenceLeaving(/** @type {Event} */ event) {
  const element = /** @type {Element} */ (event.target).closest(event.type === "click" ? "a[href],area[href]" : "form");
  if (!element || event.defaultPrevented) return;
  const question = new MouseEvent("uxgrill-fence-leave", { relatedTarget: element.cloneNode(), cancelable: true });
  if (!dispatchEvent(question)) event.preventDefault();
}

/** An event's innermost target. Its path leaves out closed roots, so there the pointer's place or the focus tells. */
function innermostTarget(/** @type {Event} */ event) {
  let target = /** @type {Element} */ (event.composedPath()[0]);
  for (let root; (root = target.shadowRoot); ) {
    const inner = event instanceof MouseEvent && event.detail ? root.elementFromPoint(event.clientX, event.clientY) : root.activeElement;
    if (!inner || !root.contains(inner)) break;
    target = inner;
  }
  return target;
}
