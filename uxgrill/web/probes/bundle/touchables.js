// The targets that `audit` measures, together with the elements that only have a click handler.

/** Lists the touch targets with their sizes, texts and selectors. */
function readTouchables(/** @type {Scope} */ scope) {
  const isMasked = maskTest(scope);
  const nameOf = accessibleNamer(allElements(), isMasked);
  const selectorOf = bundleSelectorMaker(isMasked);
  return findTargets(scope, `${CONTROLS},[onclick]`).map(({ element, ...facts }) => ({
    ...facts,
    element: { name: element.localName, selector: selectorOf(element) },
    tag: element.localName,
    text: leadingText(element, isMasked, "inner") || nameOf(element),
    is_scripted: !element.matches(CONTROLS),
  }));
}

register({ "evidence-touchables": readTouchables });
