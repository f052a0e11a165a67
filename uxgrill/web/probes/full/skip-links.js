// Skip links: the blocks that come before a page's content, and whether a link leads past them.

const REPEATED_BLOCKS = "header,nav,aside,[role=banner],[role=navigation],[role=complementary]";
const CONTENT_MARKS = `${MAIN},${HEADINGS},:is(section,form,[role=region]):is([aria-label],[aria-labelledby])`;

// The page's address when `focus-skip-link` last ran.
let addressBeforeSkipLink = "";

/** Every visible text and picture as drawn, in order, with the part of the page that it belongs to. */
function pageOutline() {
  const visibility = visibilityTests();
  const showsText = showsTextTest(visibility);
  const main = selectEverywhere(MAIN).find(isRendered);
  /** @type {Array<{element: Element, block: Element | null, isContent: boolean, isOutside: boolean, length: number}>} */
  const pieces = [];
  /** @type {Map<Element, number>} the first piece at or after each element's start */
  const startOf = new Map();

  /**
   * @param {Element} element
   * @param {{block: Element | null, inMain: boolean, inArticle: boolean, aside: boolean}} outer
   */
  function visit(element, outer) {
    startOf.set(element, pieces.length);
    const inMain = outer.inMain || element === main;
    const isBlock = !inMain && element.matches(REPEATED_BLOCKS) && !(outer.inArticle && element.matches("header:not([role])"));
    const context = {
      block: inMain ? null : (outer.block ?? (isBlock ? element : null)),
      inMain,
      inArticle: outer.inArticle || element.matches("article,section"),
      aside: outer.aside || element.matches("a[href],button,[role=link],footer,[role=contentinfo],dialog,[role=dialog]"),
    };
    const isOutside = !context.block;
    const add = (/** @type {number} */ length) =>
      pieces.push({ element, block: context.block, isOutside, isContent: isOutside && (main ? inMain : !context.aside), length });
    if (element.matches("img:not([alt='']),video,canvas,iframe,input,select,textarea") && visibility.isVisible(element)) add(1);
    const hasWords = showsText(element);
    for (const child of drawnChildren(element)) {
      if (child instanceof Element) visit(child, context);
      else if (hasWords && child instanceof Text && child.data.trim()) add(child.data.trim().length);
    }
  }
  visit(document.documentElement, { block: null, inMain: false, inArticle: false, aside: false });

  const firstBlock = pieces.findIndex((piece) => piece.block);
  /** @param {typeof pieces} part */
  const contentLength = (part) => part.reduce((sum, piece) => sum + (piece.isContent ? piece.length : 0), 0);
  // A title may stand before the navigation. Where most of the content does, there is nothing to skip.
  const leads = firstBlock >= 0 && contentLength(pieces.slice(firstBlock)) > contentLength(pieces.slice(0, firstBlock));
  const contentStart = pieces.findIndex((piece, i) => i > firstBlock && piece.isContent);
  return { pieces, startOf, firstBlock, contentStart, block: leads ? pieces[firstBlock].block : null };
}

/**
 * Whether an element may be a skip link. Only these are tried, because Enter on any other could do anything.
 * @param {Element} element
 */
function mayBeSkipLink(element) {
  const leadsNowhere = !element.matches("a[href]") || /^(#|javascript:)/.test(element.getAttribute("href") ?? "");
  const saysSkip = PATTERNS.skip_link_text.test(`${element.getAttribute("aria-label")} ${element.textContent}`);
  return fragmentOf(element) !== null || (leadsNowhere && element.matches(saysSkip ? "a,button,[role]" : "[role=link]"));
}

register({
  "leading-block": (scope) => {
    const { block, pieces, startOf, contentStart } = pageOutline();
    const content = pieces.slice(contentStart).filter((piece) => piece.isContent);
    const controls = selectEverywhere("button,summary,[role=button],input[type=checkbox],a[href^='#'],[onclick]").filter(isDisplayed);
    return {
      shortcuts: [],
      block: block && describer(maskTest(scope))(block),
      modal_dialog: showsModalDialog(),
      is_content_marked: content.some(({ element }) => drawnWithin(element, CONTENT_MARKS)),
      has_early_control: controls.some((control) => (startOf.get(control) ?? Infinity) <= contentStart),
    };
  },
  "possible-skip-links": ({ numbers }) => {
    const { pieces, startOf, contentStart } = pageOutline();
    return numbers.filter((/** @type {number} */ number) => {
      const element = runningRecorder().elements[number];
      const place = startOf.get(element) ?? Infinity;
      const comesFirst = place <= contentStart && !element.closest(MAIN);
      return mayBeSkipLink(element) && (comesFirst || Boolean(pieces[place]?.block));
    });
  },
  "focus-skip-link": ({ number }) => {
    runningRecorder().focusSilently(runningRecorder().elements[number]);
    addressBeforeSkipLink = location.href;
  },
  "skip-link-landing": async ({ number, wait }) => {
    await pause(wait);
    const link = runningRecorder().elements[number];
    const focused = focusedElement();
    const followed = location.href !== addressBeforeSkipLink || fragmentOf(link) === location.hash;
    const target = focused && focused !== link ? focused : followed ? document.querySelector(":target") : null;
    const { pieces, startOf, firstBlock } = pageOutline();
    const place = target ? (startOf.get(target) ?? -1) : -1;
    return { moved: target !== null, lands: place > firstBlock && Boolean(pieces[place]?.isOutside) };
  },
});
