// The quick reading that `uxgrill watch` takes before each action: what is open, and which kinds of element show.
// It is sent whole each time, with only the helpers that it uses, and leaves nothing in the page.

const POPUPS = "[role=menu],[role=listbox],[popover]:not([role=tooltip])";
const POPUP_OPENERS = "[aria-expanded=true],details[open]>summary";
const DATA_ROWS = "tr,[role=row],li,[role=listitem],article";
const SIZED_CONTROLS = "a,button,summary,input,select,textarea,[role=button],[role=link],[role=tab],[role=option],[role^=menuitem]";
const WRAPPERS = /^(div|span|p|li|tr|td|tbody|thead|section|g|path|option)$/;
// The values of the first attributes bear on what a check finds in an element and in all that is inside it.
// Of the second only the presence does, and only for the element itself.
const INHERITED_ATTRIBUTES = /^(role|type|dir|disabled|inert|aria-(hidden|invalid|disabled|selected|current))$/;
const OWN_ATTRIBUTES = ["alt", "aria-label", "aria-labelledby", "for", "href", "lang", "placeholder", "tabindex", "title"];

/**
 * Reads the page as the core's `StateReading`.
 * @param {Scope & {target_sizes: number[]}} request `target_sizes` are the sides at which the size checks change their verdict
 */
function readWatchedState(request) {
  if (window !== window.top) throw new Error("the test had switched into a frame");
  // This is visible only where there is no isolated world. axe would wait for ever on a clock that is paused.
  if ("__pwClock" in window) throw new Error("the test controls the page's clock");
  const elements = allElements();
  const shown = elements.filter(isDisplayed);
  const isMasked = maskTest(request);
  const parts = openParts(shown, isMasked);
  const route = /^#[/!]/.test(location.hash) ? location.hash.split("?")[0] : "";
  const isEmpty = !shown.some((element) => element !== document.body && document.body?.contains(element)) && !document.body?.innerText.trim();
  // No check looks behind a native modal dialog.
  const modal = shown.findLast((element) => element.localName === "dialog" && element.matches(":modal"));
  const animations = rootsOf(elements).flatMap((root) => root.getAnimations());
  return {
    scheme: location.protocol.slice(0, -1),
    path: location.pathname.startsWith("/") ? (location.pathname + route).split("/").map((part) => stableCode(percentDecoded(part))).join("/") : "",
    width: innerWidth,
    parts,
    data: parts.length ? dataIn(parts.map((part) => part.label).join("\n"), shown) : [],
    kinds: isEmpty ? [] : kindsOf(modal ? shown.filter((element) => drawnContains(modal, element)) : shown, request.target_sizes),
    is_busy: document.readyState !== "complete" || animations.some(endsSoon),
    passwords: elements.flatMap((field) => (isPasswordField(field) && field.value ? [field.value] : [])),
    password_has_focus: elements.some((field) => isPasswordField(field) && rootOf(field).activeElement === field),
  };
}

/**
 * @param {Element} field
 * @returns {field is HTMLInputElement}
 */
function isPasswordField(field) {
  return field.localName === "input" && field.matches("[type=password i],[autocomplete$=password i]");
}

/**
 * The dialogs, menus, selected tabs and form errors that a person can see. Behind a modal dialog only menus count,
 * since libraries put the dialog's own menus there.
 * @param {Element[]} shown
 * @param {(element: Element) => boolean} isMasked
 */
function openParts(shown, isMasked) {
  /** @param {string} selector */
  const open = (selector) => shown.filter((element) => element.matches(selector) && isInView(element));
  /** @param {Element} element an icon's title often repeats the words beside it */
  const isNotShown = (element) => element.localName === "svg" || !isDisplayed(element) || isMasked(element);
  /** @param {Element | null | undefined} element */
  const wordsOf = (element) => (element ? leadingText(element, isNotShown, "inner") || leadingText(element, isMasked, "inner") : "");
  /** @param {Element} element */
  const ownName = (element) => wordsOf(referencedBy(element, "aria-labelledby")[0]) || (isMasked(element) ? "" : element.getAttribute("aria-label"));
  /** @param {Element} control what a combobox says is its value, and no name */
  const nameOf = (control) => ownName(control) || wordsOf(control.matches("input,[role=combobox]") ? nativeLabels(control)[0] : control);

  const marked = open(DIALOGS);
  const unmarked = open(SELECTORS.dialog_without_role).filter((box) => !marked.some((one) => box.contains(one) || one.contains(box)));
  const dialogs = [...marked, ...unmarked.filter((box) => drawnClosest(box, (outer) => getComputedStyle(outer).position === "fixed"))];
  const modal = dialogs.findLast((dialog) => dialog.matches(MODAL_DIALOGS));
  /** @param {Element} element */
  const isInFront = (element) => !modal || drawnContains(modal, element);
  /** @type {Map<Element, Element | null>} each menu, and the control that opened it */
  const menus = new Map(open(POPUPS).map((menu) => [menu, null]));
  for (const opener of open(POPUP_OPENERS)) {
    const panel = referencedBy(opener, "aria-controls")[0] ?? opener.nextElementSibling;
    if (!panel || !isInView(panel) || dialogs.some((dialog) => panel.contains(dialog))) continue;
    menus.set([...menus.keys()].find((menu) => panel.contains(menu)) ?? panel, opener);
  }
  const errors = open(`[aria-invalid=true],:is(${SELECTORS.form_error})`).filter((error) => error.hasAttribute("aria-invalid") || shownWords(error));
  /** @type {(kind: string, label: string | null) => {kind: string, label: string}} */
  const part = (kind, label) => ({ kind, label: stableWords(label ?? "") });
  return [
    ...dialogs.filter(isInFront).map((dialog) => part("dialog", ownName(dialog) || wordsOf(shown.find((title) => title.matches(`${HEADINGS},${SELECTORS.dialog_title}`) && drawnContains(dialog, title))))),
    ...open("[role=tab][aria-selected=true]").filter(isInFront).map((tab) => part("tab", nameOf(tab))),
    ...[...menus].filter(([menu]) => !menu.matches(DIALOGS) && floats(menu)).map(([menu, opener]) => part("menu", (opener && nameOf(opener)) || ownName(menu))),
    ...errors.filter(isInFront).slice(0, 1).map(() => part("errors", "")),
  ];
}

