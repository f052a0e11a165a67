// Brings texts into view for two screenshots, one as they are drawn and one without their fill.
// The core reads a text's contrast from the difference.

const MAX_CHARACTERS = 60;
const UNFILLED = "* { -webkit-text-fill-color: transparent !important; text-decoration-color: transparent !important }";

/** @type {ReturnType<typeof textReader> | null} the reading in progress, from `text-pixels-open` to `text-pixels-close` */
let activeTextReader = null;

/**
 * The boxes of an element's letters and digits, or of its symbols if it has none. Of many, an even sample.
 * @param {Element} element
 */
function characterBoxes(element) {
  /** @param {RegExp} pattern */
  const find = (pattern) => ownTexts(element).flatMap((node) => [...node.data.matchAll(pattern)].map((match) => ({ node, match })));
  const letters = find(/[\p{L}\p{N}]/gu);
  const characters = letters.length ? letters : find(/\S/gu);
  const stride = Math.ceil(characters.length / MAX_CHARACTERS);
  return characters.filter((_, i) => i % stride === 0)
    .map(({ node, match }) => rangeOf(node, match.index, match.index + match[0].length).getBoundingClientRect());
}

/**
 * Pauses the page's motion, and returns the methods that step through these texts one screen at a time.
 * @param {number[]} numbers of `listedTexts`
 */
function textReader(numbers) {
  const undo = [saveScroll(), pauseMotion()];
  const { styleOf, clippersInside } = visibilityTests();
  let waiting = numbers;
  let refill = () => {};

  /**
   * The characters that are whole on screen, and not under a sticky bar or the like.
   * @param {Element} element
   */
  function charactersOnScreen(element) {
    const holder = boxHolder(element, styleOf);
    const view = /** @type {VisualViewport} */ (visualViewport);
    const screen = new DOMRect(view.offsetLeft, view.offsetTop, view.width, view.height);
    const windows = [screen, ...clippersInside(holder).map((clipper) => clipper.getBoundingClientRect())];
    const lines = lineBoxes(ownTexts(element));
    if (!lines.some((line) => windows.every((edges) => overlap(edges, line)))) return { boxes: [], isWhole: false };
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
    /** The first waiting text, and all others that are whole on the same screen. Boxes are in screen widths. */
    async next(/** @type {boolean} */ mayScroll) {
      refill();
      const [first] = waiting;
      if (mayScroll && !charactersOnScreen(listedTexts[first]).isWhole) {
        const holder = boxHolder(listedTexts[first], styleOf);
        // High on the screen, so that many of the texts below it fit too, but clear of a sticky header.
        holder.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
        const place = holder.getBoundingClientRect().top;
        scrollBy({ top: place - innerHeight / 5, behavior: "instant" });
        await awaitRepaint();
        const images = [...document.images].filter((image) => !image.complete && samplePoints(image).length);
        await Promise.race([Promise.allSettled(images.map((image) => image.decode())), pause(1000)]);
      }
      const shown = waiting
        .map((number) => ({ number, ...charactersOnScreen(listedTexts[number]) }))
        .filter(({ number, isWhole }) => isWhole || number === first);
      const done = new Set(shown.map(({ number }) => number));
      waiting = waiting.filter((number) => !done.has(number));
      return shown.map(({ number, boxes }) => ({ number, boxes, opacity: effectiveOpacity(listedTexts[number]) }));
    },

    /** Makes all text transparent, until the next screen. */
    unfill() {
      const remove = addStyles(UNFILLED);
      const cutOut = allElements().filter((element) => styleOf(element).backgroundClip === "text");
      // Such text is painted by its background. An animation takes that away and leaves the DOM alone.
      const bare = { backgroundImage: "none", backgroundColor: "transparent" };
      const animations = cutOut.map((element) => element.animate([bare, bare], { duration: Infinity }));
      finishAnimations();
      refill = () => {
        remove();
        animations.forEach((animation) => animation.cancel());
        finishAnimations();
        refill = () => {};
      };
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
  "text-pixels-open": ({ numbers }) => void (activeTextReader = textReader(numbers)),
  "text-pixels-next": ({ may_scroll }) => runningReader().next(may_scroll),
  "text-pixels-unfill": () => runningReader().unfill(),
  "text-pixels-close": () => activeTextReader?.end(),
});
