// Finds the spot at which a pointer reaches an element. An answer's `obstacle` says why there is none yet.

/** @typedef {{x: number, y: number}} Spot */

const SCROLL_BLOCKS = /** @type {const} */ (["nearest", "center", "end", "start"]);
const TAKES_ITS_OWN_CLICKS = "a[href],button,input,select,textarea,summary,[role=button],[role=link]";

/**
 * The topmost element at a spot.
 * @param {Element} near an element of the tree in which to look
 * @param {Spot} spot
 */
function hitAt(near, { x, y }) {
  const root = rootOf(near);
  // Text that is slotted into a shadow tree is hit as the tree's host.
  return root.elementsFromPoint(x, y).find((one) => !(root instanceof ShadowRoot && one === root.host)) ?? null;
}

/** Converts client coordinates to a pointer's. Those go by the visual viewport, which on a phone can lie anywhere in the layout. */
function forPointer(/** @type {Spot} */ { x, y }) {
  return { x: Math.floor(x - (visualViewport?.offsetLeft ?? 0)), y: Math.floor(y - (visualViewport?.offsetTop ?? 0)) };
}

/** The whole pixel that lies halfway down the on-screen part of a box, and `share` of the way across it. */
function spotIn(/** @type {Edges} */ box, share = 0.5) {
  const { left, top, right, bottom } = clipToViewport(box);
  return { x: Math.floor(left + (right - left) * share), y: Math.floor((top + bottom) / 2) };
}

/**
 * The obstacle for an element that `hit` covers. It names the whole banner or dialog, and not the word in it that lies on the spot.
 * @param {Element} element
 * @param {Element | null} hit
 * @param {Scope} scope
 */
function coveredBy(element, hit, scope) {
  if (!hit) return { obstacle: "element is outside of the viewport" };
  let cover = hit;
  for (let outer = drawnParent(cover); outer && !drawnContains(outer, element); outer = drawnParent(outer)) cover = outer;
  return { obstacle: `another element covers it: ${snippetOf(cover, maskTest(scope))}` };
}

/**
 * Whether a click on `hit` goes to a field, directly or through its label, and not to a link in that.
 * @param {Element | null} hit
 * @param {any} control
 */
function isHitOnField(hit, control) {
  const own = [control, ...nativeLabels(control)];
  return own.includes(drawnClosest(hit, (one) => own.includes(one) || one.matches(TAKES_ITS_OWN_CLICKS)));
}

/**
 * Scrolls an element into view in one way after another, until a click somewhere along it would be accepted.
 * @param {Element} element
 * @param {Scope} scope
 * @param {(hit: Element | null) => boolean} accepts whether a click on `hit` counts
 * @param {number[]} shares how far along its width to try
 * @returns {{x?: number, y?: number, obstacle?: string}}
 */
function aimAt(element, scope, accepts = (hit) => isHitOn(element, hit), shares = [0.5]) {
  if (!takesUpRoom(element)) return { obstacle: "element is not visible" };
  let hit = null;
  for (const block of SCROLL_BLOCKS) {
    element.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
    const box = [...element.getClientRects()].find(({ width, height }) => width > 0 && height > 0);
    if (!box) return { obstacle: "element is not visible" };
    for (const spot of shares.map((share) => spotIn(box, share))) {
      hit = hitAt(element, spot);
      if (accepts(hit)) return forPointer(spot);
    }
  }
  return coveredBy(element, hit, scope);
}

/** @type {(element: Element, hit: Element | null) => boolean} whether a click on `hit` goes to `element`, or to the control around it */
function isHitOn(element, hit) {
  const control = element.closest("a,button,[role=button],[role=link]") ?? element;
  // A restyled checkbox or radio button lies under its own label.
  return drawnContains(control, hit) || (element.matches(CHOICE_FIELDS) && isHitOnField(hit, element));
}

/** A spot at which a pointer reaches an element right now. Unlike `aimAt` it never scrolls, so a page's scroll handlers stay quiet. */
function spotWithoutScrolling(/** @type {Element} */ element) {
  const view = /** @type {VisualViewport} */ (visualViewport);
  return uncoveredPoints(element).map(([x, y]) => forPointer({ x, y })).find(({ x, y }) => x >= 0 && y >= 0 && x < view.width && y < view.height);
}
