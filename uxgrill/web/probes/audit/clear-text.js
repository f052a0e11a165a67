// Spares axe's contrast rule, which is most of axe's work, the texts that surely pass it.

/** @param {number[]} colour */
function luminanceOf(colour) {
  const [red, green, blue] = colour.map((value) => value / 255).map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * @param {number[]} ground
 * @param {Rgba} top
 */
function paintedOn(ground, top) {
  return ground.map((value, index) => top[index] * top[3] + value * (1 - top[3]));
}

/**
 * Makes a test for a text in flat colours, with nothing but its ancestors under it and nothing over it.
 * @param {number} ratio the least contrast that leaves no doubt
 */
function clearTextTest(ratio) {
  const seen = sight();
  // To axe, a box that is cut off without scrolling still lies under what follows it.
  const scrollersOf = remembered((/** @type {Element} */ element) => seen.clippersOf(element).filter((pane) => /auto|scroll/.test(seen.styleOf(pane).overflow)));
  const asAxeSees = { ...seen, clippersOf: scrollersOf };
  const sharesPlace = sharesPlaceTest(allElements(), asAxeSees);
  const layersBehind = layerFinder(asAxeSees, sharesPlace);
  const root = document.documentElement;
  const canvasPainter = hasBackground(seen.styleOf(root)) ? root : document.body;

  /** @type {(element: Element) => Array<{element: Element, alpha: number, box: Edges}> | null} null under anything odd */
  const groundsOf = remembered((/** @type {Element} */ element) => {
    const [style, parent] = [seen.styleOf(element), drawnParent(element)];
    const outer = parent ? groundsOf(parent) : [];
    if (!outer || style.opacity !== "1" || style.zIndex.startsWith("-")) return null;
    const alpha = toRgba(style.backgroundColor)[3];
    // axe looks behind these in other ways than the browser draws them.
    const leavesItsPane = style.position === "fixed" || (style.position === "absolute" && parent && seen.clippersInside(parent).length);
    if (alpha < 1 && leavesItsPane) return null;
    if (alpha === 0 || element === canvasPainter) return outer;
    if (style.display === "contents" || style.visibility !== "visible") return null;
    return [{ element, alpha, box: edgesOf(element.getBoundingClientRect()) }, ...(alpha < 1 ? outer : [])];
  });

  /**
   * @param {Element} element
   * @param {Edges[]} lines
   */
  function liesOnItsGrounds(element, lines) {
    return groundsOf(element)?.every(({ element: ground, box }) => {
      const holds = (/** @type {Edges} */ one) => one.left >= box.left && one.right <= box.right && one.top >= box.top && one.bottom <= box.bottom;
      return lines.every(holds) || seen.clippersInside(element).some((pane) => drawnContains(ground, pane) && holds(pane.getBoundingClientRect()));
    });
  }

  /** axe takes what lies behind the middle of a pane to lie behind all that can be scrolled to in it. */
  const liesOnOthers = remembered((/** @type {Element} */ pane) => {
    const [x, y] = centreOf(pane.getBoundingClientRect());
    return sharesPlace(pane, new DOMRect(x - 2, y - 2, 4, 4), (other) => !drawnContains(pane, other));
  });

  /** @param {Element} element */
  function showsOthersThroughAPane(element) {
    const opaque = groundsOf(element)?.find(({ alpha }) => alpha === 1)?.element ?? null;
    return scrollersOf(element).some((pane) => !drawnContains(pane, opaque) && liesOnOthers(pane));
  }

  return (/** @type {Element} */ element) => {
    const [style, lines] = [seen.styleOf(element), lineBoxes(ownTexts(element)).map(edgesOf)];
    const isPlain = element instanceof HTMLElement && lines.length && style.webkitTextStrokeWidth === "0px";
    const layers = isPlain && liesOnItsGrounds(element, lines) && !showsOthersThroughAPane(element) && layersBehind(element, lines);
    if (!layers) return false;
    const ground = layers.reduceRight((below, { background }) => paintedOn(below, background), [255, 255, 255]);
    const [ink, paper] = [paintedOn(ground, toRgba(style.webkitTextFillColor)), ground].map((colour) => luminanceOf(colour) + 0.05);
    return Math.max(ink / paper, paper / ink) >= ratio;
  };
}
