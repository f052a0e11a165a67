// Selectors that find an element again, also after the page has been loaded afresh.

const ADDRESS_SHOWN = 300;

/**
 * Unlike a finding's, such a selector need not outlast a build, so any unique id will do.
 * @param {(element: Element) => boolean} isMasked
 * @returns {(element: Element) => string}
 */
function addresser(isMasked) {
  const selectorOf = selectorMaker(isMasked);
  return (element) => {
    const root = /** @type {Root} */ (element.getRootNode());
    const byId = `#${CSS.escape(element.getAttribute("id") ?? "")}`;
    if (byId === "#" || isMasked(element) || root.querySelectorAll(byId).length > 1) return selectorOf(element);
    return (root instanceof ShadowRoot ? selectorOf(root.host) + BOUNDARY : "") + byId;
  };
}

/** @type {(element: Element) => number} a number that stays with an element while the document lasts */
const serialOf = (() => {
  let next = 0;
  return remembered(() => next++);
})();

/** @param {Scope & {selectors: string[]}} request */
function readdress(request) {
  const addressOf = addresser(maskTest(request));
  return request.selectors.map((selector) => elementsAt(selector).map(addressOf)[0] ?? selector);
}

/** @param {Scope & {list: "layout" | "texts", numbers: number[]}} request */
function addressListed(request) {
  const addressOf = addresser(maskTest(request));
  const listed = request.list === "layout" ? laidOut : listedTexts;
  return { selectors: request.numbers.map((number) => (listed[number]?.isConnected ? addressOf(listed[number]) : "")) };
}

/**
 * @param {HTMLImageElement} image
 * @param {(element: Element) => boolean} isMasked
 */
function sourceOf(image, isMasked) {
  const source = image.currentSrc || image.getAttribute("src") || "";
  return source && isMasked(image) ? "[hidden]" : shortened(source, ADDRESS_SHOWN);
}

register({ "evidence-readdress": readdress, "evidence-addresses": addressListed });
