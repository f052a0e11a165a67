// Finds the texts that axe could not decide, and lists them for text-pixels.js.

/** @param {string} selector with a boundary at each shadow root; one that enters a frame finds nothing */
function elementAt(selector) {
  /** @type {Root | null} */
  let root = document;
  /** @type {Element | null} */
  let element = null;
  for (const part of selector.split(BOUNDARY)) {
    element = root?.querySelector(part) ?? null;
    root = element?.shadowRoot ?? null;
  }
  return element;
}

/**
 * One letter is a symbol where it looks like a cross, or where its control goes by another name.
 * @param {Element} element
 */
function isSymbol(element) {
  const text = ownTexts(element).map((node) => node.data).join("").trim();
  const isLoneLetter = /^\p{L}$/u.test(text) && (/x/i.test(text) || element.closest(CONTROLS)?.hasAttribute("aria-label"));
  const isLigature = /icon|material symbols/i.test(getComputedStyle(element).fontFamily);
  return text !== "" && Boolean(isLoneLetter || isLigature || !/[\p{L}\p{N}]/u.test(text));
}

/** @param {Element} element */
function excuseOf(element) {
  if (element.closest("[class*=logo i],[id*=logo i],[class*=-brand i],[id=branding i]")) return "it may be part of a logo, which WCAG exempts";
  const box = element.getBoundingClientRect();
  const isOnVideo = [...document.querySelectorAll("video")].some((video) => overlap(video.getBoundingClientRect(), box));
  return isOnVideo ? "it lies on a video, of which one frame was seen" : "";
}

/** @param {Scope & {selectors: string[]}} request */
function listDoubtfulTexts({ selectors, ...scope }) {
  if (!selectors.length) return [];
  const seen = sight();
  const [isMasked, showsText, layersBehind] = [maskTest(scope), showsTextTest(seen), layerFinder(seen)];
  const elements = selectors.map(elementAt);
  listedTexts = elements.map((element) => element ?? document.documentElement);
  return elements.map((element) => element && {
    paint: showsText(element) ? { ...textFacts(element, isMasked), layers: layersBehind(element) } : null,
    is_symbol: isSymbol(element),
    excuse: excuseOf(element),
  });
}

register({ "doubtful-texts": listDoubtfulTexts });
