// The targets that `audit` measures, together with the elements that only have a click handler.

/** @param {Scope} scope */
function readTouchables(scope) {
  const isMasked = maskTest(scope);
  const nameOf = accessibleNamer(allElements(), isMasked);
  const addressOf = addresser(isMasked);
  return findTargets(scope, `${CONTROLS},[onclick]`).map(({ element, ...facts }) => ({
    ...facts,
    element: { name: element.localName, selector: addressOf(element) },
    tag: element.localName,
    text: leadingText(element, isMasked, "inner") || nameOf(element),
    is_scripted: !element.matches(CONTROLS),
  }));
}

register({ "evidence-touchables": readTouchables });
