// Brings an element on screen for a picture, and tells where it and others then lie in that picture.

/** @type {(() => void) | null} */
let undoMarkScroll = null;

/**
 * @param {Element} element
 * @param {ReturnType<typeof sight>} seen
 * @returns {{box: Box, is_whole: boolean} | null} the part that shows now
 */
function shownPart(element, { clippersOf, styleOf }) {
  const holder = boxHolder(element, styleOf);
  const whole = holder.getBoundingClientRect();
  const frames = [whole, new DOMRect(0, 0, innerWidth, innerHeight), ...clippersOf(holder).map((clipper) => clipper.getBoundingClientRect())];
  const [x, right] = [Math.max(...frames.map((frame) => frame.left)), Math.min(...frames.map((frame) => frame.right))];
  const [y, bottom] = [Math.max(...frames.map((frame) => frame.top)), Math.min(...frames.map((frame) => frame.bottom))];
  if (right - x < 1 || bottom - y < 1 || !holder.checkVisibility({ visibilityProperty: true }) || coverOf(holder)?.opacity === 1) return null;
  return { box: { x, y, width: right - x, height: bottom - y }, is_whole: bottom - y >= Math.min(whole.height - 1, innerHeight / 2) };
}

/**
 * The first of them that can be shown is; the page is scrolled only if it has to be.
 * @param {{selectors: string[]}} request
 */
async function showForMarks({ selectors }) {
  undoMarkScroll ??= keepScroll();
  const elements = selectors.map((selector) => (selector ? elementsAt(selector).find((one) => one.getClientRects().length) : undefined));
  let isScrolled = false;
  for (const element of elements) {
    if (!element) continue;
    undoMarkScroll();
    await comeToRest();
    if (shownPart(element, sight())?.is_whole) {
      isScrolled = false;
      break;
    }
    element.scrollIntoView({ block: element.getBoundingClientRect().height > innerHeight ? "start" : "center", inline: "nearest", behavior: "instant" });
    await comeToRest();
    isScrolled = true;
    if (shownPart(element, sight())) break;
  }
  const seen = sight();
  const parts = elements.map((element) => (element && shownPart(element, seen)) || null);
  const first = parts.find(Boolean);
  const boxes = parts.map((part) => (part && (part.is_whole || part === first) ? part.box : null));
  return { width: innerWidth, height: innerHeight, is_scrolled: isScrolled, boxes };
}

function endMarks() {
  undoMarkScroll?.();
  undoMarkScroll = null;
  return comeToRest();
}

register({ "evidence-show": showForMarks, "evidence-end-marks": endMarks });
