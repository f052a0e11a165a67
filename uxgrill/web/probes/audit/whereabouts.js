// Where elements lie in the next picture, and scrolling to one that a pane hides.

const BEYOND_ANY_PAGE = "1000000px";
const LONGEST_SIGHTING_MS = 3000;

/** @type {Array<() => void>} */
const scrollsToUndo = [];

/**
 * The part of each element that its ancestors do not clip, in the client coordinates of its own frame.
 * @param {Element[]} elements
 * @returns {Promise<Map<Element, DOMRectReadOnly>>}
 */
async function unclippedParts(elements) {
  const parts = new Map();
  await new Promise((resolve) => {
    const observer = new IntersectionObserver(
      (entries) => {
        for (const entry of entries) parts.set(entry.target, entry.intersectionRect);
        observer.disconnect();
        resolve(null);
      },
      { rootMargin: BEYOND_ANY_PAGE },
    );
    elements.forEach((element) => observer.observe(element));
    setTimeout(resolve, elements.length ? LONGEST_SIGHTING_MS : 0);
  });
  return parts;
}

/**
 * @param {Element} element
 * @param {DOMRectReadOnly} rect
 * @returns {Box} in the top document's client coordinates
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
 * In the pixels of a picture of the whole page, or else of the viewport.
 * @param {{selectors: string[], whole: boolean}} request
 */
async function readWhereabouts({ selectors, whole }) {
  const elements = selectors.map(describedElement);
  const parts = await unclippedParts(elements.filter((element) => element !== null));
  const page = document.scrollingElement ?? document.documentElement;
  const view = /** @type {VisualViewport} */ (visualViewport);
  const isRightToLeft = getComputedStyle(document.body ?? page).direction === "rtl";
  const pageLeft = isRightToLeft ? page.clientWidth - page.scrollWidth : 0;
  const [left, top, scale] = whole ? [pageLeft - scrollX, -scrollY, 1] : [view.offsetLeft, view.offsetTop, view.scale];
  /** @param {Box} box */
  const pictured = ({ x, y, width, height }) => ({
    x: (x - left) * scale,
    y: (y - top) * scale,
    width: width * scale,
    height: height * scale,
  });
  return {
    width: whole ? page.scrollWidth : view.width * scale,
    height: whole ? Math.max(page.scrollHeight, innerHeight) : view.height * scale,
    places: elements.map((element) => {
      const part = element && parts.get(element);
      if (!part) return null;
      return { box: pictured(inTopFrame(element, element.getBoundingClientRect())), part: pictured(inTopFrame(element, part)) };
    }),
  };
}

/** @param {{selector: string}} request */
function scrollToElement({ selector }) {
  askFence("hold-writes");
  const element = describedElement(selector);
  for (let outer = element; outer; ) {
    const [pane, left, top] = [outer, outer.scrollLeft, outer.scrollTop];
    scrollsToUndo.unshift(() => pane.scrollTo({ left, top, behavior: "instant" }));
    const root = /** @type {any} */ (outer.getRootNode());
    outer = outer.assignedSlot ?? parentElementOf(outer) ?? root.host ?? root.defaultView?.frameElement ?? null;
  }
  element?.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  return comeToRest();
}

function undoScrolls() {
  scrollsToUndo.splice(0).forEach((undo) => undo());
  return comeToRest();
}

register({ whereabouts: readWhereabouts, "scroll-to-element": scrollToElement, "undo-scrolls": undoScrolls });
