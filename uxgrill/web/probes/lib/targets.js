// The controls of a page, with the facts that the size checks judge them by.

const CONTROLS =
  "a[href],button,input:not([type=hidden i]),select,textarea,summary,label[for],[role=button],[role=link]," +
  "[role=menuitem],[role=tab],[role=checkbox],[role=radio],[role=switch]";

const SIZING_STYLES = ["fontSize", "lineHeight", "padding", "margin", "minWidth", "minHeight"];

/** @param {Scope} scope */
function readTargets(scope) {
  const isMasked = maskTest(scope);
  const describe = describer(isMasked);
  const styleOf = memoize((/** @type {Element} */ element) => getComputedStyle(element));
  let serial = 0;
  const numberOf = memoize((/** @type {Element} */ _) => ++serial);

  /** @type {(element: Element) => number} what it scrolls with: 0 is the document */
  const layerOf = memoize((/** @type {Element} */ element) => {
    const { position, overflow } = styleOf(element);
    const scrolls = /auto|scroll/.test(overflow) && (element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth);
    const parent = drawnParent(element);
    return position === "fixed" || scrolls || element.matches(TOP_LAYER) ? numberOf(element) : parent ? layerOf(parent) : 0;
  });

  /** @type {(element: Element) => number} a control that fills another does what that one does */
  const actionOf = memoize((/** @type {Element} */ element) => {
    const outer = parentElementOf(element)?.closest(CONTROLS);
    if (outer && outer.querySelectorAll(CONTROLS).length === 1 && outer.textContent?.trim() === element.textContent?.trim()) {
      return actionOf(outer);
    }
    const leadsSomewhere = element instanceof HTMLAnchorElement && !/^(#!?|javascript:.*)?$/is.test(element.getAttribute("href") ?? "");
    return leadsSomewhere ? digestOf(element.href) : -numberOf(element);
  });

  return findTargets(scope, CONTROLS).map((target) => {
    const { element, box } = target;
    const words = isMasked(element) ? "" : leadingText(element, isMasked, "inner");
    const style = /** @type {any} */ (styleOf(element));
    // Where no words decide its size, the size itself is a matter of style.
    const sizing = [...SIZING_STYLES.map((name) => style[name]), words || isMasked(element) ? "" : [box.width, box.height].map(Math.round)];
    return {
      ...target,
      element: describe(element),
      action: actionOf(element),
      layer: layerOf(element),
      style: digestOf(sizing.join()),
    };
  });
}

/**
 * @param {Scope} scope
 * @param {string} selector which elements count as controls
 */
function findTargets(scope, selector) {
  const seen = visibilityTests();
  const { styleOf, isVisible, hitAtCentre } = seen;
  /** @param {Element} element */
  const flowsInline = (element) => /^(inline|contents|ruby)$/.test(styleOf(element).display);

  /** @type {(element: Element) => boolean} whether its own lines hold words outside any control */
  const hasLooseWords = memoize((/** @type {Element} */ element) => {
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
  /** @param {Element} element one with a `for` label goes by that label's name */
  const takesTaps = (element) =>
    isVisible(element)
      ? styleOf(element).pointerEvents !== "none"
      : isTransparentChoice(element, seen) && !labelsOf.get(element)?.some((label) => label.hasAttribute("for"));
  const controls = elements.filter((element) => element.matches(selector) && isInScope(element) && takesTaps(element));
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
      areas: [...tapAreas(element, seen), ...(control !== element && isTransparentChoice(control, seen) ? [pageBox(control)] : [])],
      in_sentence: isInSentence(element),
      obscured,
    });
  }
  return targets;
}

register({ targets: readTargets });
