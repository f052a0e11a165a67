// The controls of a page, with the facts that the size checks judge them by.

const CONTROLS =
  "a[href],button,input:not([type=hidden i]),select,textarea,summary,label[for],[role=button],[role=link]," +
  "[role=menuitem],[role=tab],[role=checkbox],[role=radio],[role=switch]";

/** @param {Scope} scope */
function readTargets(scope) {
  const describe = describer(maskTest(scope));
  return findTargets(scope, CONTROLS).map((target) => ({ ...target, element: describe(target.element) }));
}

/**
 * @param {Scope} scope
 * @param {string} selector which elements count as controls
 */
function findTargets(scope, selector) {
  const { styleOf, isVisible, hitAtCentre } = sight();
  /** @param {Element} element */
  const flowsInline = (element) => /^(inline|contents|ruby)$/.test(styleOf(element).display);

  /** @type {(element: Element) => boolean} whether its own lines hold words outside any control */
  const hasLooseWords = remembered((/** @type {Element} */ element) => {
    for (const child of drawnChildren(element)) {
      if (child instanceof Text && /\p{L}/u.test(child.data)) return true;
      if (child instanceof HTMLElement && !child.matches(CONTROLS) && flowsInline(child) && hasLooseWords(child)) {
        return true;
      }
    }
    return false;
  });

  /** @param {Element} element */
  function isInSentence(element) {
    if (!element.matches("a[href],[role=link]") || styleOf(element).display !== "inline") return false;
    const block = drawnClosest(element, (ancestor) => !flowsInline(ancestor));
    return block !== null && hasLooseWords(block);
  }

  /** @param {Element} element */
  function isObscuredField(element) {
    if (!element.matches("input,select")) return false;
    if (pageBox(element).x >= document.documentElement.clientWidth) return true;
    const hit = hitAtCentre(element);
    return hit !== null && !element.contains(hit);
  }

  const elements = allElements();
  // Asking each control for its `labels` would search the whole document each time.
  /** @type {Map<Element, Element[]>} */
  const labelsOf = new Map();
  for (const label of elements) {
    if (!(label instanceof HTMLLabelElement) || !label.control || !isVisible(label)) continue;
    labelsOf.set(label.control, [...(labelsOf.get(label.control) ?? []), label]);
  }

  const targets = [];
  /** @type {Set<Element>} */
  const spokenFor = new Set();
  const isInScope = scopeTest(scope);
  const controls = elements.filter((element) => element.matches(selector) && isInScope(element) && isVisible(element));
  // Controls go first. A label is a target of its own only where no visible control has spoken for it.
  for (const element of [...controls.filter((c) => !c.matches("label")), ...controls.filter((c) => c.matches("label"))]) {
    if (spokenFor.has(element)) continue;
    const control = (element instanceof HTMLLabelElement && element.control) || element;
    const labels = (labelsOf.get(control) ?? []).filter((label) => label !== element);
    const obscured = isObscuredField(element);
    if (!obscured) labels.forEach((label) => spokenFor.add(label));
    targets.push({
      element,
      box: pageBox(element),
      labels: labels.map(pageBox),
      in_sentence: isInSentence(element),
      obscured,
    });
  }
  return targets;
}

register({ targets: readTargets });
