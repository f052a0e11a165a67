// Finds the texts that axe could not decide, and lists them for text-pixels.js.

/** @param {Element} element */
function excuseOf(element) {
  if (element.closest(SELECTORS.logo)) return "it may be part of a logo, which WCAG exempts";
  const box = element.getBoundingClientRect();
  const isOnVideo = [...document.querySelectorAll("video")].some((video) => overlap(video.getBoundingClientRect(), box));
  return isOnVideo ? "it lies on a video, of which one frame was seen" : "";
}

/** @param {Scope & {selectors: string[]}} request */
function listDoubtfulTexts({ selectors, ...scope }) {
  if (!selectors.length) return [];
  const seen = sight();
  const [isMasked, showsText, layersBehind] = [maskTest(scope), showsTextTest(seen), layerFinder(seen)];
  const elements = selectors.map((selector) => elementAt(selector));
  listTexts(elements.map((element) => element ?? document.documentElement));
  return elements.map((element) => element && {
    paint: showsText(element) ? { ...textFacts(element, isMasked), layers: layersBehind(element) } : null,
    is_symbol: isSymbol(element),
    excuse: excuseOf(element),
  });
}

register({ "doubtful-texts": listDoubtfulTexts });
