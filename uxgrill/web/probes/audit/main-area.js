// A page's main area, and how much it shows.

const FURNITURE_LANDMARKS = `${NAVIGATION},aside,search,[role=complementary],[role=banner],[role=contentinfo],[role=search]`;
const CONTAINERS = ":is(div,section,article,ul,ol,tbody):is([id],[class])";
const WRITTEN_MARKUP = `p,a,label,fieldset,table,ul,ol,dl,blockquote,${HEADINGS}`;

/** @typedef {ReturnType<typeof mainArea>} MainArea */

/**
 * Whether an element is a header, footer, navigation or sidebar. This is for pages that do not mark their main area.
 * @param {Element} element
 */
function isPageFurniture(element) {
  if (element.matches(FURNITURE_LANDMARKS)) return true;
  if (element.matches("header,footer")) return !parentElementOf(element)?.closest("article,section");
  if (!PATTERNS.page_furniture_class.test(`${element.getAttribute("class") ?? ""} ${element.getAttribute("id") ?? ""}`)) return false;
  // A wrapper of the whole page may have such a class too, and so may a card's own header.
  const { width, height, top, bottom } = element.getBoundingClientRect();
  const isAtAnEnd = Math.min(top + scrollY, document.documentElement.scrollHeight - (bottom + scrollY)) < THRESHOLDS.bar_max_edge_gap_px;
  const isSidebar = width / innerWidth < THRESHOLDS.sidebar_max_width_share && height / innerHeight > THRESHOLDS.sidebar_min_height_share;
  return isSidebar || (height / innerHeight < THRESHOLDS.bar_max_height_share && isAtAnEnd);
}

/**
 * Finds the page's main area: the `within` element, the open dialog if asked for, the largest `main`, or else the body.
 * `contentElements` yields what it shows, without its placeholders and the parts that `isLeftOut` names.
 * @param {Scope & {dialog_first?: boolean}} scope
 */
function mainArea({ within, dialog_first }, elements = allElements()) {
  const dialog = openDialog(elements);
  const page = document.body ?? document.documentElement;
  const chosen = (within && matchesOfWithin(within).find(isRendered)) || (dialog_first ? dialog : null);
  /** @param {Element} element */
  const size = (element) => element.clientWidth * element.clientHeight;
  const mains = elements.filter((element) => element.matches(MAIN) && element.checkVisibility());
  let root = chosen ?? mains.sort((one, other) => size(other) - size(one))[0] ?? page;
  /** @param {Element} element */
  const isAroundPage = (element) => element === dialog || isPageFurniture(element);

  // Some pages have an empty `main`, and their content beside it.
  if (!chosen && root !== page && contentElementsUnder(root, (element) => element === dialog).next().done) {
    // With markup in it that draws nothing, it is no mount point, and the page's heading is what there is.
    const isWritten = root.querySelector(WRITTEN_MARKUP) !== null;
    let [characters, isBeside] = [0, false];
    for (const shown of contentElementsUnder(page, isAroundPage)) {
      characters += ownWords(shown).length;
      if ((isBeside = characters > THRESHOLDS.quoted_characters || (isWritten && shown.closest("h1") !== null))) break;
    }
    if (isBeside) root = page;
  }
  /** @type {(element: Element) => boolean} */
  const isLeftOut = chosen ? () => false : root === page ? isAroundPage : (element) => element === dialog;
  const placeholders = findPlaceholders(elements, root, isLeftOut);
  const emptyPlaceholders = new Set(placeholders.filter((one) => !one.holdsContent).map((one) => one.element));
  const contentElements = () => contentElementsUnder(root, (element) => isLeftOut(element) || emptyPlaceholders.has(element));
  return { root, dialog, isLeftOut, placeholders, contentElements: emptyPlaceholders.has(root) ? () => [] : contentElements, isMarked: root !== page };
}

/**
 * Counts and quotes what the main area shows, as the core's `MainContent`.
 * @param {Scope} scope
 * @param {MainArea} area
 */
