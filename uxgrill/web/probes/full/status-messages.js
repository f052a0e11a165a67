// The texts that a journey's step brings up, and what a screen reader is told meanwhile.

const ALERTS = "[role=alert i],[role=alertdialog i]";
const LIVE_REGIONS = `${ALERTS},[role=status i],[role=log i],output,[aria-live]`;
const DISCLOSED = `details,[role=tabpanel],[role=menu],[role=listbox],[role=tree],[role=tooltip],option,textarea,${SELECTORS.tab_panel_without_role}`;
const ROWS_AND_CONTROLS = "td,th,li,article,pre,[role=row],[role=listitem],a[href],button,[role=button]";
const MAX_STATUS_TEXTS = 50;

/** @type {ReturnType<typeof startStatusWatch> | null} that of the current step */
let statusWatch = null;

/** @type {(element: Element) => string} the text that a screen reader finds in an element */
function exposedText(element) {
  if (element.matches(`script,style,${INERT_OR_ARIA_HIDDEN}`) || !isDrawn(element)) return "";
  return drawnChildren(element).map((child) => (child instanceof Element ? exposedText(child) : child instanceof Text ? child.data : "")).join(" ");
}

/** Whether an element is displayed, or has no box of its own inside one that is, as a slot does. */
function isDrawn(/** @type {Element} */ element, test = isDisplayed) {
  const holder = drawnClosest(element, (outer) => getComputedStyle(outer).display !== "contents");
  return holder !== null && test(holder);
}

/** The live region that would announce a change of this element, if any. */
function liveRegionOf(/** @type {Element} */ element) {
  const region = drawnWithin(element, LIVE_REGIONS);
  const isOff = !region || region.matches("[aria-live=off i]") || drawnWithin(element, INERT_OR_ARIA_HIDDEN);
  return !isOff && isDrawn(region) ? region : null;
}

/** Each element that shows words of its own, with those words. */
function shownTexts() {
  return new Map(allElements().filter((element) => ownTexts(element).length && isDrawn(element, isRendered)).map((element) => [element, ownWords(element)]));
}

/** Notes what the page shows now, and from then on each announcement and each move of the focus. */
function startStatusWatch() {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const watch = {
    address: location.pathname + location.hash,
    texts: shownTexts(),
    /** @type {Set<Element>} those of `texts` that have had other words since */
    rewritten: new Set(),
    displayed: new Set(allElements().filter((element) => isDrawn(element))),
    /** @type {Array<{region: Element | null, text: string, is_reliable: boolean}>} */
    announcements: [],
    /** @type {Set<Element | null>} */
    focused: new Set(),
    hasSubmitted: false,
    noteRegions,
    stop: () => (listening.abort(), observer.disconnect()),
  };
  /** @type {Map<Element, string>} the live regions at the last look, with their texts */
  let regions = new Map();
  const observer = new MutationObserver(noteRegions);

  /** Notes the live regions that have changed since the last look. Only an alert is sure to be read when it comes with its text. */
  function noteRegions(/** @type {MutationRecord[]} */ records = []) {
    const [before, roots] = [regions, allRoots()];
    const edited = records.filter(({ type }) => type !== "attributes").flatMap(({ target }) => (target instanceof Element ? target : (parentElementOf(target) ?? [])));
    for (const element of edited) if (watch.texts.get(element) !== ownWords(element)) watch.rewritten.add(element);
    regions = new Map(selectEverywhere(LIVE_REGIONS, roots).filter((one) => liveRegionOf(one) === one).map((one) => [one, collapseSpaces(exposedText(one))]));
    for (const [region, text] of regions) {
      if (!text || (text === before.get(region) && !edited.some((element) => drawnContains(region, element)))) continue;
      watch.announcements.push({ region, text, is_reliable: before.has(region) || region.matches(ALERTS) });
    }
    for (const root of roots) observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  }

  noteRegions();
  watch.announcements.length = 0;
  for (const root of allRoots()) {
    root.addEventListener("focusin", () => watch.focused.add(focusedElement()), options);
    root.addEventListener("submit", () => (watch.hasSubmitted = true), options);
  }
  addEventListener("uxgrill-notified", (/** @type {any} */ { detail }) => watch.announcements.push({ region: null, text: detail, is_reliable: true }), options);
  return watch;
}

/**
 * The elements with new words. "Saved" is new when it comes back after "Saving", but not when a new element draws it again.
 * @param {ReturnType<typeof startStatusWatch>} watch
 */
function newTexts({ texts: before, rewritten }) {
  const now = shownTexts();
  const gone = groupBy([...before].filter(([element, words]) => now.get(element) !== words), ([, words]) => words);
  return [...now].filter(([element, words]) => (before.get(element) === words ? rewritten.has(element) : !gone.get(words)?.pop())).map(([element]) => element);
}

/** @type {(element: any) => Element[]} what an element names as its description or its error, by id or by reference */
const describersOf = (element) => [
  ...["aria-describedby", "aria-errormessage"].flatMap((name) => referencedBy(element, name)),
  ...(element.ariaDescribedByElements ?? []),
  ...(element.ariaErrorMessageElements ?? []),
];

/** The elements that are read out with one that takes the focus: its labels and descriptions, and those of its group. */
function readWithFocus(/** @type {Element} */ focused) {
  const group = drawnWithin(focused, "fieldset,[role=group],[role=radiogroup]");
  return [focused, group ?? focused].flatMap((one) => [...allLabels(one), ...describersOf(one), ...one.querySelectorAll("fieldset:scope > legend")]);
}

