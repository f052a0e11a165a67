// Where a box cuts off the text inside it.

/**
 * The text nodes under an element, going only into the descendants that `enters` accepts.
 * @param {Element} element
 * @param {(inner: Element) => boolean} enters
 * @returns {Text[]}
 */
function drawnTexts(element, enters) {
  return drawnChildren(element).flatMap((child) => {
    if (child instanceof Text) return [child];
    return child instanceof Element && enters(child) ? drawnTexts(child, enters) : [];
  });
}

/** The text of these nodes as one string, with its whitespace collapsed. */
function joinedText(/** @type {Text[]} */ texts) {
  return collapseSpaces(texts.map((text) => text.data).join(""));
}

/** Lists the boxes that hide their horizontal overflow, with how many pixels of text each cuts off. */
function readCutTexts(/** @type {Scope} */ scope) {
  const isMasked = maskTest(scope);
  const selectorOf = bundleSelectorMaker(isMasked);
  const { styleOf, isVisible } = visibilityTests();
  /** @param {Element} inner what clips or scrolls by itself answers for its own text */
  const passesTextOn = (inner) =>
    styleOf(inner).display === "contents" || (styleOf(inner).overflowX === "visible" && isVisible(inner));
  const texts = [];
  for (const element of allElements()) {
    const style = styleOf(element);
    if (!/hidden|clip/.test(style.overflowX) || element.scrollWidth <= element.clientWidth) continue;
    if (element.matches("html,input,textarea,select") || !isVisible(element)) continue;
    const left = element.getBoundingClientRect().left + element.clientLeft;
    const right = left + element.clientWidth;
    const inside = drawnTexts(element, passesTextOn);
    // Text that lies wholly outside is the next slide of a carousel, not a line that is cut.
    const shown = lineBoxes(inside.filter(isNonBlankText)).filter((rect) => rect.left < right && rect.right > left);
    const hidesSome = inside.some((text) => isMasked(parentElementOf(text) ?? element));
    texts.push({
      tag: element.localName,
      selector: selectorOf(element),
      classes: element.getAttribute("class") ?? "",
      text: shortened(hidesSome ? joinedText(inside).replace(/\S/g, "•") : joinedText(inside), NAME_LENGTH),
      scroll_width: element.scrollWidth,
      client_width: element.clientWidth,
      lost: shown.reduce((most, rect) => Math.max(most, rect.right - right, left - rect.left), 0),
      is_deliberate: style.textOverflow !== "clip" || style.webkitLineClamp !== "none",
    });
  }
  return texts;
}

register({ "evidence-cut-texts": readCutTexts });
