// The targets that `audit` measures, together with the elements that only have a click handler.

/** @param {Scope} scope */
function readTouchables(scope) {
  const isMasked = maskTest(scope);
  const nameOf = accessibleNamer(allElements(), isMasked);
  const addressOf = addresser(isMasked);
  const targets = findTargets(scope, `${CONTROLS},[onclick]`).map(({ element, box, labels, in_sentence }) => ({
    tag: element.localName,
    selector: addressOf(element),
    role: element.getAttribute("role"),
    text: leadingText(element, isMasked, "inner") || nameOf(element),
    onclick: element.hasAttribute("onclick"),
    boxes: [box, ...labels],
    in_sentence,
  }));
  return { targets };
}

register({ "evidence-touchables": readTouchables });