/**
 * Describes the new texts that are part of a `success` line or may be a form's error, as the core's `StepStatus`.
 * @param {ReturnType<typeof startStatusWatch>} watch
 * @param {Scope & {success_lines: string[]}} request every number in those lines is written as 0
 */
function statusSince(watch, { success_lines, ...scope }) {
  watch.noteRegions();
  const [isMasked, isInScope, focus] = [maskTest(scope), scopeTest(scope), focusedElement()];
  const describe = describer(isMasked);
  const quoted = (/** @type {Element | null} */ element, /** @type {string} */ text) => (element && drawnTree(element).some(isMasked) ? "" : text);
  const comparable = (/** @type {string} */ text) => collapseSpaces(text).replace(/\d+/g, "0").toLowerCase();
  const lines = success_lines.map(comparable);
  const fields = selectEverywhere(FIELDS).filter(isDisplayed);
  const values = selectEverywhere("textarea,input:not([type=password i])").map((/** @type {any} */ field) => comparable(field.value));
  const aboutInvalid = fields.filter((field) => field.matches("[aria-invalid=true i]")).flatMap(describersOf);
  const visited = [...watch.focused, focus].filter((one) => one !== null);
  // A pane or a dialog that has had the focus all along is not read again.
  const spoken = visited.flatMap((one) => [...readWithFocus(one), ...(watch.focused.has(one) || !one.querySelector(CONTROLS) ? [one] : [])]);
  const hasOpened = visited.some((one) => one.matches("[aria-expanded=true]:not(input),[aria-selected=true],summary"));
  const isNew = (/** @type {Element | null} */ box) => box !== null && !watch.displayed.has(box);
  const holdsField = (/** @type {Element} */ box) => fields.some((field) => drawnContains(box, field));
  /** @type {(element: Element, name: RegExp) => boolean} whether it or a wrapper of it, with no field inside, has such a class or id */
  function isNamed(element, name) {
    const wrapper = drawnClosest(element, (outer) => name.test(`${outer.getAttribute("class")} ${outer.getAttribute("id")}`));
    return wrapper !== null && !holdsField(wrapper) && exposedText(wrapper).trim().length < THRESHOLDS.quoted_characters;
  }

  /** @param {Element} element */
  function factsOf(element) {
    const [words, earlier] = [comparable(ownWords(element)), watch.texts.get(element) ?? ""];
    const [longest] = ownTexts(element).map((text) => comparable(text.data)).sort((one, other) => other.length - one.length);
    const is_success = lines.some((line) => line.includes(longest) || words.includes(line));
    const surroundings = drawnParent(drawnParent(element) ?? element);
    const is_by_form = drawnWithin(element, "form") !== null || Boolean(surroundings && !surroundings.matches(`html,body,${MAIN}`) && holdsField(surroundings));
    if (!is_success && !((is_by_form || watch.hasSubmitted) && /\p{L}/u.test(words))) return [];
    const outermostNew = drawnClosest(element, (outer) => !isNew(drawnParent(outer))) ?? element;
    const [region, dialog, style] = [liveRegionOf(element), drawnWithin(element, DIALOGS), getComputedStyle(element)];
    return {
      element,
      is_success,
      is_by_form,
      is_in_live_region: region !== null && watch.announcements.findLast((one) => one.region === region)?.is_reliable !== false,
      is_read_on_focus: spoken.some((one) => drawnContains(one, element)) || (isNew(dialog) && drawnContains(dialog ?? element, focus)),
      is_beside_focus: isNew(outermostNew) && drawnContains(outermostNew, focus),
      is_disclosed: isNew(drawnWithin(element, DISCLOSED)) || drawnWithin(element, "[contenteditable]") !== null || (hasOpened && is_success),
      is_in_row_or_control: drawnWithin(element, ROWS_AND_CONTROLS) !== null || style.cursor === "pointer",
      repeats_a_field: values.some((value) => value.includes(words)),
      is_named_notice: isNamed(element, PATTERNS.notice_class),
      is_named_error: isNamed(element, PATTERNS.error_class),
      describes_invalid_field: aboutInvalid.some((one) => drawnContains(one, element)),
      was_renumbered: earlier !== ownWords(element) && comparable(earlier) === words,
      colour: toRgba(style.color).slice(0, 3),
    };
  }

  const appeared = newTexts(watch).filter(isInScope);
  const messages = appeared.flatMap(factsOf).sort((one, other) => Number(other.is_success) - Number(one.is_success) || Number(other.is_named_error) - Number(one.is_named_error));
  return {
    messages: messages.slice(0, MAX_STATUS_TEXTS).map((one) => ({ ...one, element: describe(one.element), text: quoted(one.element, ownWords(one.element)) })),
    announcements: watch.announcements.slice(-MAX_STATUS_TEXTS).map(({ region, text, is_reliable }) => ({ text: quoted(region, text), is_reliable })),
    new_characters: appeared.map(ownWords).join("").length,
    shows_success: lines.length > 0,
    was_refused: focus !== null && isRefusedByBrowser(focus),
  };
}

/** @param {Scope & {success_lines: string[], restart: boolean}} request with `restart`, the next call tells only what is new from now on */
function readStepStatus({ restart, ...request }) {
  // A step that leads to another document or route brings up no message.
  const status = statusWatch?.address === location.pathname + location.hash ? statusSince(statusWatch, request) : {};
  if (restart) {
    statusWatch?.stop();
    statusWatch = startStatusWatch();
  }
  return status;
}

register({ "step-status": readStepStatus });
