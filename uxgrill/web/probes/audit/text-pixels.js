// Brings texts into view for screenshots: one as they are drawn, one without their fill, and for some a third with a solid
// block of their colour in their place. Their contrast is read from the differences.

const MAX_CHARACTERS = 60;
const UNFILLED = "* { -webkit-text-fill-color: transparent !important; text-decoration-color: transparent !important }";

/** @type {ReturnType<typeof textReader> | null} the reading in progress, from `text-pixels-open` to `text-pixels-close` */
let activeTextReader = null;

/**
 * The boxes of an element's letters and digits, or of its symbols if it has none. Of many, an even sample.
 * @param {Element} element
 */
function characterBoxes(element) {
  if (element.matches(FIELDS_WITH_TEXT)) return textLines(element).map(({ left, top, right, bottom }) => new DOMRect(left, top, right - left, bottom - top));
  /** @param {RegExp} pattern */
  const find = (pattern) => ownTexts(element).flatMap((node) => [...node.data.matchAll(pattern)].map((match) => ({ node, match })));
  const letters = find(/[\p{L}\p{N}]/gu);
  const characters = letters.length ? letters : find(/\S/gu);
  const stride = Math.ceil(characters.length / MAX_CHARACTERS);
  return characters.filter((_, i) => i % stride === 0)
    .map(({ node, match }) => rangeOf(node, match.index, match.index + match[0].length).getBoundingClientRect());
}

/**
 * Pauses the page's motion, and returns the methods that step through texts one screen at a time.
 * @param {Array<Element | null>} texts which the methods know by their numbers; null for one that cannot be reached
 */
function textReader(texts) {
  const undo = [saveScroll(), pauseMotion()];
  const { styleOf, clippersInside } = visibilityTests();
  /** @type {Array<() => void>} */
  const refills = [];

  function refill() {
    refills.splice(0).forEach((step) => step());
    finishAnimations();
  }

  /**
   * The characters that are whole on screen, and not under a sticky bar or the like.
   * @param {Element} element
   */
  function charactersOnScreen(element) {
    const holder = boxHolder(element, styleOf);
    const view = /** @type {VisualViewport} */ (visualViewport);
    const screen = new DOMRect(view.offsetLeft, view.offsetTop, view.width, view.height);
    const windows = [screen, ...clippersInside(holder).map((clipper) => clipper.getBoundingClientRect())];
    if (!textLines(element).some((line) => windows.every((edges) => overlap(edges, line)))) return { boxes: [], isWhole: false };
    const all = characterBoxes(element).filter((box) => box.width && box.height);
    const inView = all.filter((box) => {
      const [x, y] = centreOf(box);
      const fits = box.top >= screen.top - 2 && box.bottom <= screen.bottom + 2;
      return fits && windows.every((edges) => x > edges.left && x < edges.right && y > edges.top && y < edges.bottom);
    });
    /** @param {DOMRect} box */
    const isCovered = (box) => (layersOver(holder, centreOf(box)) ?? []).some((layer) => hasBackground(styleOf(layer)));
    const ends = inView.filter((_, i) => i === 0 || i === inView.length - 1);
    const open = ends.some(isCovered) ? inView.filter((box) => !isCovered(box)) : inView;
    return {
      boxes: open.map(({ left, top, right, bottom }) =>
        [left - screen.left, top - screen.top, right - screen.left, bottom - screen.top].map((edge) => edge / screen.width)),
      isWhole: open.length === all.length,
    };
  }

  return {
    /**
     * The first of the waiting texts, and all others that are whole on the same screen. Boxes are in screen widths.
     * @param {{waiting: number[], may_scroll: boolean}} request without `may_scroll`, it answers for all
     */
    async next({ waiting, may_scroll }) {
      refill();
      const first = texts[waiting[0]];
      if (may_scroll && first && !charactersOnScreen(first).isWhole) {
        const holder = boxHolder(first, styleOf);
        // High on the screen, so that many of the texts below it fit too, but clear of a sticky header.
        holder.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
        const place = holder.getBoundingClientRect().top;
        scrollBy({ top: place - innerHeight / 5, behavior: "instant" });
        await awaitRepaint();
        const images = [...document.images].filter((image) => !image.complete && samplePoints(image).length);
        await Promise.race([Promise.allSettled(images.map((image) => image.decode())), pause(1000)]);
      }
      return waiting.flatMap((number) => {
        const text = texts[number];
        if (!text) return { number, boxes: [], opacity: 1 };
        const { boxes, isWhole } = charactersOnScreen(text);
        return isWhole || text === first || !may_scroll ? { number, boxes, opacity: effectiveOpacity(text) } : [];
      });
    },

    /** Makes all text transparent, until the next screen. */
    unfill() {
      const cutOut = allElements().filter((element) => styleOf(element).backgroundClip === "text");
      // Such text is painted by its background. An animation takes that away and leaves the DOM alone.
      const bare = { backgroundImage: "none", backgroundColor: "transparent" };
      const animations = cutOut.map((element) => element.animate([bare, bare], { duration: Infinity }));
      refills.push(addStyles(UNFILLED), () => animations.forEach((animation) => animation.cancel()));
      finishAnimations();
    },

    /**
     * Paints a block of each text's own colour in its place. A thin letter never shows what a filter makes of that colour.
     * @param {Array<[number, Rgba]>} fills each text's number and colour
     */
    paintBlocks(fills) {
      const rules = [...groupBy(fills, ([, fill]) => fill.join())].map(([fill, alike], i) => {
        const nodes = alike.flatMap(([number]) => texts[number] ?? []).flatMap(ownTexts);
        const ranges = nodes.map((node) => new StaticRange({ startContainer: node, startOffset: 0, endContainer: node, endOffset: node.length }));
        CSS.highlights.set(`uxgrill-${i}`, new Highlight(...ranges));
        refills.push(() => CSS.highlights.delete(`uxgrill-${i}`));
        return `::highlight(uxgrill-${i}) { background-color: rgba(${fill}); color: transparent }`;
      });
      refills.push(addStyles(rules.join("\n")));
    },

    end() {
      refill();
      undo.forEach((step) => step());
      activeTextReader = null;
    },
  };
}

const runningReader = () => requireState(activeTextReader, "its text was being looked at");

register({
  "text-pixels-open": ({ selectors }) => void (activeTextReader = textReader(selectors?.map((/** @type {string} */ one) => elementAt(one)) ?? listedTexts)),
  "text-pixels-next": (request) => runningReader().next(request),
  "text-pixels-blocks": ({ fills }) => "highlights" in CSS && (runningReader().paintBlocks(fills), true),
  "text-pixels-unfill": () => runningReader().unfill(),
  "text-pixels-close": () => activeTextReader?.end(),
});
