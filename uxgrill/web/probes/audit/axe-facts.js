// Facts that axe does not look at, about the elements that it reports. The core's `axe_corrections.py` says what follows from each.

/**
 * How a field works the list that a scrolling element is, holds or lies in.
 * @param {Element} scroller
 */
function listControlFact(scroller) {
  const fields = [...rootOf(scroller).querySelectorAll("[aria-activedescendant],[aria-controls],[aria-owns]")]
    .filter((field) => /** @type {HTMLElement} */ (field).tabIndex >= 0 && !field.matches(":disabled") && isDisplayed(field));
  const isActiveInside = (/** @type {Element} */ field) => referencedBy(field, "aria-activedescendant").some((option) => drawnContains(scroller, option));
  if (fields.some(isActiveInside)) return "has-active-descendant";
  const lists = fields.filter((field) => field.matches("input,textarea,[contenteditable],[role=combobox],[aria-activedescendant]"))
    .flatMap((field) => [...referencedBy(field, "aria-controls"), ...referencedBy(field, "aria-owns")])
    .filter((list) => list.matches("[role=listbox],[role=menu],[role=tree],[role=grid]"));
  return lists.some((list) => drawnContains(list, scroller) || drawnContains(scroller, list)) ? "list-of-a-field" : "";
}

/**
 * How a link differs from the text around it. axe looks at the link's own styles and not at those of what it holds, and
 * gives up when something else in the paragraph has a background.
 * @param {Element} link
 */
function linkStyleFact(link) {
  const prose = drawnClosest(drawnParent(link), (outer) => ownTexts(outer).length > 0 || BLOCK_TO_AXE.test(getComputedStyle(outer).display));
  const holders = drawnTree(link).filter((part) => /[\p{L}\p{N}]/u.test(ownWords(part)) && isRendered(part) && !isCutToNothing(getComputedStyle(part)));
  if (!prose || !holders.length) return "";
  const marks = holders.map((holder) => marksOfLink(holder, prose));
  const isColour = (/** @type {string} */ mark) => mark === "background" || mark === "opacity";
  if (marks.every((own) => !own.every(isColour))) return "link-has-a-mark";
  const [around, ...fills] = [prose, ...holders].map((element) => fillOf(getComputedStyle(element)));
  // axe's result stands where more than two plain colours are in play.
  if (marks.some((own) => own.some(isColour)) || hasIcon(link) || [around, ...fills].some((fill) => fill[3] < 1)) return "";
  const contrast = Math.max(...fills.map((fill) => contrastOf(fill, around)));
  if (contrast >= THRESHOLDS.link_min_ratio) return "link-colour-stands-out";
  return contrast === 1 ? "link-has-the-same-colour" : "link-differs-by-colour-only";
}

/**
 * The one tab stop in a part that is hidden from screen readers, if nobody can see it either. It may be a focus guard.
 * @param {Element} hidden
 */
function unseenTabStop(hidden) {
  const stops = /** @type {HTMLElement[]} */ (drawnTree(hidden))
    .filter((element) => element.tabIndex >= 0 && !element.matches("a:not([href],[tabindex]),:disabled") && isDisplayed(element));
  const [stop] = stops;
  if (stops.length !== 1) return null;
  return isRendered(stop) && !isCutToNothing(getComputedStyle(stop)) && visibilityTests().isWithinReach(stop) ? null : stop;
}

/** An unseen tab stop with nothing in it is there to catch the focus. One with content is as likely a hidden link. */
function focusGuardFact(/** @type {Element} */ hidden) {
  const stop = unseenTabStop(hidden);
  if (!stop) return "";
  return stop.childElementCount || stop.textContent?.trim() || stop.matches("input,select,textarea,iframe") ? "unseen-tab-stop" : "may-be-a-focus-guard";
}

/**
 * Focuses the unseen tab stop of a hidden part, and tells whether the page then moves the focus out of that part.
 * @param {{selector: string, wait: number}} request `wait` is in milliseconds
 * @returns {Promise<boolean | null>} null if it could not be tried
 */
async function handsFocusOn({ selector, wait }) {
  const hidden = describedElement(selector);
  const stop = hidden?.ownerDocument === document ? unseenTabStop(hidden) : null;
  let wasTold = false;
  addEventListener("focus", () => (wasTold = true), { capture: true, once: true });
  stop?.focus({ preventScroll: true });
  if (!hidden || !stop || !(wasTold || focusedElement() === stop)) return null;
  // A window in the background moves the focus and tells no script.
  for (const type of wasTold ? [] : ["focus", "focusin"]) stop.dispatchEvent(new FocusEvent(type, { bubbles: type === "focusin", composed: true }));
  for (const end = performance.now() + wait; drawnContains(hidden, focusedElement()) && performance.now() < end; ) await pause(20);
  return !drawnContains(hidden, focusedElement());
}

/** Whether the browser wrote this document's `html` element itself, to show a picture, plain text or XML. */
function viewerFact() {
  return /html/.test(document.contentType) ? "" : "shown-in-a-viewer";
}

/** Whether this document's frame lies behind an open modal dialog. Only a frame of the same origin can tell. */
function frameFact() {
  const dialogs = [...frameElement?.ownerDocument.querySelectorAll(`${MODAL_DIALOGS},[data-uxgrill-aside]`) ?? []].filter((one) => one.checkVisibility());
  return dialogs.length && !dialogs.some((dialog) => dialog.contains(frameElement)) ? "behind-a-dialog" : "";
}

/** Whether a control's visible text is an icon's name, or is in its name but abbreviated, hyphenated or spelt in another way. */
function wordingFact(/** @type {Element} */ control) {
  // axe knows a ligature only once its font has loaded.
  if (drawnTree(control).filter(ownWords).every(isSymbol)) return "only-symbols";
  /** @type {(text: string) => string[]} British and American spellings come out equal, and a word keeps its full stop */
  const wordsOf = (text) => text.toLowerCase().replace(/(?<=\p{L})[-\u2010\u2011](?=\p{L})/gu, "").replace(/(?<=\p{L}{2}o)u(?=r)/gu, "")
    .replace(/(?<=\p{L}{2}[iy])z/gu, "s").match(/\p{L}+\.?|\p{N}+/gu) ?? [];
  /** @type {(short: string, long: string) => boolean} */
  const abbreviates = (short, long) => short.endsWith(".") && short[0] === long[0]
    && new RegExp(`^${short.slice(0, -1).replace(/./gu, "[^$&]*$&")}`, "u").test(long);
  /** @type {(one: string, other?: string) => boolean} */
  const areAlike = (one, other = "") => one === other || abbreviates(one, other) || abbreviates(other, one);
  const [shown, name] = [shownWords(control), accessibleNamer([], () => false)(control)].map(wordsOf);
  return shown.length && name.some((_, start) => shown.every((word, index) => areAlike(word, name[start + index]))) ? "same-words-written-differently" : "";
}

/** @type {Record<string, (element: Element, node: any) => string>} by axe's rule: names the fact that holds for a reported element, if any */
const FACT_READERS = {
  "document-title": viewerFact,
  "frame-focusable-content": frameFact,
  "html-has-lang": viewerFact,
  "label-content-name-mismatch": wordingFact,
  "scrollable-region-focusable": listControlFact,
  "link-in-text-block": linkStyleFact,
  "aria-hidden-focus": focusGuardFact,
};

register({ "hands-focus-on": handsFocusOn });
