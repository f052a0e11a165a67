// What the probes of the full profile share for listing a page's parts.

const NO_PROSE = "script,style,noscript,template,textarea,select,svg,math,[contenteditable]:not([contenteditable=false])";

/** @type {{key: string, page: PageReader} | null} the reader that `pageReader` shares */
let latestPageReader = null;

/**
 * Returns a reader of the page. Probes that are asked in a row with the same `cache_key` share one, with its caches.
 * @param {Scope & {cache_key?: string}} scope
 * @returns {PageReader}
 */
function pageReader(scope) {
  if (!scope.cache_key) return newPageReader(scope);
  if (latestPageReader?.key !== scope.cache_key) latestPageReader = { key: scope.cache_key, page: newPageReader(scope) };
  return latestPageReader.page;
}

/** Gathers the page's elements with the tests and describers that most probes need. It is good for one look at the page only. */
function newPageReader(/** @type {Scope} */ scope) {
  const [all, visibility, isMasked, isInScope] = [allElements(), visibilityTests(), maskTest(scope), scopeTest(scope)];
  return {
    ...visibility,
    all,
    isMasked,
    isInScope,
    blocks: /** @type {Map<Element, TextPiece[]> | null} */ (null),
    describe: describer(isMasked, true),
    nameOf: accessibleNamer(all, isMasked),
    /** The text that describes an element besides its name. */
    descriptionOf(/** @type {Element} */ element) {
      const parts = referencedBy(element, "aria-describedby").map((part) => leadingText(part, isMasked, "inner"));
      const own = isMasked(element) ? [] : ["aria-description", "title"].map((name) => element.getAttribute(name));
      return collapseSpaces([...parts, ...own].join(" "));
    },
    /** @param {string} selector */
    shown: (selector) => all.filter((element) => element.matches(selector) && isInScope(element) && visibility.isVisible(element)),
  };
}

/** @typedef {ReturnType<typeof newPageReader>} PageReader */

/** The language that an element or its nearest ancestor declares, in lower case. */
function declaredLanguage(/** @type {Element} */ element) {
  const holder = drawnClosest(element, (outer) => outer.hasAttribute("lang") || outer.hasAttribute("xml:lang"));
  return (holder?.getAttribute("lang") ?? holder?.getAttribute("xml:lang") ?? "").trim().toLowerCase();
}

/** @typedef {{node: Text | null, holder: Element, text: string}} TextPiece a line break has no node */

/**
 * The visible blocks of text, each with the pieces of its own lines in order. Code is left out.
 * @param {PageReader} page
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
