// Scrolls elements into view, and tells where they will lie in the next screenshot.

const MARGIN_AROUND_ANY_PAGE = "1000000px";
const MAX_INTERSECTION_WAIT_MS = 3000;

/** @type {Array<() => void>} */
const scrollsToUndo = [];

/**
 * The part of each element that its ancestors do not clip, in the client coordinates of its own frame.
 * @param {Element[]} elements
 * @returns {Promise<Map<Element, DOMRectReadOnly>>} empty if the browser draws no frame in time
 */
function unclippedParts(elements) {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver((entries) => {
      observer.disconnect();
      resolve(new Map(entries.map((entry) => [entry.target, entry.intersectionRect])));
    }, { rootMargin: MARGIN_AROUND_ANY_PAGE });
    elements.forEach((element) => observer.observe(element));
    setTimeout(() => resolve(new Map()), elements.length ? MAX_INTERSECTION_WAIT_MS : 0);
  });
}

/**
 * Converts a box from the client coordinates of an element's frame to those of the top document.
 * @param {Element} element
 * @param {Box} box
 */
function inTopFrame(element, { x, y, width, height }) {
  let view = element.ownerDocument.defaultView;
  for (; view?.frameElement && view !== window; view = view.frameElement.ownerDocument.defaultView) {
    const frame = view.frameElement;
    const [edges, style] = [frame.getBoundingClientRect(), getComputedStyle(frame)];
    x += edges.x + frame.clientLeft + parseFloat(style.paddingLeft);
    y += edges.y + frame.clientTop + parseFloat(style.paddingTop);
  }
  return { x, y, width, height };
}

/**
 * The size of a screenshot that is taken now, and each element's box and unclipped part, in its pixels.
 * @param {Array<Element | null>} elements
 * @param {boolean} isWholePage whether the screenshot is of the whole page, and not of the viewport
 */
async function readPositions(elements, isWholePage) {
  const parts = await unclippedParts(elements.filter((element) => element !== null));
  const page = pageScroller();
  const view = /** @type {VisualViewport} */ (visualViewport);
  const isRightToLeft = getComputedStyle(document.body ?? page).direction === "rtl";
  const pageLeft = isRightToLeft ? page.clientWidth - page.scrollWidth : 0;
  const [left, top, scale] = isWholePage ? [pageLeft - scrollX, -scrollY, 1] : [view.offsetLeft, view.offsetTop, view.scale];
  /** @param {Box} box */
  const inScreenshot = ({ x, y, width, height }) => ({ x: (x - left) * scale, y: (y - top) * scale, width: width * scale, height: height * scale });
  return {
    width: isWholePage ? page.scrollWidth : view.width * scale,
    height: isWholePage ? Math.max(page.scrollHeight, innerHeight) : view.height * scale,
    places: elements.map((element) => {
      const part = element && parts.get(element);
      if (!part) return null;
      return { box: inScreenshot(inTopFrame(element, element.getBoundingClientRect())), part: inScreenshot(inTopFrame(element, part)) };
    }),
  };
}

/**
 * Scrolls the page and its panes to an element, with the page's writes held. `undoScrolls` takes it back.
 * @param {Element | null} element
 * @param {ScrollIntoViewOptions} alignment
 */
function scrollToElement(element, alignment) {
  askFence("hold-writes");
  for (let outer = element; outer; ) {
    const [pane, left, top] = [outer, outer.scrollLeft, outer.scrollTop];
    scrollsToUndo.unshift(() => pane.scrollTo({ left, top, behavior: "instant" }));
    const root = /** @type {any} */ (outer.getRootNode());
    outer = outer.assignedSlot ?? parentElementOf(outer) ?? root.host ?? root.defaultView?.frameElement ?? null;
  }
  element?.scrollIntoView({ ...alignment, behavior: "instant" });
  return awaitRepaint();
}

function undoScrolls() {
  scrollsToUndo.splice(0).forEach((undo) => undo());
  return awaitRepaint();
}

/**
 * How much of an element's height is in view and not covered. Half a screen of a tall one counts as all.
 * @param {Element | null} element
 * @param {{box: Box, part: Box} | null} place
 * @returns {"none" | "some" | "all"}
 */
function heightInView(element, place) {
  if (!element || !place) return "none";
  const { x, y, width, height } = place.part;
  const [across, down] = [Math.min(x + width, innerWidth) - Math.max(x, 0), Math.min(y + height, innerHeight) - Math.max(y, 0)];
  if (Math.min(across, down) < 1 || !isDisplayed(element) || coverOf(element)?.opacity === 1) return "none";
  return down >= Math.min(place.box.height - 1, innerHeight / 2) ? "all" : "some";
}

/**
 * Brings into view the first element that is neither hidden nor covered, without scrolling if it can.
 * The answer has the place of that one, and of each other that is wholly in view.
 * @param {Array<Element | null>} elements
 */
async function showFirstVisible(elements) {
  const howMuchShows = async (/** @type {Element} */ element) => heightInView(element, (await readPositions([element], false)).places[0]);
  for (const element of elements.filter((one) => one !== null)) {
    await undoScrolls();
    if ((await howMuchShows(element)) === "all") break;
    await scrollToElement(element, { block: element.getBoundingClientRect().height > innerHeight ? "start" : "center", inline: "nearest" });
    if ((await howMuchShows(element)) !== "none") break;
  }
  const { places } = await readPositions(elements, false);
  const amounts = elements.map((element, i) => heightInView(element, places[i]));
  const first = amounts.findIndex((one) => one !== "none");
  const shown = places.map((place, i) => (i === first || amounts[i] === "all" ? place : null));
  return { width: innerWidth, height: innerHeight, is_scrolled: scrollsToUndo.length > 0, places: shown };
}

/**
 * Scrolls as `view` asks, and gives the elements' places in a screenshot. Python's `ScreenshotView` explains `view`.
 * @param {{selectors: string[], view: "page" | "centred" | "nearest"}} request
 */
async function showElements({ selectors, view }) {
  const elements = selectors.map(describedElement);
  if (view === "nearest") return showFirstVisible(elements.map((element) => element && boxHolder(element, getComputedStyle)));
  if (view === "centred") await scrollToElement(elements[0], { block: "center", inline: "center" });
  return readPositions(elements, view === "page");
}

register({ "show-elements": showElements, "undo-scrolls": undoScrolls });
