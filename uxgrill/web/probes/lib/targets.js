// The controls of a page, with the facts that the size checks judge them by.

const CONTROLS =
  "a[href],button,input:not([type=hidden i]),select,textarea,summary,label[for],[role=button],[role=link]," +
  "[role=menuitem],[role=tab],[role=checkbox],[role=radio],[role=switch]";

const SIZING_STYLES = ["fontSize", "lineHeight", "padding", "margin", "minWidth", "minHeight"];

/**
 * The page's targets as the audit stores them, each with a digest of the styles that size it.
 * @param {Scope} scope
 */
function readTargets(scope) {
  const isMasked = maskTest(scope);
  const describe = describer(isMasked);
  return findTargets(scope, CONTROLS).map((target) => {
    const { element, box } = target;
    const style = /** @type {any} */ (getComputedStyle(element));
    const hasWords = isMasked(element) || leadingText(element, isMasked, "inner");
    // Where no words decide its size, the size itself is a matter of style.
    const sizing = [...SIZING_STYLES.map((name) => style[name]), hasWords ? "" : [box.width, box.height].map(Math.round)];
    // `getComputedStyle` gives the size that results, and only this map the one that was set.
    const declared = ["width", "height"].map((side) => String(element.computedStyleMap?.().get(side) ?? "auto")).filter((length) => length !== "auto");
    return { ...target, element: describe(element), style: digestOf([...sizing, ...declared].join()) };
  });
}

/**
 * Finds the elements that take taps, with all that the size and spacing of each depends on.
 * @param {Scope} scope
 * @param {string} selector which elements count as controls
 */
function findTargets(scope, selector) {
  const visibility = visibilityTests();
  const { styleOf, isVisible, hitAtCentre } = visibility;
  const numberOf = numberer(1);

  /** @type {(element: Element) => number} a number for what it scrolls with: 0 is the document */
  const layerOf = memoize((/** @type {Element} */ element) => {
    const { position, overflow } = styleOf(element);
    const scrolls = /auto|scroll/.test(overflow) && (element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth);
    const parent = drawnParent(element);
    return position === "fixed" || scrolls || element.matches(TOP_LAYER) ? numberOf(element) : parent ? layerOf(parent) : 0;
  });

  /** @type {(element: Element) => number} a number for what it does: positive for a link's address, and otherwise unique */
  const actionOf = memoize((/** @type {Element} */ element) => {
    // A control that fills another does what that one does.
    const outer = parentElementOf(element)?.closest(CONTROLS);
    if (outer && outer.querySelectorAll(CONTROLS).length === 1 && outer.textContent?.trim() === element.textContent?.trim()) {
      return actionOf(outer);
    }
    const leadsSomewhere = element instanceof HTMLAnchorElement && !PLACEHOLDER_HREF.test(element.getAttribute("href") ?? "");
    return leadsSomewhere ? digestOf(element.href) : -numberOf(element);
  });

  /** @param {Element} element */
  const flowsInline = (element) => /^(inline|contents|ruby)$/.test(styleOf(element).display);

  /** @type {(element: Element) => boolean} whether its own lines hold words outside any control */
  const hasLooseWords = memoize((element) => drawnChildren(element).some((child) => {
    if (child instanceof Text) return /\p{L}/u.test(child.data);
    return child instanceof HTMLElement && !child.matches(CONTROLS) && flowsInline(child) && hasLooseWords(child);
  }));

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
  const visibleLabels = elements.filter((label) => label instanceof HTMLLabelElement && label.control && isVisible(label));
  const labelsOf = groupBy(visibleLabels, (label) => /** @type {Element} */ (/** @type {HTMLLabelElement} */ (label).control));

  const targets = [];
  /** @type {Set<Element>} */
  const countedLabels = new Set();
  const isInScope = scopeTest(scope);
  /** @param {Element} element a transparent choice with a `for` label is reported as that label */
  const takesTaps = (element) =>
    isVisible(element)
      ? styleOf(element).pointerEvents !== "none"
      : isTransparentChoice(element, visibility) && !labelsOf.get(element)?.some((label) => label.hasAttribute("for"));
  const controls = elements.filter((element) => element.matches(selector) && isInScope(element) && takesTaps(element));
  // Controls go first. A label is a target of its own only if it was not counted with a visible control.
  for (const element of [...controls.filter((c) => !c.matches("label")), ...controls.filter((c) => c.matches("label"))]) {
    if (countedLabels.has(element)) continue;
    const control = (element instanceof HTMLLabelElement && element.control) || element;
    const labels = (labelsOf.get(control) ?? []).filter((label) => label !== element);
    const obscured = isObscuredField(element);
    if (!obscured) labels.forEach((label) => countedLabels.add(label));
    targets.push({
      element,
      box: pageBox(element),
      labels: labels.map(pageBox),
      areas: [...tapAreas(element, visibility), ...(control !== element && isTransparentChoice(control, visibility) ? [pageBox(control)] : [])],
      in_sentence: isInSentence(element),
      obscured,
      action: actionOf(element),
      layer: layerOf(element),
    });
  }
  return targets;
}

register({ targets: readTargets });