/**
 * Whether an element can be seen or scrolled to. Closed drawers and menus are often only moved aside, or faded out.
 * @param {Element} element
 * @returns {boolean}
 */
function isInView(element) {
  const { left, right, bottom, width, height } = element.getBoundingClientRect();
  const hasSize = (width > 1 && height > 1) || [...element.children].some((child) => getComputedStyle(child).position !== "static" && isInView(child));
  const isAside = right + scrollX < 1 || bottom + scrollY < 1 || left + scrollX >= pageScroller().scrollWidth;
  return hasSize && !isAside && isRendered(element) && !element.closest("[inert]");
}

/** Whether a panel lies over the page, as a menu does and a sidebar's list or an accordion's section does not. */
function floats(/** @type {Element} */ panel) {
  const parent = drawnParent(panel);
  const boxes = [panel, parent, parent && drawnParent(parent), panel.clientHeight ? null : panel.firstElementChild];
  const isOutOfFlow = (/** @type {Element} */ box) => /absolute|fixed/.test(getComputedStyle(box).position);
  return boxes.some((box) => box && isOutOfFlow(box) && box.clientHeight < innerHeight * THRESHOLDS.full_screen_min_share);
}

/**
 * The texts of the page's rows, main heading and fields that the labels repeat, as "Alice" is in "Delete Alice?".
 * @param {string} labels
 * @param {Element[]} shown
 */
function dataIn(labels, shown) {
  const holders = shown.filter((element) => element.matches("input,textarea") || (element.closest(`${DATA_ROWS},h1`) && !element.closest(`button,summary,thead,${DIALOGS},${NAVIGATION},${POPUPS},[role=tablist],[role=button],[aria-expanded]`)));
  // A test may type any word, such as the "order" of "Delete order", so one in lower case is not taken for a name.
  const valueOf = (/** @type {any} */ field) => field.value.replace(/^\p{Ll}+$/u, "");
  const texts = holders.map((element) => (element.matches("input,textarea") ? valueOf(element) : ownWords(element)));
  return [...new Set(texts)].filter((text) => text && text.length < 2 * labels.length).map(stableWords).filter((text) => labels.includes(text));
}

/**
 * A digest for each kind of element that shows, in the page and its frames of the same origin. Two elements are of one
 * kind if the checks would likely say the same of them: they have the same markup and ancestors, whatever their words.
 * @param {Element[]} shown
 * @param {number[]} targetSizes
 */
function kindsOf(shown, targetSizes) {
  const page = getComputedStyle(document.body ?? document.documentElement);
  const theme = digestOf([innerWidth, page.color, page.backgroundColor, page.direction, page.colorScheme].join());
  /** @type {(element: Element | null) => number} */
  const placeOf = memoize((/** @type {Element | null} */ element) => (element ? digestOf(placeOf(drawnParent(element)) + markupOf(element)) : theme));
  const frames = /** @type {HTMLIFrameElement[]} */ (shown.filter((element) => element.localName === "iframe"));
  const inFrames = frames.flatMap((frame) => (frame.contentDocument ? allElements(frame.contentDocument).filter(isDisplayed) : []));
  const hovered = new Set(elementsUnderPointer());
  const kinds = new Set([pageScroller().scrollWidth > pageScroller().clientWidth ? theme + 1 : theme]);
  for (const element of [...shown, ...inFrames]) {
    const hasWords = childNodesOf(element).some((child) => child.nodeType === Node.TEXT_NODE && /\S/.test(child.nodeValue ?? ""));
    if (!hasWords && WRAPPERS.test(element.localName) && !element.hasAttribute("role") && !element.hasAttribute("tabindex")) continue;
    const box = element.matches(SIZED_CONTROLS) ? element.getBoundingClientRect() : null;
    const sizeRange = box ? targetSizes.filter((side) => Math.min(box.width, box.height) < side).length : "";
    const own = element.hasAttributes() ? OWN_ATTRIBUTES.map((name) => element.getAttribute(name)?.length && "+").join() : "";
    const kind = digestOf(`${placeOf(element)} ${hasWords} ${sizeRange} ${own}`);
    kinds.add(kind);
    // A second digest stands for a text at rest, so that one which was measured under the pointer is measured again.
    if (hasWords && !hovered.has(element)) kinds.add(-kind);
  }
  return [...kinds];
}

/** An element's tag and those attributes that style sheets and checks go by, without what differs between records. */
function markupOf(/** @type {Element} */ element) {
  let markup = element.localName;
  for (const name of element.getAttributeNames()) {
    const value = element.getAttribute(name)?.trim() ?? "";
    if (name === "class" || name === "name") markup += value && ` ${stableCode(value)}`;
    else if (name === "id") markup += isHandWritten(value) ? `#${value}` : "";
    else if (name === "style") markup += value.match(/(color|background|font-size):[^;(]*(\([\d, .]+\))?/g)?.join() ?? "";
    else if (INHERITED_ATTRIBUTES.test(name) && value !== "false") markup += ` ${name}=${value}`;
  }
  return markup;
}
