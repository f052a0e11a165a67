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

/** @type {(outer: Edges, inner: Edges) => boolean} */
const encloses = (outer, inner) => inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom;

/** @type {(box: DOMRect) => Point} */
const centreOf = ({ left, top, width, height }) => [left + width / 2, top + height / 2];

/** @type {(box: Edges) => Edges} the part of a box that lies inside the viewport */
const clipToViewport = ({ left, top, right, bottom }) =>
  ({ left: Math.max(left, 0), top: Math.max(top, 0), right: Math.min(right, innerWidth), bottom: Math.min(bottom, innerHeight) });

/** Whether more than one pixel each way of an element lies inside the viewport. */
function isOnScreen(/** @type {Element} */ element) {
  return overlap(element.getBoundingClientRect(), { left: 0, top: 0, right: innerWidth, bottom: innerHeight });
}

/**
 * Works out a pseudo-element's box from its style, since the DOM gives none. Null if it has no size, as an inline one has.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style the pseudo-element's
 * @returns {{edges: Edges, container: Element} | null} no style tells where one in the flow lies, so it is centred on its element
 */
function pseudoElementPlace(element, style) {
  if (/^(none|normal)$/.test(style.content) || /^(none|inline)$/.test(style.display) || style.visibility !== "visible") return null;
  /** @param {string[]} lengths */
  const sum = (...lengths) => lengths.reduce((total, length) => total + (parseFloat(length) || 0), 0);
  const isContentBox = style.boxSizing === "content-box";
  const width = sum(style.width, ...(isContentBox ? [style.paddingLeft, style.paddingRight, style.borderLeftWidth, style.borderRightWidth] : []));
  const height = sum(style.height, ...(isContentBox ? [style.paddingTop, style.paddingBottom, style.borderTopWidth, style.borderBottomWidth] : []));
  if (style.position !== "absolute" && style.position !== "fixed") {
    const [x, y] = centreOf(element.getBoundingClientRect());
    return { edges: edgesOf(new DOMRect(x - width / 2, y - height / 2, width, height)), container: element };
  }
  const isContainer = (/** @type {CSSStyleDeclaration} */ outer) => outer.transform !== "none" || (style.position === "absolute" && outer.position !== "static");
  const container = drawnClosest(element, (outer) => isContainer(getComputedStyle(outer))) ?? document.documentElement;
  const origin = container === document.documentElement && style.position === "fixed" ? new DOMRect() : container.getBoundingClientRect();
  const [pivotX, pivotY] = style.transformOrigin.split(" ").map(parseFloat);
  const [shiftX, shiftY = 0] = style.translate.split(" ").map((shift, i) => sum(shift) * (shift.endsWith("%") ? [width, height][i] / 100 : 1));
  const x = origin.left + container.clientLeft + sum(style.left, style.marginLeft) + shiftX;
  const y = origin.top + container.clientTop + sum(style.top, style.marginTop) + shiftY;
  const matrix = new DOMMatrix().translate(x + pivotX, y + pivotY).multiply(new DOMMatrix(style.transform)).translate(-pivotX, -pivotY);
  const corners = [[0, 0], [width, 0], [width, height], [0, height]].map(([across, down]) => matrix.transformPoint({ x: across, y: down }));
  return { edges: edgesOf(new DOMQuad(...corners).getBounds()), container };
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
