// How much of each text its ancestors' overflow cuts off.

const WIDE_SPACING =
  "* { line-height: 1.5 !important; letter-spacing: 0.12em !important; word-spacing: 0.16em !important }" +
  "p { margin-bottom: 2em !important }";
const MOST_WORDS = 2000;
const SLIDES = /carousel|slider|slideshow|swiper|slick|splide|marquee|ticker/i;
const OFFERS_MORE = /\b(more|expand|continue reading|show all)\b/i;

/** @typedef {{clipper: Element, across: number, down: number}} Cut */

/**
 * Word by word, because the spaces at a line's end hang over its edge.
 * @param {Text[]} texts
 */
function wordBoxes(texts) {
  const range = new Range();
  return texts.flatMap((text) => [...text.data.matchAll(/\S+/g)].slice(0, MOST_WORDS).flatMap((word) => {
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    return [...range.getClientRects()];
  }));
}

/** @param {Scope} scope */
function clippingSurvey(scope) {
  const seen = sight();
  const { styleOf, clippersInside } = seen;
  const root = document.documentElement;
  const viewportOwner = styleOf(root).overflow === "visible" ? (document.body ?? root) : root;
  // A page locks its scrolling for as long as a dialog is open.
  const viewportClips = /hidden|clip/.test(styleOf(viewportOwner).overflow) && !readState().modal_dialog;

  /** @param {Element} holder */
  function clippersAround(holder) {
    const isPinned = viewportClips && drawnClosest(holder, (outer) => styleOf(outer).position === "fixed");
    return [...clippersInside(holder), ...(viewportClips && !isPinned ? [viewportOwner] : [])];
  }

  /** @type {(clipper: Element) => Edges} */
  const windowOf = remembered((/** @type {Element} */ clipper) => {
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
  const showsText = showsTextTest(seen);
  return {
    styleOf,
    showsText,
    /** @param {Element} element */
    isEligible: (element) => isInScope(element) && /[\p{L}\p{N}]/u.test(ownTexts(element).map((text) => text.data).join(""))
      && !drawnClosest(element, (outer) => outer.matches("[aria-hidden=true i]")),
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
 * @param {Element} element
 * @param {Element} clipper
 */
function looksCutByDesign(element, clipper) {
  const style = getComputedStyle(clipper);
  const names = [clipper, drawnParent(clipper)].map((one) => `${one?.getAttribute("class")} ${one?.getAttribute("aria-roledescription")}`);
  const track = drawnClosest(element, (outer) => outer === clipper || new DOMMatrix(getComputedStyle(outer).transform).e < 0);
  const controls = [clipper.nextElementSibling, clipper.lastElementChild].filter((one) => one?.matches(CONTROLS));
  return SLIDES.test(names.join(" ")) || track !== clipper || style.webkitLineClamp !== "none" || style.maskImage !== "none"
    || controls.some((control) => control?.matches("[aria-expanded=false]") || OFFERS_MORE.test(control?.textContent ?? ""));
}

/**
 * @param {Scope} scope
 * @param {Element[]} elements
 * @param {(element: Element, cut: Cut) => object} more
 */
function describeCuts(scope, elements, more) {
  const survey = clippingSurvey(scope);
  const isMasked = maskTest(scope);
  const describe = describer(isMasked);
  return elements.flatMap((element) => survey.cuts(element).filter(() => survey.isEligible(element)).map((cut) => {
    const { clipper, across, down } = cut;
    const [own, outer] = [survey.styleOf(element), survey.styleOf(clipper)];
    const { text, size } = textFacts(element, isMasked);
    const padding = parseFloat(outer.paddingTop) + parseFloat(outer.paddingBottom);
    return {
      clipper: describe(clipper),
      text,
      size,
      line_height: parseFloat(own.lineHeight) || lineBoxes(ownTexts(element))[0].height,
      clipper_height: clipper.clientHeight - padding,
      loss: { across, down },
      shows: survey.showsText(element),
      ellipsis: outer.textOverflow !== "clip" && [own, outer].some((style) => /^(nowrap|pre)$/.test(style.whiteSpace)),
      is_elsewhere: element.closest("[title],a[href]") !== null,
      by_design: looksCutByDesign(element, clipper),
      ...more(element, cut),
    };
  }));
}

/** @param {Scope} scope */
function readClippings(scope) {
  const { cuts, showsText } = clippingSurvey(scope);
  return describeCuts(scope, allElements().filter((element) => cuts(element).length && showsText(element)), () => ({}));
}

/**
 * All in one task, so that the page never draws the wide spacing and none of its scripts sees it.
 * @param {Scope} scope
 */
function readSpacedClippings(scope) {
  const { cuts, showsText } = clippingSurvey(scope);
  const texts = allElements().filter(showsText);
  const before = new Map(texts.map((element) => [element, cuts(element)]));
  const roots = rootsOf(allElements());
  const undo = [impose(WIDE_SPACING), () => finishAnimations(roots)];
  try {
    finishAnimations(roots);
    return describeCuts(scope, texts, (element) => {
      const earlier = before.get(element) ?? [];
      return { before: { across: Math.max(0, ...earlier.map((cut) => cut.across)), down: Math.max(0, ...earlier.map((cut) => cut.down)) } };
    });
  } finally {
    undo.forEach((step) => step());
  }
}

register({ clippings: readClippings, "spaced-clippings": readSpacedClippings });
