// What sets a link apart from the text around it, besides its colour.

const TYPE_STYLES = ["font-weight", "font-style", "font-family", "font-size", "font-variant-caps", "text-transform", "text-shadow", "vertical-align"];

/** Whether a link has an icon, or generated content that may be one. */
function hasIcon(/** @type {Element} */ link) {
  return link.querySelector("img,svg,i:empty,[class*=icon i]") !== null
    || ["::before", "::after"].some((pseudo) => !/^(none|normal)$/.test(getComputedStyle(link, pseudo).content));
}

/**
 * The styles that set one piece of a link's text apart. A transparent line, kept for the hover state, is none.
 * @param {Element} holder the element that draws that piece
 * @param {Element} prose the element that draws the text around the link
 */
function marksOfLink(holder, prose) {
  const [own, around] = [getComputedStyle(holder), getComputedStyle(prose)];
  const marks = TYPE_STYLES.filter((name) => own.getPropertyValue(name) !== around.getPropertyValue(name));
  for (let part = /** @type {Element | null} */ (holder); part && !drawnContains(part, prose); part = drawnParent(part)) {
    const style = getComputedStyle(part);
    /** @type {(width: string, colour: string) => boolean} */
    const isLine = (width, colour) => parseFloat(width) > 0 && toRgba(colour)[3] > 0;
    if (style.textDecorationLine !== "none" && toRgba(style.textDecorationColor)[3] > 0) marks.push("text-decoration");
    if (isLine(style.borderBottomWidth, style.borderBottomColor) || isLine(style.borderTopWidth, style.borderTopColor)) marks.push("border");
    if (shadowsOf(style).length || (style.outlineStyle !== "none" && isLine(style.outlineWidth, style.outlineColor))) marks.push("outline");
    if (hasBackground(style)) marks.push("background");
    if (style.opacity !== "1" || style.filter !== "none") marks.push("opacity");
  }
  return marks;
}
