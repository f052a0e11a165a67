// To find what lies behind a text, axe first sorts every element of the page into a grid. That is a quarter of
// its time. It then looks only at a few points, so the elements far from all of them can stay out.

/**
 * The elements that axe needs in its grid: those that touch a subject or the centre of a pane around one, and their ancestors.
 * @param {Element[]} subjects the elements whose background axe will ask for
 */
function elementsAround(subjects) {
  /** @type {Set<Element>} */
  const kept = new Set();
  /** @param {Element | null} element */
  function keep(element) {
    if (!element || kept.has(element)) return;
    kept.add(element);
    keep(drawnParent(element));
    keep(parentElementOf(element));
  }
  subjects.forEach(keep);

  const places = boxIndex();
  for (const subject of subjects) {
    for (const box of [subject.getBoundingClientRect(), ...lineBoxes(ownTexts(subject))]) places.add(edgesOf(box), subject);
  }
  for (const outer of kept) {
    if (outer !== document.documentElement && !/auto|scroll/.test(getComputedStyle(outer).overflow)) continue;
    places.add(edgesOf(new DOMRect(...centreOf(outer.getBoundingClientRect()))), outer);
  }
  for (const element of allElements()) {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    // axe rounds to whole pixels.
    const near = { left: left - 2, top: top - 2, right: right + 2, bottom: bottom + 2 };
    const touches = (/** @type {Edges} */ box) => box.left < near.right && box.right > near.left && box.top < near.bottom && box.bottom > near.top;
    if (right > left && bottom > top && places.some(near, touches)) keep(element);
  }
  return kept;
}

/**
 * Has axe build its grid now, with a tree walker that shows it only these elements.
 * @param {any} axe
 * @param {Set<Element>} elements
 */
function buildGridOf(axe, elements) {
  const walker = (/** @type {Node} */ root) =>
    Document.prototype.createTreeWalker.call(document, root, NodeFilter.SHOW_ELEMENT, (node) =>
      elements.has(/** @type {Element} */ (node)) ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_REJECT);
  Object.defineProperty(document, "createTreeWalker", { value: walker, configurable: true });
  try {
    axe.commons.dom.createGrid();
  } finally {
    Reflect.deleteProperty(document, "createTreeWalker");
  }
}
