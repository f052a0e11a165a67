// Where a journey step's pointer reaches the picked element. An answer's `obstacle` says why it does not, yet.

/** @type {(element: Element) => any} the field whose label an element lies in, or else the element itself */
function controlOf(element) {
  const label = element.matches("input,select,textarea,[aria-checked]") ? null : element.closest("label");
  return label?.control ?? element;
}

/** @param {Element} element */
const isDisabled = (element) => element.matches(":disabled,[aria-disabled=true]");

/**
 * Scrolls to the picked element, and finds where a pointer reaches it.
 * @param {Scope & {enabled: boolean}} request whether a disabled element is an obstacle
 */
function aimAtPicked(request) {
  const element = /** @type {Element} */ (picked);
  if (request.enabled && takesUpRoom(element) && isDisabled(element)) return { obstacle: "element is not enabled" };
  return aimAt(element, request);
}

/**
 * Finds where to click to check or uncheck the picked element, or says that it is as wanted already.
 * A field that is hidden, clipped or covered is clicked on its label, though not on a link in that.
 * @param {Scope & {wanted: boolean}} request
 */
function aimToSet(request) {
  const control = controlOf(/** @type {Element} */ (picked));
  const surfaces = [control, ...nativeLabels(control)].filter(takesUpRoom);
  if (!surfaces.length) return { obstacle: "element is not visible" };
  if (isChecked(control) === request.wanted) return { is_set: true };
  if (isDisabled(control)) return { obstacle: "element is not enabled" };
  let answer;
  for (const surface of surfaces) {
    answer = aimAt(surface, request, (hit) => isHitOnField(hit, control), [0.5, 0.03, 0.25, 0.75, 0.97]);
    if (!("obstacle" in answer)) break;
  }
  return answer;
}

/** Whether a native or ARIA checkbox or radio button is checked. Throws for any other element. */
function isChecked(/** @type {any} */ control) {
  const state = control.matches(CHOICE_FIELDS) ? String(control.checked) : control.getAttribute("aria-checked");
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
