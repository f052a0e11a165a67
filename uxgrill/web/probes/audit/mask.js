// Blanks the masked elements for a screenshot, and tells what text they hold.

// No contrast leaves one flat grey; the background and the clip make that a closed box.
const BLANK =
  "filter: contrast(0) !important; background: gray !important; clip-path: inset(0) !important;" +
  "-webkit-text-fill-color: transparent !important; text-shadow: none !important; transition: none !important";

/** @type {Array<() => void>} */
const blankUndos = [];

/** Paints the masked elements flat grey until `unblank`. */
function blank(/** @type {Scope} */ scope) {
  maskTest(scope); // throws for an entry that is no selector
  const selectors = scope.masked ? ":root" : `:is(${scope.mask?.join(",")})`;
  blankUndos.push(addStyles(`${selectors}, ${selectors} * { ${BLANK} }`));
}

/** The texts and field values inside the masked elements, for the redactor. */
function readMaskedText(/** @type {Scope} */ scope) {
  const texts = new Set();
  for (const element of allElements().filter(maskTest(scope))) {
    if (element.matches("script,style")) continue;
    if (element.matches("input:not([type=checkbox],[type=radio]),textarea")) {
      texts.add(/** @type {HTMLInputElement} */ (element).value);
    }
    for (const child of childNodesOf(element)) {
      if (child instanceof Text) texts.add(collapseSpaces(child.data));
    }
  }
  return [...texts];
}

register({ "masked-text": readMaskedText, blank, unblank: () => blankUndos.splice(0).forEach((undo) => undo()) });
