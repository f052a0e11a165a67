// Finds the areas outside a target's own box in which a tap also reaches it.

const WRAPPED_PICTURES = "img,svg,picture,canvas,video";

/**
 * The edges of an absolutely placed `::before` or `::after` that takes taps, worked out from its computed style.
 * @param {Element} element
 * @param {string} name
 * @param {Visibility} visibility
 * @returns {Edges | null}
 */
function pseudoEdges(element, name, { styleOf, clippersInside }) {
  const style = getComputedStyle(element, name);
  if (style.position !== "absolute" || /^(none|normal)$/.test(style.content)) return null;
  if (style.display === "none" || style.pointerEvents === "none" || style.visibility !== "visible") return null;
  const holder = drawnClosest(element, (outer) => styleOf(outer).position !== "static" || styleOf(outer).transform !== "none");
  if (!holder) return null;
  /** @param {string[]} lengths */
  const sum = (...lengths) => lengths.reduce((total, length) => total + parseFloat(length), 0);
  const outer = holder.getBoundingClientRect();
  const isContentBox = style.boxSizing === "content-box";
  const width = sum(style.width, ...(isContentBox ? [style.paddingLeft, style.paddingRight, style.borderLeftWidth, style.borderRightWidth] : []));
  const height = sum(style.height, ...(isContentBox ? [style.paddingTop, style.paddingBottom, style.borderTopWidth, style.borderBottomWidth] : []));
  const { a: across, d: down, e: right, f: below } = new DOMMatrix(style.transform);
  const x = outer.left + holder.clientLeft + sum(style.left, style.marginLeft) + width / 2 + right;
  const y = outer.top + holder.clientTop + sum(style.top, style.marginTop) + height / 2 + below;
  const [reachX, reachY] = [Math.abs(width * across) / 2, Math.abs(height * down) / 2];
  const edges = { left: x - reachX, top: y - reachY, right: x + reachX, bottom: y + reachY };
  return Number.isFinite(x + y + reachX + reachY) ? cutTo(edges, clippersInside(holder), styleOf) : null;
}

/**
 * Cuts a rectangle to what the ancestors that hide their overflow leave of it.
 * @param {Edges} edges
 * @param {Element[]} clippers
 * @param {(element: Element) => CSSStyleDeclaration} styleOf
 */
function cutTo({ left, top, right, bottom }, clippers, styleOf) {
  for (const clipper of clippers) {
    const { overflowX, overflowY } = styleOf(clipper);
    // What lies outside a scroller now can be scrolled to.
    if (/auto|scroll/.test(overflowX + overflowY)) break;
    const box = clipper.getBoundingClientRect();
    if (overflowX !== "visible") [left, right] = [Math.max(left, box.left), Math.min(right, box.right)];
    if (overflowY !== "visible") [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
  }
  return { left, top, right, bottom };
}

/**
 * The boxes of an element's pseudo-elements and pictures that overlap it and stick out of it.
 * @param {Element} element
 * @param {Visibility} visibility
 * @returns {Box[]}
 */
function tapAreas(element, visibility) {
  const own = element.getBoundingClientRect();
  const pictures = [...element.querySelectorAll(WRAPPED_PICTURES)].filter(isRendered).slice(0, 3);
  const parts = [
    pseudoEdges(element, "::before", visibility),
    pseudoEdges(element, "::after", visibility),
    ...pictures.map((picture) => cutTo(picture.getBoundingClientRect(), visibility.clippersOf(picture), visibility.styleOf)),
  ];
  /** @param {Edges} part */
  const sticksOut = (part) => part.left < own.left || part.top < own.top || part.right > own.right || part.bottom > own.bottom;
  return parts.flatMap((part) => {
    // One that lies apart from its element is a tooltip or a badge.
    if (!part || !sticksOut(part) || !overlap(part, own)) return [];
    return { x: part.left + scrollX, y: part.top + scrollY, width: part.right - part.left, height: part.bottom - part.top };
  });
}

/**
 * Whether an element is a transparent checkbox or radio button that lies over a drawing of itself.
 * @param {Element} element
 * @param {Visibility} visibility
 */
function isTransparentChoice(element, { styleOf, isVisible, isWithinReach }) {
  if (!element.matches(CHOICE_FIELDS) || styleOf(element).opacity !== "0") return false;
  const parent = drawnParent(element);
  const takesTaps = styleOf(element).pointerEvents !== "none" && !isCutToNothing(styleOf(element));
  return takesTaps && isDisplayed(element) && parent !== null && isVisible(parent) && isWithinReach(element);
}