function readContent(scope, area) {
  const isMasked = maskTest(scope);
  const found = { characters: 0, pictures: 0, controls: 0, fields: 0, passwords: 0, has_alert: false };
  const items = new Set();
  let [heading, words, formWords] = ["", "", ""];
  /** @type {Element[]} */
  const firstShown = [];
  for (const shown of area.contentElements()) {
    if (firstShown.length < 5) firstShown.push(shown);
    const own = shown.matches(PICTURES_AND_FIELDS) ? "" : ownWords(shown);
    const title = shown.closest(HEADINGS);
    if (title) heading ||= leadingText(title, isMasked, "inner") || " ";
    else found.characters += own.length;
    // What a row says is data, and no notice.
    const item = shown.closest("li,tbody>tr,[role=row],[role=listitem]");
    if (!title && !item && own && !isMasked(shown) && words.length < THRESHOLDS.quoted_characters) words = `${words} ${own}`.trim();
    if (shown.matches("input[type=password]")) {
      found.passwords++;
      formWords = wordsOfForm(/** @type {HTMLInputElement} */ (shown), area.root, isMasked);
    } else if (shown.matches(ENTRY_FIELDS)) found.fields++;
    else if (shown.matches(CONTROLS)) found.controls++;
    else if (!own && !title && !shown.closest(CONTROLS)) found.pictures++;
    items.add(item);
    found.has_alert ||= shown.closest("[role=alert]") !== null;
    if (found.characters > THRESHOLDS.enough_characters) break;
  }
  items.delete(null);
  const isSparse = !found.characters;
  const page = document.body ?? document.documentElement;
  return {
    ...found,
    items: items.size,
    heading: shortened(heading, THRESHOLDS.quoted_characters),
    words: shortened(words, THRESHOLDS.quoted_characters),
    form_words: formWords,
    is_marked: area.isMarked,
    has_vacancy: isSparse && [...area.root.querySelectorAll(CONTAINERS)].some((box) => isEmptyContainer(box) && !drawnClosest(box, area.isLeftOut)),
    has_frame: isSparse && !contentElementsUnder(page, (element) => element === area.dialog).next().done,
    is_covered: !area.dialog && !scope.within && isUnderASplash(firstShown),
    placeholders: area.placeholders.map(({ facts }) => facts),
    is_working: !scope.within && saysItIsWorking(area.root),
    canvas_share: Math.max(0, ...firstShown.map(shareOfUnreadCanvas)),
    has_own_styles: inlineRuleCount() >= THRESHOLDS.own_styles_min_rules,
  };
}

/** The rules in the page's own style elements and adopted sheets, as CSS-in-JS writes them. */
function inlineRuleCount() {
  const sheets = [...[...document.querySelectorAll("style")].map((style) => style.sheet), ...document.adoptedStyleSheets];
  return sheets.reduce((count, sheet) => count + (sheet?.cssRules.length ?? 0), 0);
}

/**
 * How much of the viewport an element fills, if it is a canvas that tells a screen reader nothing.
 * @param {Element} element
 */
function shareOfUnreadCanvas(element) {
  const isUnread = element.matches("canvas:not([aria-label],[aria-labelledby])") && !element.childElementCount && !element.textContent?.trim();
  return isUnread ? (element.clientWidth * element.clientHeight) / (innerWidth * innerHeight) : 0;
}

/** Whether a wide container is empty, as one that an app has yet to draw into. */
function isEmptyContainer(/** @type {Element} */ box) {
  return !box.childElementCount && !ownTexts(box).length && box.clientWidth / innerWidth > THRESHOLDS.empty_container_min_width_share;
}

/**
 * The address and the button texts of the form around a field.
 * @param {HTMLInputElement} field
 * @param {Element} root
 * @param {(element: Element) => boolean} isMasked
 */
function wordsOfForm(field, root, isMasked) {
  const form = field.closest("form") ?? root;
  const buttons = [...form.querySelectorAll("button,input[type=submit]")].slice(0, 5);
  const labels = buttons.map((button) => leadingText(button, isMasked, "inner") || button.getAttribute("value"));
  return shortened([(form.getAttribute("action") ?? "").replace(/\?.*/, ""), ...labels].join(" "), THRESHOLDS.quoted_characters);
}
