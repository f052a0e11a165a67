// Where a pointer reaches the picked element. An answer's `obstacle` says why it does not, yet.

/** @typedef {{x: number, y: number}} Spot */

const SCROLL_BLOCKS = /** @type {const} */ (["nearest", "center", "end", "start"]);
const CHOICE = "input:is([type=checkbox],[type=radio])";
const TAKES_ITS_OWN_CLICKS = "a[href],button,input,select,textarea,summary,[role=button],[role=link]";

/**
 * @param {Element} element
 * @returns {any} the field that it labels, or else itself
 */
function controlOf(element) {
  const label = element.matches("input,select,textarea,[aria-checked]") ? null : element.closest("label");
  return label?.control ?? element;
}

/**
 * @param {Element} near an element of the tree in which to look
 * @param {Spot} spot
 */
function hitAt(near, { x, y }) {
  const root = /** @type {Root} */ (near.getRootNode());
  // Text that is slotted into a shadow tree is hit as the tree's host.
  return root.elementsFromPoint(x, y).find((one) => !(root instanceof ShadowRoot && one === root.host)) ?? null;
}

/**
 * A pointer goes by the visual viewport, which on a phone can lie anywhere in the layout.
 * @param {Spot} spot
 */
function forPointer({ x, y }) {
  return { x: Math.floor(x - (visualViewport?.offsetLeft ?? 0)), y: Math.floor(y - (visualViewport?.offsetTop ?? 0)) };
}

/**
 * Names the banner or the dialog, and not the word in it that happens to lie on the spot.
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
 * Scrolls `element` into view in one way after another, until a click somewhere along it would do.
 * @param {Element} element
 * @param {(hit: Element | null) => boolean} willDo
 * @param {Scope} scope
 * @param {number[]} shares how far along its width to try
 */
function aimAt(element, willDo, scope, shares = [0.5]) {
  let hit = null;
  for (const block of SCROLL_BLOCKS) {
    element.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
    const box = [...element.getClientRects()].find(({ width, height }) => width > 0 && height > 0);
    if (!box) return { obstacle: "element is not visible" };
    const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
    const y = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
    for (const share of shares) {
      const spot = { x: Math.floor(left + (right - left) * share), y: Math.floor(y) };
      hit = hitAt(element, spot);
      if (willDo(hit)) return forPointer(spot);
    }
  }
  return coveredBy(element, hit, scope);
}

/** @param {Element} element */
const isDisabled = (element) => element.matches(":disabled,[aria-disabled=true]");

/** @param {Scope & {enabled: boolean}} request whether a disabled element is an obstacle */
function aimAtPicked(request) {
  const element = /** @type {Element} */ (picked);
  if (!takesUpRoom(element)) return { obstacle: "element is not visible" };
  if (request.enabled && isDisabled(element)) return { obstacle: "element is not enabled" };
  const control = element.closest("a,button,[role=button],[role=link]") ?? element;
  // A restyled checkbox or radio button lies under its own label.
  return aimAt(element, (hit) => drawnContains(control, hit) || (element.matches(CHOICE) && reaches(hit, element)), request);
}

/**
 * Whether a click on `hit` goes to a control, directly or through its label, and not to a link in that.
 * @param {Element | null} hit
 * @param {any} control
 */
function reaches(hit, control) {
  const own = [control, ...(control.labels ?? [])];
  return own.includes(drawnClosest(hit, (one) => own.includes(one) || one.matches(TAKES_ITS_OWN_CLICKS)));
}

/**
 * The state of a checkbox or a radio button, and where to click if it is not as wanted.
 * One that is hidden, clipped or covered is clicked on its label, though not on a link in that.
 * @param {Scope & {wanted: boolean}} request
 */
function aimToSet(request) {
  const control = controlOf(/** @type {Element} */ (picked));
  /** @type {Element[]} */
  const labels = [...(control.labels ?? [])];
  const surfaces = [control, ...labels].filter(takesUpRoom);
  if (!surfaces.length) return { obstacle: "element is not visible" };
  if (isChecked(control) === request.wanted) return { is_set: true };
  if (isDisabled(control)) return { obstacle: "element is not enabled" };
  let answer;
  for (const surface of surfaces) {
    answer = aimAt(surface, (hit) => reaches(hit, control), request, [0.5, 0.03, 0.25, 0.75, 0.97]);
    if (!("obstacle" in answer)) break;
  }
  return answer;
}

/** @param {any} control */
function isChecked(control) {
  const state = control.matches(CHOICE) ? String(control.checked) : control.getAttribute("aria-checked");
  if (state === null) throw new Error("not a checkbox or radio button");
  return state === "true";
}

/**
 * Where a spot inside one of the listed frames lies in this document.
 * @param {Scope & Spot & {index: number}} request
 */
function aimThroughFrame(request) {
  const frame = /** @type {HTMLIFrameElement} */ (listedFrames[request.index]);
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const place = () => {
    const { left, top, width } = frame.getBoundingClientRect();
    const scale = width / frame.offsetWidth;
    return {
      x: left + (frame.clientLeft + parseFloat(paddingLeft) + request.x) * scale,
      y: top + (frame.clientTop + parseFloat(paddingTop) + request.y) * scale,
    };
  };
  if (hitAt(frame, place()) !== frame) frame.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  if (hitAt(frame, place()) !== frame) scrollBy({ top: place().y - innerHeight / 2, behavior: "instant" });
  const hit = hitAt(frame, place());
  return hit === frame ? forPointer(place()) : coveredBy(frame, hit, request);
}

register({ aim: aimAtPicked, "aim-to-set": aimToSet, "aim-through-frame": aimThroughFrame });
