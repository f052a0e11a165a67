// Finds the areas outside a target's own box in which a tap also reaches it.

const MAX_WRAPPED_BOXES = 3;

/**
 * The edges of a `::before` or `::after` that has a size and takes taps.
 * @param {Element} element
 * @param {string} name
 * @param {Visibility} visibility
 * @returns {Edges | null}
 */
function pseudoEdges(element, name, { styleOf, clippersInside }) {
  const style = getComputedStyle(element, name);
  const place = pseudoElementPlace(element, style);
  if (!place || style.position === "fixed" || style.pointerEvents === "none") return null;
  return cutTo(place.edges, clippersInside(place.container), styleOf);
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
  const sticksOut = (/** @type {Edges} */ part) => !encloses(own, part);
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
