// How much of each text its ancestors' overflow cuts off.

const WIDE_SPACING =
  "* { line-height: 1.5 !important; letter-spacing: 0.12em !important; word-spacing: 0.16em !important }" +
  "p { margin-bottom: 2em !important }";
const MAX_WORDS = 2000;

/** @typedef {{clipper: Element, across: number, down: number}} Cut */

/**
 * The box of each word. Whole lines will not do, because the spaces at a line's end hang over its edge.
 * @param {Text[]} texts
 */
function wordBoxes(texts) {
  return texts.flatMap((text) => [...text.data.matchAll(/\S+/g)].slice(0, MAX_WORDS)
    .flatMap((word) => [...rangeOf(text, word.index, word.index + word[0].length).getClientRects()]));
}

/** Makes the functions that measure how much of a text is cut off. They are good for one look at the page only. */
function clippingTests(/** @type {Scope} */ scope) {
  const visibility = visibilityTests();
  const { styleOf, clippersInside } = visibility;
  const root = document.documentElement;
  const viewportOwner = styleOf(root).overflow === "visible" ? (document.body ?? root) : root;
  // A page locks its scrolling for as long as a dialog is open.
  const viewportClips = /hidden|clip/.test(styleOf(viewportOwner).overflow) && !showsModalDialog();

  /** @param {Element} holder */
  function clippersAround(holder) {
    const isPinned = viewportClips && drawnClosest(holder, (outer) => styleOf(outer).position === "fixed");
    return [...clippersInside(holder), ...(viewportClips && !isPinned ? [viewportOwner] : [])];
  }

  /** @type {(clipper: Element) => Edges} */
  const windowOf = memoize((/** @type {Element} */ clipper) => {
    if (clipper === viewportOwner) {
      const scrolls = !/hidden|clip/.test(styleOf(clipper).overflowY);
      return { left: 0, right: root.clientWidth, top: scrolls ? -Infinity : 0, bottom: scrolls ? Infinity : innerHeight };
    }
    const { left, top, right, bottom } = clipper.getBoundingClientRect();
    const { borderLeftWidth, borderTopWidth, borderRightWidth, borderBottomWidth } = styleOf(clipper);
    return {
      left: left + parseFloat(borderLeftWidth),
      top: top + parseFloat(borderTopWidth),
      right: right - parseFloat(borderRightWidth),
      bottom: bottom - parseFloat(borderBottomWidth),
    };
  });

  /**
   * How far each clipper cuts into these boxes, across and down.
   * Past an ancestor that scrolls on an axis, a text counts as lying wherever it can be scrolled to.
   * @param {DOMRect[]} boxes
   * @param {Element[]} clippers
   * @returns {Cut[]}
   */
  function cutsOf(boxes, clippers) {
    const cuts = clippers.map((clipper) => ({ clipper, across: 0, down: 0 }));
    for (const box of boxes) {
      for (const [axis, overflow, from, to] of /** @type {const} */ ([
        ["across", "overflowX", "left", "right"],
        ["down", "overflowY", "top", "bottom"],
      ])) {
        let [start, end] = [box[from], box[to]];
        for (const cut of cuts) {
          const mode = styleOf(cut.clipper)[overflow];
          if (mode === "auto" || mode === "scroll") break;
          if (mode === "visible") continue;
          const edges = windowOf(cut.clipper);
          cut[axis] = Math.max(cut[axis], Math.min(Math.max(edges[from] - start, end - edges[to]), end - start));
          [start, end] = [Math.max(start, edges[from]), Math.min(end, edges[to])];
        }
      }
    }
    return cuts.filter((cut) => cut.across > 0 || cut.down > 0);
  }

  const isInScope = scopeTest(scope);
  const showsText = showsTextTest(visibility);
  return {
    styleOf,
    showsText,
    /** @param {Element} element */
    hasClipper: (element) => ownTexts(element).length > 0 && clippersAround(boxHolder(element, styleOf))
      // A block of code grows in height, and scrolls sideways.
      .some((one) => /hidden|clip/.test(styleOf(one)[one.matches("pre") ? "overflowX" : "overflow"])),
    /** @param {Element} element */
    isEligible: (element) => isInScope(element) && /[\p{L}\p{N}]/u.test(ownTexts(element).map((text) => text.data).join(""))
      && !drawnWithin(element, "[aria-hidden=true i]"),
    /** @param {Element} element */
    cuts(element) {
      const texts = ownTexts(element);
      if (!texts.length) return [];
      const clippers = clippersAround(boxHolder(element, styleOf));
      return clippers.length && cutsOf(lineBoxes(texts), clippers).length ? cutsOf(wordBoxes(texts), clippers) : [];
    },
  };
}

/**
 * Whether a text seems cut on purpose: by a carousel, a line clamp, a fade, or beside a "show more" control.
 * @param {Element} element
 * @param {Element} clipper
 */
