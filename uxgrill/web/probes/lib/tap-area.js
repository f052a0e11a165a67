// Finds the areas outside a target's own box in which a tap also reaches it.

const MAX_WRAPPED_BOXES = 3;

/**
 * The edges of a `::before` or `::after` that has a size and takes taps, worked out from its computed style.
 * @param {Element} element
 * @param {string} name
 * @param {Visibility} visibility
 * @returns {Edges | null}
 */
function pseudoEdges(element, name, { styleOf, clippersInside }) {
  const style = getComputedStyle(element, name);
  if (/^(none|normal)$/.test(style.content) || /^(none|inline)$/.test(style.display) || style.position === "fixed") return null;
  if (style.pointerEvents === "none" || style.visibility !== "visible") return null;
  const isInFlow = style.position !== "absolute";
  const holder = isInFlow ? element : drawnClosest(element, (outer) => styleOf(outer).position !== "static" || styleOf(outer).transform !== "none");
  if (!holder) return null;
  /** @param {string[]} lengths */
  const sum = (...lengths) => lengths.reduce((total, length) => total + parseFloat(length), 0);
  const outer = holder.getBoundingClientRect();
  const isContentBox = style.boxSizing === "content-box";
  const width = sum(style.width, ...(isContentBox ? [style.paddingLeft, style.paddingRight, style.borderLeftWidth, style.borderRightWidth] : []));
  const height = sum(style.height, ...(isContentBox ? [style.paddingTop, style.paddingBottom, style.borderTopWidth, style.borderBottomWidth] : []));
  const { a: across, d: down, e: right, f: below } = new DOMMatrix(style.transform);
  // No style tells where in its line one in the flow lies, so it is taken to be centred on its element.
  const [x, y] = isInFlow ? centreOf(outer) : [
    outer.left + holder.clientLeft + sum(style.left, style.marginLeft) + width / 2 + right,
    outer.top + holder.clientTop + sum(style.top, style.marginTop) + height / 2 + below,
  ];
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
 * The descendants whose taps go to a control. That leaves out other controls, and a menu of them.
 * @param {Element} element
 * @returns {Element[]}
 */
function wrappedElements(element) {
  const children = element instanceof SVGSVGElement ? [] : drawnChildren(element).filter((child) => child instanceof Element);
  return children.flatMap((child) => (child.matches(CONTROLS) || child.querySelector(CONTROLS) ? [] : [child, ...wrappedElements(child)]));
}

/**
 * The boxes of an element's pseudo-elements and descendants that overlap it and stick out of it.
 * @param {Element} element
 * @param {Visibility} visibility
 * @returns {Box[]}
 */
function tapAreas(element, visibility) {
  const own = element.getBoundingClientRect();
  const { styleOf, clippersOf } = visibility;
  /** @param {Edges} part */
  const sticksOut = (part) => part.left < own.left || part.top < own.top || part.right > own.right || part.bottom > own.bottom;
  const wrapped = wrappedElements(element)
    .filter((inner) => sticksOut(inner.getBoundingClientRect()) && isRendered(inner) && styleOf(inner).pointerEvents !== "none" && !isCutToNothing(styleOf(inner)))
    .map((inner) => cutTo(inner.getBoundingClientRect(), clippersOf(inner), styleOf));
  /** @param {Edges} part */
  const shorterSide = (part) => Math.min(part.right - part.left, part.bottom - part.top);
  const parts = [
    pseudoEdges(element, "::before", visibility),
    pseudoEdges(element, "::after", visibility),
    ...wrapped.sort((one, other) => shorterSide(other) - shorterSide(one)).slice(0, MAX_WRAPPED_BOXES),
  ];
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
