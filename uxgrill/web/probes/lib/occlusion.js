// Whether an element is in plain view right now, or something lies over it.

const SAMPLE_SHARES = [0.5, 0.08, 0.92];

/**
 * Nine points in each of an element's boxes that is on the screen, the centre first.
 * @param {Element} element
 * @returns {Point[]}
 */
function samplePoints(element) {
  const points = [];
  for (const box of element.getClientRects()) {
    const { left, top, right, bottom } = clipToViewport(box);
    if (right - left <= 1 || bottom - top <= 1) continue;
    for (const across of SAMPLE_SHARES) {
      for (const down of SAMPLE_SHARES) points.push([left + (right - left) * across, top + (bottom - top) * down]);
    }
  }
  return /** @type {Point[]} */ (points);
}

/**
 * What is drawn over an element at a place, topmost first; null if the element is not there at all.
 * @param {Element} element
 * @param {Point} point
 */
function layersOver(element, point) {
  const root = rootOf(element);
  if (drawnContains(element, root.elementFromPoint(...point))) return [];
  const stack = root.elementsFromPoint(...point);
  const depth = stack.findIndex((layer) => drawnContains(element, layer));
  return depth < 0 ? null : stack.slice(0, depth).filter((layer) => !drawnContains(layer, element));
}

/** Those of an element's sample points over which nothing lies. */
function uncoveredPoints(/** @type {Element} */ element) {
  return samplePoints(element).filter((point) => layersOver(element, point)?.length === 0);
}

/**
 * Whether a focus ring on an element could be seen, and against which colour. These are fields of a tab stop in `focus_walk.py`.
 * @param {Element} element
 * @param {(element: Element) => Element[]} clippersOf
 */
function exposureOf(element, clippersOf) {
  const box = element.getBoundingClientRect();
  const points = isRendered(element) && !isCutToNothing(getComputedStyle(element)) ? samplePoints(element) : [];
  const lacksRoomForRing = clippersOf(element).some((clipper) => {
    const edges = clipper.getBoundingClientRect();
    return Math.max(box.left - edges.left, box.top - edges.top, edges.right - box.right, edges.bottom - box.bottom) < THRESHOLDS.focus_ring_min_room_px;
  });
  const parent = drawnParent(element);
  const background = drawnClosest(parent, (outer) => toRgba(getComputedStyle(outer).backgroundColor)[3] > 0);
  const nearestLayer = drawnClosest(element, (outer) => {
    const { backgroundImage, position } = getComputedStyle(outer);
    return outer === background || (outer !== element && backgroundImage !== "none") || ["absolute", "fixed"].includes(position);
  });
  // With no background at all, light text tells of a dark colour scheme.
  const isBackgroundUncertain = background ? getComputedStyle(background).backgroundImage !== "none" : toRgba(getComputedStyle(document.documentElement).color)[0] > 127;
  const family = [element, element.nextElementSibling, parent, parent && drawnParent(parent)];
  return {
    exposed: points.some((point) => layersOver(element, point)?.length === 0),
    off_screen: element.matches("a[href],button") && box.width > 1 && box.height > 1 && isRendered(element) && !points.length,
    ring_is_clipped: lacksRoomForRing,
    backdrop: background ? getComputedStyle(background).backgroundColor : "rgb(255, 255, 255)",
    backdrop_uncertain: isBackgroundUncertain || nearestLayer !== background,
    has_text: ownTexts(element).length > 0,
    kind: family.map((one) => `${one?.localName}.${one?.getAttribute("class") ?? ""}`).join(" "),
  };
}

/** How opaque an element is to what lies under it, from 0 to 1. */
function opacityOfCover(/** @type {Element} */ layer) {
  const style = getComputedStyle(layer);
  let opacity = layer.matches("img,video,iframe") ? 1 : toRgba(style.backgroundColor)[3];
  // A gradient or a picture may have holes.
  if (style.backgroundImage !== "none") opacity = Math.max(opacity, 0.5);
  return effectiveOpacity(layer, opacity);
}

/** `opacity` multiplied by that of an element and of all its ancestors. */
function effectiveOpacity(/** @type {Element} */ element, opacity = 1) {
  for (let outer = /** @type {Element | null} */ (element); outer; outer = drawnParent(outer)) opacity *= Number(getComputedStyle(outer).opacity);
  return opacity;
}

/**
 * The element that covers every sample point of another, and the cover's lowest opacity at those points.
 * @param {Element} element
 * @returns {{cover: Element, opacity: number} | null}
 */
function coverOf(element) {
  const isDrawn = isRendered(element) && !isCutToNothing(getComputedStyle(element));
  const stacks = (isDrawn ? samplePoints(element) : []).map((point) => layersOver(element, point)).filter((stack) => stack !== null);
  const labels = nativeLabels(element);
  // A field under its own label, or under a neighbour in that label, is being drawn by it.
  if (!stacks.length || stacks.some((stack) => stack.every((layer) => labels.some((label) => drawnContains(label, layer))))) return null;
  const opacities = stacks.map((stack) => 1 - stack.reduce((through, layer) => through * (1 - opacityOfCover(layer)), 1));
  const cover = stacks[0].findLast((layer) => opacityOfCover(layer) > 0);
  return cover ? { cover, opacity: Math.min(...opacities) } : null;
}