function looksCutByDesign(element, clipper) {
  const style = getComputedStyle(clipper);
  const names = [clipper, drawnParent(clipper)].map((one) => `${one?.getAttribute("class")} ${one?.getAttribute("aria-roledescription")}`);
  const track = drawnClosest(element, (outer) => outer === clipper || new DOMMatrix(getComputedStyle(outer).transform).e < 0);
  const controls = [clipper.nextElementSibling, clipper.lastElementChild].filter((one) => one?.matches(CONTROLS));
  return PATTERNS.carousel_class.test(names.join(" ")) || track !== clipper || style.webkitLineClamp !== "none" || style.maskImage !== "none"
    || controls.some((control) => control?.matches("[aria-expanded=false]") || PATTERNS.show_more_text.test(control?.textContent ?? ""));
}

/**
 * Lists each cut of these texts, with the facts that the core judges it by.
 * @param {Scope} scope
 * @param {Element[]} elements
 * @param {Map<Element, {across: number, down: number}>} [lossBefore] what each had lost before it was restyled
 */
function describeCuts(scope, elements, lossBefore) {
  const tests = clippingTests(scope);
  const isMasked = maskTest(scope);
  return elements.flatMap((element) => tests.cuts(element).filter(() => tests.isEligible(element)).map(({ clipper, across, down }) => {
    const [own, outer] = [tests.styleOf(element), tests.styleOf(clipper)];
    const { text, size } = textFacts(element, isMasked);
    const padding = parseFloat(outer.paddingTop) + parseFloat(outer.paddingBottom);
    return {
      clipper,
      text,
      size,
      line_height: parseFloat(own.lineHeight) || lineBoxes(ownTexts(element))[0].height,
      clipper_height: clipper.clientHeight - padding,
      loss: { across, down },
      shows: tests.showsText(element),
      ellipsis: outer.textOverflow !== "clip" && [own, outer].some((style) => /^(nowrap|pre)$/.test(style.whiteSpace)),
      never_wraps: /^(nowrap|pre)$/.test(own.whiteSpace),
      is_elsewhere: element.closest("[title],a[href]") !== null,
      by_design: looksCutByDesign(element, clipper),
      before: lossBefore?.get(element),
    };
  }));
}

/** Lists the visible texts that are cut off as the page is now. */
function readClippings(/** @type {Scope} */ scope) {
  const { cuts, showsText } = clippingTests(scope);
  return withClippersDescribed(scope, describeCuts(scope, allElements().filter((element) => cuts(element).length && showsText(element))));
}

/**
 * Replaces each cut's clipping element with its description.
 * @param {Scope} scope
 * @param {Array<{clipper: Element}>} cuts
 */
function withClippersDescribed(scope, cuts) {
  const describe = describer(maskTest(scope), true);
  return cuts.map((cut) => ({ ...cut, clipper: describe(cut.clipper) }));
}

/**
 * Doubles all font sizes, as a browser that zooms only the text does. Lengths in em grow with it, and those in px do not.
 * @returns {() => void} undoes it
 */
function doubleText() {
  const elements = /** @type {HTMLElement[]} */ (allElements().filter((element) => element instanceof HTMLElement && element.checkVisibility()));
  const sizes = elements.map((element) => ["font-size", "line-height"].map((name) => [name, getComputedStyle(element).getPropertyValue(name)]));
  const styles = elements.map((element) => (element.hasAttribute("style") ? element.style.cssText : null));
  const allowTransitions = addStyles("* { transition: none !important }");
  elements.forEach((element, i) => {
    for (const [name, size] of sizes[i]) if (size.endsWith("px")) element.style.setProperty(name, `${2 * parseFloat(size)}px`, "important");
  });
  return () => {
    elements.forEach((element, i) => {
      element.style.cssText = styles[i] ?? "";
      // Chromium writes the attribute only once it is read, and would bring it back.
      if (styles[i] === null && element.getAttribute("style") !== null) element.removeAttribute("style");
    });
    document.documentElement.getBoundingClientRect();
    allowTransitions();
  };
}

/**
 * Lists the text that is cut off while `restyle` applies. All happens in one task, so that the page never draws the change.
 * @param {Scope} scope
 * @param {() => () => void} restyle
 */
function readRestyledClippings(scope, restyle) {
  const { cuts, showsText, hasClipper } = clippingTests(scope);
  const texts = allElements().filter((element) => hasClipper(element) && showsText(element));
  if (!texts.length) return [];
  /** @param {Cut[]} all */
  const worstOf = (all) => ({ across: Math.max(0, ...all.map((cut) => cut.across)), down: Math.max(0, ...all.map((cut) => cut.down)) });
  const lossBefore = new Map(texts.map((element) => [element, worstOf(cuts(element))]));
  const roots = allRoots();
  const scrollBack = saveScroll();
  const undoRestyle = restyle();
  let found;
  try {
    finishAnimations(roots);
    found = describeCuts(scope, texts, lossBefore);
  } finally {
    undoRestyle();
    scrollBack();
    finishAnimations(roots);
  }
  return withClippersDescribed(scope, found);
}

register({
  clippings: readClippings,
  "spaced-clippings": (scope) => readRestyledClippings(scope, () => addStyles(WIDE_SPACING)),
  "doubled-clippings": (scope) => readRestyledClippings(scope, doubleText),
});
