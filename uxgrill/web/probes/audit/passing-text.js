// Finds the texts that surely have enough contrast, so that axe can skip them. That rule is most of axe's work.

/** WCAG's relative luminance of a colour whose channels go from 0 to 255. */
function luminanceOf(/** @type {number[]} */ colour) {
  const [red, green, blue] = colour.map((value) => value / 255).map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * The opaque colour that results from painting `top` over a background.
 * @param {number[]} background
 * @param {Rgba} top
 */
function paintedOn(background, top) {
  return background.map((value, index) => top[index] * top[3] + value * (1 - top[3]));
}

/** WCAG's contrast ratio of two opaque colours. */
function contrastOf(/** @type {number[][]} */ ...colours) {
  const [one, other] = colours.map((colour) => luminanceOf(colour) + 0.05);
  return Math.max(one / other, other / one);
}

/**
 * The contrast of a text on flat colours. It is 0 if one of them has an opacity, which is left to the core.
 * @param {Rgba} fill
 * @param {Layer[] | null} layers
 */
function flatContrast(fill, layers) {
  if (!layers?.every(({ opacity }) => opacity === 1)) return 0;
  const background = layers.reduceRight((below, { background: colour }) => paintedOn(below, colour), [255, 255, 255]);
  return contrastOf(paintedOn(background, fill), background);
}

/**
 * Makes a test for a text that surely passes, also by axe's reckoning: it has flat colours with enough contrast, only its
 * ancestors under it, and nothing over it.
 * @param {number} ratio the contrast from which a text surely passes
 * @param {Visibility} visibility
 * @param {ReturnType<typeof backdropFinder>} finder
 */
function clearTextTest(ratio, visibility, { backdropOf, isPaintedOn, linesOf, canvasPainter }) {
  // To axe, a box that is cut off without scrolling still lies under what follows it.
  const scrollersOf = memoize((/** @type {Element} */ element) => visibility.clippersOf(element).filter((pane) => /auto|scroll/.test(visibility.styleOf(pane).overflow)));
  /** @type {(owner: Element, place: Edges, counts?: (other: Element) => boolean) => boolean} */
  const sharesPlace = (owner, place, counts = () => true) =>
    isPaintedOn("boxes", owner, place, (other) => !drawnContains(other, owner) && counts(other), scrollersOf);

  /** @type {(element: Element) => Array<{element: Element, alpha: number, box: Edges}> | null} the ancestors with a background, or null if that is not simple */
  const backgroundsBehind = memoize((/** @type {Element} */ element) => {
    const [style, parent] = [visibility.styleOf(element), drawnParent(element)];
    const outer = parent ? backgroundsBehind(parent) : [];
    if (!outer || style.opacity !== "1") return null;
    const alpha = toRgba(style.backgroundColor)[3];
    // axe looks behind these in other ways than the browser draws them.
    const leavesItsPane = style.position === "fixed" || (style.position === "absolute" && parent && visibility.clippersInside(parent).length);
    if (alpha < 1 && leavesItsPane) return null;
    if (alpha === 0 || element === canvasPainter) return outer;
    if (style.display === "contents" || style.visibility !== "visible") return null;
    return [{ element, alpha, box: edgesOf(element.getBoundingClientRect()) }, ...(alpha < 1 ? outer : [])];
  });

  /**
   * Whether every line of a text lies inside each ancestor that gives it a background.
   * @param {Element} element
   * @param {Edges[]} lines
   */
  function liesOnItsBackgrounds(element, lines) {
    return backgroundsBehind(element)?.every(({ element: background, box }) => {
      const holds = (/** @type {Edges} */ one) => encloses(box, one);
      return lines.every(holds) || visibility.clippersInside(element).some((pane) => drawnContains(background, pane) && holds(pane.getBoundingClientRect()));
    });
  }

  /** Whether something lies behind a pane's centre. axe takes that to lie behind all that can be scrolled to in the pane. */
  const liesOnOthers = memoize((/** @type {Element} */ pane) => {
    const [x, y] = centreOf(pane.getBoundingClientRect());
    return sharesPlace(pane, new DOMRect(x - 2, y - 2, 4, 4), (other) => !drawnContains(pane, other));
  });

  /** @param {Element} element */
  function showsOthersThroughAPane(element) {
    const opaque = backgroundsBehind(element)?.find(({ alpha }) => alpha === 1)?.element ?? null;
    return scrollersOf(element).some((pane) => !drawnContains(pane, opaque) && liesOnOthers(pane));
  }

  return (/** @type {Element} */ element) => {
    const [style, lines] = [visibility.styleOf(element), linesOf(element)];
    const isPlain = element instanceof HTMLElement && lines.length && style.webkitTextStrokeWidth === "0px";
    if (!isPlain || !liesOnItsBackgrounds(element, lines) || showsOthersThroughAPane(element)) return false;
    const { layers, effect } = backdropOf(element, lines);
    return !effect && flatContrast(fillOf(style), layers) >= ratio && !lines.some((line) => sharesPlace(element, line));
  };
}
