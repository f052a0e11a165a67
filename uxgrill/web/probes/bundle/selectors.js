// Selectors that find an element again, also after the page has been reloaded.

const MAX_ADDRESS_LENGTH = 300;

/**
 * Makes a function that gives the selector which a bundle stores for an element.
 * Unlike a finding's, it need not survive a rebuild of the app, so any unique id will do.
 * @param {(element: Element) => boolean} isMasked
 * @returns {(element: Element) => string}
 */
function bundleSelectorMaker(isMasked) {
  const selectorOf = selectorMaker(isMasked);
  return (element) => {
    const root = rootOf(element);
    const byId = `#${CSS.escape(element.getAttribute("id") ?? "")}`;
    if (byId === "#" || isMasked(element) || root.querySelectorAll(byId).length > 1) return selectorOf(element);
    return (root instanceof ShadowRoot ? selectorOf(root.host) + BOUNDARY : "") + byId;
  };
}

/** @type {(element: Element) => number} a number that stays with an element while the document lasts */
const serialOf = numberer();

/**
 * Turns the selectors of findings into those that a bundle has for the same elements.
 * @param {Scope & {selectors: string[]}} request
 */
function toBundleSelectors(request) {
  const bundleSelectorOf = bundleSelectorMaker(maskTest(request));
  return request.selectors.map((selector) => elementsAt(selector).map(bundleSelectorOf)[0] ?? selector);
}

/**
 * The selectors of elements that the latest layout, or the latest list of texts, has under these numbers.
 * @param {Scope & {list: "layout" | "texts", numbers: number[]}} request
 */
function selectorsOfListed(request) {
  const bundleSelectorOf = bundleSelectorMaker(maskTest(request));
  const listed = request.list === "layout" ? laidOut : listedTexts;
  return { selectors: request.numbers.map((number) => (listed[number]?.isConnected ? bundleSelectorOf(listed[number]) : "")) };
}

/**
 * The address of an image, shortened, or "[hidden]" if it is masked.
 * @param {HTMLImageElement} image
 * @param {(element: Element) => boolean} isMasked
 */
function sourceOf(image, isMasked) {
  const source = image.currentSrc || image.getAttribute("src") || "";
  return source && isMasked(image) ? "[hidden]" : shortened(source, MAX_ADDRESS_LENGTH);
}

register({ "evidence-bundle-selectors": toBundleSelectors, "evidence-listed-selectors": selectorsOfListed });
