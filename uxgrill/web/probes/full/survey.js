// What the probes share that list a page's parts for the full profile.

const NO_PROSE = "script,style,noscript,template,textarea,select,svg,math,[contenteditable]:not([contenteditable=false])";

/** @type {{look: string, page: Surveyor} | null} */
let latestSurveyor = null;

/**
 * Probes that are asked in a row with the same `look` share what they have worked out.
 * @param {Scope & {look?: string}} scope
 * @returns {Surveyor}
 */
function surveyor(scope) {
  if (!scope.look) return newSurveyor(scope);
  if (latestSurveyor?.look !== scope.look) latestSurveyor = { look: scope.look, page: newSurveyor(scope) };
  return latestSurveyor.page;
}

/** @param {Scope} scope */
function newSurveyor(scope) {
  const [all, seen, isMasked, isInScope] = [allElements(), sight(), maskTest(scope), scopeTest(scope)];
  return {
    ...seen,
    all,
    isMasked,
    isInScope,
    blocks: /** @type {Map<Element, TextPiece[]> | null} */ (null),
    describe: describer(isMasked, true),
    nameOf: accessibleNamer(all, isMasked),
    /** @param {string} selector */
    shown: (selector) => all.filter((element) => element.matches(selector) && isInScope(element) && seen.isVisible(element)),
  };
}

/** @typedef {ReturnType<typeof newSurveyor>} Surveyor */

/** @param {Element} element */
function declaredLanguage(element) {
  const holder = drawnClosest(element, (outer) => outer.hasAttribute("lang") || outer.hasAttribute("xml:lang"));
  return (holder?.getAttribute("lang") ?? holder?.getAttribute("xml:lang") ?? "").trim().toLowerCase();
}

/**
 * The text that describes an element besides its name.
 * @param {Element} element
 * @param {Surveyor} page
 */
function descriptionOf(element, page) {
  const parts = referencedBy(element, "aria-describedby").map((part) => leadingText(part, page.isMasked, "inner"));
  const own = page.isMasked(element) ? [] : ["aria-description", "title"].map((name) => element.getAttribute(name));
  return squeezed([...parts, ...own].join(" "));
}

/** @typedef {{node: Text | null, holder: Element, text: string}} TextPiece a line break has no node */

/**
 * The visible blocks of text, each with the pieces of its own lines in order. Code is left out.
 * @param {Surveyor} page
 * @returns {Map<Element, TextPiece[]>}
 */
function textBlocks(page) {
  if (page.blocks) return page.blocks;
  const { styleOf, isInScope, isVisible } = page;
  /** @type {Map<Element, TextPiece[]>} */
  const blocks = new Map();
  /**
   * @param {Element} element
   * @param {TextPiece[]} pieces those of the block around it
   */
  function visit(element, pieces) {
    const style = styleOf(element);
    if (style.display === "none" || element.matches(NO_PROSE) || isCutToNothing(style)) return;
    const isInline = /^(inline|contents|ruby)$/.test(style.display);
    if (!isInline || element.localName === "br") pieces.push({ node: null, holder: element, text: "\n" });
    if (element.matches(SELECTORS.code)) return void (isInline && pieces.push({ node: null, holder: element, text: "\ufffc" }));
    if (!isInline) blocks.set(element, (pieces = []));
    const keepsBreaks = /^(pre|break-spaces)/.test(style.whiteSpace);
    for (const child of drawnChildren(element)) {
      if (child instanceof Element) visit(child, pieces);
      else if (child instanceof Text && style.visibility === "visible") {
        pieces.push({ node: child, holder: element, text: keepsBreaks ? child.data : child.data.replace(/\s+/g, " ") });
      }
    }
  }
  visit(document.documentElement, []);
  for (const [block, pieces] of blocks) {
    if (!pieces.some((piece) => piece.node && /\S/.test(piece.text)) || !isInScope(block) || !isVisible(block)) blocks.delete(block);
  }
  return (page.blocks = blocks);
}

/** @param {TextPiece[]} pieces */
function textOfPieces(pieces) {
  return pieces.map((piece) => piece.text).join("");
}
