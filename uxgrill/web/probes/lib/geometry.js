// Boxes and points in client coordinates, and an index that finds the boxes near a place.

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Edges */
/** @typedef {[x: number, y: number]} Point */

const BAND_PX = 100;
const MAX_BOX_HEIGHT_PX = 1e6;

/**
 * An element's box, measured from the top left of the page.
 * @param {Element} element
 * @returns {Box}
 */
function pageBox(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + scrollX, y: y + scrollY, width, height };
}

/**
 * Whether two boxes overlap by more than one pixel each way.
 * @param {Edges} one
 * @param {Edges} other
 */
function overlap(one, other) {
  return Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1
    && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;
}

/**
 * Copies a box's edges. The copy is far quicker to read than the browser's own box.
 * @param {DOMRect} box
 * @returns {Edges}
 */
function edgesOf({ left, top, right, bottom }) {
  return { left, top, right, bottom };
}

/** @type {(box: DOMRect) => Point} */
const centreOf = ({ left, top, width, height }) => [left + width / 2, top + height / 2];

/** @type {(box: Edges) => Edges} the part of a box that lies inside the viewport */
const clipToViewport = ({ left, top, right, bottom }) =>
  ({ left: Math.max(left, 0), top: Math.max(top, 0), right: Math.min(right, innerWidth), bottom: Math.min(bottom, innerHeight) });

/** Whether more than one pixel each way of an element lies inside the viewport. */
function isOnScreen(/** @type {Element} */ element) {
  return overlap(element.getBoundingClientRect(), { left: 0, top: 0, right: innerWidth, bottom: innerHeight });
}

/** Makes an index of boxes by horizontal band, so that a search need not look at every box of a long page. */
function boxIndex() {
  /** @type {Map<number, Array<{box: Edges, element: Element}>>} */
  const bands = new Map();
  /** @param {Edges} box */
  const bandsOf = ({ top, bottom }) => [Math.floor(top / BAND_PX), Math.min(bottom, top + MAX_BOX_HEIGHT_PX) / BAND_PX];
  return {
    /** @type {(box: Edges, element: Element) => void} */
    add(box, element) {
      const [entry, [first, last]] = [{ box, element }, bandsOf(box)];
      for (let band = first; band <= last; band++) bands.get(band)?.push(entry) ?? bands.set(band, [entry]);
    },
    /** @type {(place: Edges, test: (box: Edges, element: Element) => boolean) => boolean} */
    some(place, test) {
      const [first, last] = bandsOf(place);
      for (let band = first; band <= last; band++) {
        if (bands.get(band)?.some(({ box, element }) => test(box, element))) return true;
      }
      return false;
    },
  };
}
