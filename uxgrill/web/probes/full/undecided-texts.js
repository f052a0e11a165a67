// Finds the texts that axe could not decide, and lists them for text-pixels.js.

/** Why low contrast in a text may be no fault, or "" if there is no such reason. */
function exemptionOf(/** @type {Element} */ element) {
  if (element.closest(SELECTORS.logo)) return "it may be part of a logo, which WCAG exempts";
  const box = element.getBoundingClientRect();
  const isOnVideo = [...document.querySelectorAll("video")].some((video) => overlap(video.getBoundingClientRect(), box));
  return isOnVideo ? "it lies on a video, of which one frame was seen" : "";
}

/**
 * Describes the texts with these selectors, and numbers them for the `text-pixels` probes. One in a frame gives null.
 * @param {Scope & {selectors: string[]}} request
 */
function listUndecidedTexts({ selectors, ...scope }) {
  if (!selectors.length) return [];
  const visibility = visibilityTests();
  const [isMasked, showsText, layersBehind] = [maskTest(scope), showsTextTest(visibility), layerFinder(visibility)];
  const elements = selectors.map((selector) => elementAt(selector));
  listTexts(elements.map((element) => element ?? document.documentElement));
  return elements.map((element) => element && {
    paint: showsText(element) ? { ...textFacts(element, isMasked), layers: layersBehind(element) } : null,
    is_symbol: isSymbol(element),
    excuse: exemptionOf(element),
  });
}

register({ "undecided-texts": listUndecidedTexts });
