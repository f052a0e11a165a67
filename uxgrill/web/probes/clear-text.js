// Spares axe's contrast rule, which is most of axe's work, the texts that surely pass it.

const DRAWS_ITS_OWN_TEXT = "input,select,textarea";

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
  const scrollersOf = (/** @type {Element} */ element) => seen.clippersOf(element).filter((pane) => /auto|scroll/.test(seen.styleOf(pane).overflow));
  const layersBehind = layerFinder({ ...seen, clippersOf: remembered(scrollersOf) });
  const root = document.documentElement;
  const canvasPainter = hasBackground(seen.styleOf(root)) ? root : document.body;
  const factsOf = remembered((/** @type {Element} */ element) => (
    { alpha: toRgba(seen.styleOf(element).backgroundColor)[3], box: element.getBoundingClientRect() }));
  /** @type {(element: Element) => boolean} */
  const isPlain = remembered((/** @type {Element} */ element) => {
    const [{ opacity, zIndex, display, visibility }, parent] = [seen.styleOf(element), drawnParent(element)];
    const hasUnpaintedGround = (display === "contents" || visibility !== "visible") && factsOf(element).alpha > 0;
    return opacity === "1" && !zIndex.startsWith("-") && !hasUnpaintedGround && (!parent || isPlain(parent));
  });

  /** @param {Element} element */
  function liesOnItsAncestors(element) {
    let boxes = lineBoxes(ownTexts(element));
    const panes = seen.clippersInside(element);
    for (let outer = /** @type {Element | null} */ (element); outer && outer !== canvasPainter; outer = drawnParent(outer)) {
      const { alpha, box } = factsOf(outer);
      if (panes.includes(outer)) boxes = [box];
      const holdsAll = () => boxes.every((one) => one.left >= box.left && one.right <= box.right && one.top >= box.top && one.bottom <= box.bottom);
      if (alpha > 0 && !holdsAll()) return false;
      if (alpha === 1) break;
    }
    return true;
  }

  return (/** @type {Element} */ element) => {
    const style = seen.styleOf(element);
    const layers = element instanceof HTMLElement && style.webkitTextStrokeWidth === "0px" && isPlain(element) && layersBehind(element);
    if (!layers) return false;
    const ground = layers.reduceRight((below, { background }) => paintedOn(below, background), [255, 255, 255]);
    const [ink, paper] = [paintedOn(ground, toRgba(style.webkitTextFillColor)), ground].map((colour) => luminanceOf(colour) + 0.05);
    return Math.max(ink / paper, paper / ink) >= ratio && liesOnItsAncestors(element);
  };
}

/**
 * A `matches` for the rule, good for one run, and the texts that it has found clear or handed to axe.
 * @param {any} axe
 * @param {(node: Element, virtual: any) => boolean} axeMatches the rule's own
 * @param {number} ratio
 */
function contrastFilter(axe, axeMatches, ratio) {
  /** @type {Set<Element>} */
  const lookedAt = new Set();
  /** @type {((element: Element) => boolean) | undefined} */
  let isClear;
  /** @type {(node: Element, virtual: any) => boolean} */
  function matches(node, virtual) {
    if (!Element.prototype.matches.call(node, DRAWS_ITS_OWN_TEXT)) {
      const hasText = virtual.children.some((/** @type {any} */ { actualNode }) => actualNode instanceof Text && /\S/.test(actualNode.data));
      if (!hasText || (!node.checkVisibility() && getComputedStyle(node).display !== "contents")) return false;
      isClear ??= clearTextTest(ratio);
      if (ownTexts(node).length && isClear(node)) {
        lookedAt.add(node);
        return false;
      }
    }
    // axe passes whatever it takes for hidden, which is no judgement.
    if (!axeMatches(node, virtual) || !axe.commons.dom.isVisibleOnScreen(node)) return false;
    lookedAt.add(node);
    return true;
  }
  return { matches, lookedAt };
}
