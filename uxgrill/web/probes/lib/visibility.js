// Whether a person can see an element, or scroll to it.

/** @typedef {ReturnType<typeof visibilityTests>} Visibility */

// Elements in the top layer, which no ancestor clips.
const TOP_LAYER = "dialog:modal,:popover-open";

/** Whether `clip` or `clip-path` hides all of an element, as with text that is only for screen readers. */
function isCutToNothing(/** @type {CSSStyleDeclaration} */ style) {
  const [top, right, bottom, left] = (style.clip.match(/-?[\d.]+|auto/g) ?? []).map(parseFloat);
  if (/^(absolute|fixed)$/.test(style.position) && (right - left <= 1 || bottom - top <= 1)) return true;
  const inset = /^inset\(([\d.]+)%\)$/.exec(style.clipPath);
  return inset ? parseFloat(inset[1]) >= 50 : /^circle\(0(px|%)?[ )]/.test(style.clipPath);
}

/** Makes the tests of what is visible. They cache computed styles, so they are good for one look at the page only. */
function visibilityTests() {
  const styleOf = memoize((/** @type {Element} */ element) => getComputedStyle(element));
  const modals = selectEverywhere("dialog:modal");

  /** @type {(element: Element) => boolean} */
  const isUnavailable = memoize((/** @type {Element} */ element) => {
    if (element.matches(INERT_OR_ARIA_HIDDEN) || isCutToNothing(styleOf(element))) return true;
    if (modals.includes(element)) return false;
    const parent = drawnParent(element);
    return parent ? isUnavailable(parent) : modals.length > 0;
  });

  /** @type {(element: Element) => Element[]} the ancestors whose overflow clips or scrolls an element */
  const clippersOf = memoize((/** @type {Element} */ element) => {
    if (element.matches(TOP_LAYER)) return [];
    const { position } = styleOf(element);
    const container = drawnClosest(drawnParent(element), (ancestor) => {
      const style = styleOf(ancestor);
      if (style.display === "contents") return false;
      if ((position !== "absolute" && position !== "fixed") || ancestor.matches(TOP_LAYER)) return true;
      return style.transform !== "none" || (position === "absolute" && style.position !== "static");
    });
    // The overflow of the root and of the body belongs to the viewport.
    if (!container || container === document.documentElement) return [];
    return clippersInside(container);
  });

  /** @type {(container: Element) => Element[]} the elements whose overflow clips or scrolls what it holds, itself included */
  const clippersInside = memoize((/** @type {Element} */ container) => {
    const { overflowX, overflowY, display } = styleOf(container);
    const isViewport = container === document.body && styleOf(document.documentElement).overflow === "visible";
    const clips = !isViewport && display !== "inline" && (overflowX !== "visible" || overflowY !== "visible");
    return clips ? [container, ...clippersOf(container)] : clippersOf(container);
  });

  /**
   * Whether more than one pixel each way of the element shows, or would after scrolling.
   * @param {Element} element
   * @param {Edges} part of the element, or of what it holds
   * @param {boolean} isInside whether the element's own overflow applies to that part
   */
  function isWithinReach(element, part = element.getBoundingClientRect(), isInside = false) {
    let { left, top, right, bottom } = part;
    for (const clipper of isInside ? clippersInside(element) : clippersOf(element)) {
      if (right - left <= 1 || bottom - top <= 1) return false;
      const edges = clipper.getBoundingClientRect();
      const { overflowX, overflowY } = styleOf(clipper);
      [left, right] = visibleSpan(overflowX, left, right, edges.left, edges.right);
      [top, bottom] = visibleSpan(overflowY, top, bottom, edges.top, edges.bottom);
    }
    const page = document.documentElement;
    const pageLeft = styleOf(document.body ?? page).direction === "rtl" ? page.clientWidth - page.scrollWidth : 0;
    return right - left > 1 && bottom - top > 1 && right + scrollX > pageLeft && bottom + scrollY > 0;
  }

  /** @param {Element} element */
  const isVisible = (element) => isRendered(element) && !isUnavailable(element) && isWithinReach(element);

  /**
   * The element that a tap at this one's centre would reach; null when the centre is scrolled out of view.
   * @param {Element} element
   */
  function hitAtCentre(element) {
    const [x, y] = centreOf(element.getBoundingClientRect());
    const inView = clippersOf(element).every((clipper) => {
      const edges = clipper.getBoundingClientRect();
      return x > edges.left && x < edges.right && y > edges.top && y < edges.bottom;
    });
    return inView ? rootOf(element).elementFromPoint(x, y) : null;
  }

  return { styleOf, clippersOf, clippersInside, isWithinReach, isVisible, hitAtCentre };
}

/**
 * Where on one axis a span shows through a container. What can be scrolled to counts as filling it.
 * @param {string} overflow
 * @param {number} start
 * @param {number} end
 * @param {number} containerStart
 * @param {number} containerEnd
 */
function visibleSpan(overflow, start, end, containerStart, containerEnd) {
  if (overflow === "visible") return [start, end];
  if (overflow === "auto" || overflow === "scroll") return [containerStart, containerEnd];
  return [Math.max(start, containerStart), Math.min(end, containerEnd)];
}

/** Whether an element is displayed and visible, and has a width and a height. */
function takesUpRoom(/** @type {Element} */ element) {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0 && isDisplayed(element);
}

/** Whether a native or ARIA modal dialog is open and visible. */
function showsModalDialog() {
  return selectEverywhere(MODAL_DIALOGS).some(isRendered);
}
