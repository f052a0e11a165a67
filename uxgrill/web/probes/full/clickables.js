// Finds what may act on a click but has no tab stop, and the controls that must handle keys for their role.

const COMPOSITES = "[role=tablist],[role=menu],[role=menubar],[role=listbox],[role=tree],[role=grid],[role=treegrid]," +
  "[role=radiogroup],[role=toolbar]";
const PRESSABLE = "button,summary,[role=button],[role=switch],[role=checkbox],[role=tab],a[href],input:is([type=checkbox i],[type=radio i],[type=button i],[type=submit i])";

/**
 * The controls that are likeliest to do the same as an element: those of its name, and then the nearest.
 * @param {Element} element
 * @param {Element[]} stops
 * @param {PageReader} page
 */
function alternativeControls(element, stops, page) {
  const buttons = stops.filter((stop) => stop.matches(PRESSABLE) && !leadsToAnotherPage(stop));
  /** @type {Element[]} */
  let near = [];
  for (let [outer, level] = [drawnParent(element), 0]; outer && level < THRESHOLDS.alternative_control_levels && !near.length; outer = drawnParent(outer), level++) {
    near = buttons.filter((button) => drawnContains(/** @type {Element} */ (outer), button));
  }
  const place = page.all.indexOf(element);
  const distanceTo = memoize((/** @type {Element} */ other) => Math.abs(page.all.indexOf(other) - place));
  const name = page.nameOf(element).toLowerCase();
  const sameName = name ? buttons.filter((button) => page.nameOf(button).toLowerCase() === name) : [];
  return [...new Set([...sameName, ...near.sort((one, other) => distanceTo(one) - distanceTo(other))])];
}

/**
 * Lists the elements that look clickable but that no key reaches, each with the controls that may do the same.
 * @param {PageReader} page
 * @param {Element[]} among
 */
function listClickables(page, among = page.all) {
  const stops = among.filter(isTabStop);
  /** @type {Set<Element>} */
  const holdsStop = new Set();
  for (const stop of stops) drawnClosest(stop, (outer) => holdsStop.has(outer) || !holdsStop.add(outer));
  const linked = new Set(stops.map((stop) => /** @type {HTMLAnchorElement} */ (stop).href));
  /** @param {Element | null} element */
  const hasPointerCursor = (element) => element !== null && page.styleOf(element).cursor === "pointer";

  /** Whether a keyboard reaches an element through a stop in or around it, its field, or another link to its address. */
  function isServedByKeys(/** @type {Element} */ element) {
    const composite = drawnWithin(element, COMPOSITES);
    const field = /** @type {HTMLLabelElement | null} */ (drawnWithin(element, "label"))?.control;
    return holdsStop.has(element) || drawnClosest(element, isTabStop) !== null || (composite !== null && holdsStop.has(composite))
      || Boolean(field && (isTabStop(field) || field.matches(":disabled"))) || (leadsToAnotherPage(element) && linked.has(/** @type {HTMLAnchorElement} */ (element).href));
  }

  const found = among.filter((element) => (element.matches(`${SELECTORS.has_click_handler},${SELECTORS.looks_clickable}`) || (hasPointerCursor(element) && !hasPointerCursor(drawnParent(element))))
    && !element.matches("html,body") && page.isInScope(element) && isRendered(element) && page.isWithinReach(element)
    && !drawnWithin(element, ":disabled,[aria-disabled=true i],[inert]") && !isServedByKeys(element));
  const hasShortcuts = page.all.some((element) => element.matches("[role=menubar],[role=application]") && isRendered(element));
  return found.filter((element) => !found.some((outer) => outer !== element && drawnContains(outer, element))).map((element) => {
    const parent = drawnParent(element);
    const alternatives = alternativeControls(element, stops, page);
    return {
      ...candidateOf(element, page),
      alternatives: alternatives.slice(0, THRESHOLDS.max_alternative_controls)
        .map((other) => [candidateOf(other, page).element, other.matches("input,[role=checkbox],[role=switch]") ? "Space" : "Enter"]),
      facts: {
        more_rivals: Math.max(alternatives.length - THRESHOLDS.max_alternative_controls, 0),
        has_words: /\p{L}{2}/u.test(page.nameOf(element)),
        has_handler: element.matches(SELECTORS.has_click_handler),
        is_focusable: element.matches(TAKES_FOCUS),
        has_stop_beside: parent !== null && holdsStop.has(parent) && !parent.matches("body,main"),
        has_shortcuts: hasShortcuts,
      },
    };
  });
}

/**
 * The keys that an element's role calls for, without those that its tag responds to anyway.
 * @param {Element} element
 * @returns {string[][]} one key of each list has to work
 */
function expectedKeys(element) {
  const role = element.getAttribute("role");
  const [hasEnter, hasSpace] = ["a[href],button,summary,input", "button,summary,input,select,textarea"].map((tags) => element.matches(tags));
  if (role === "button") return [...(hasSpace ? [] : [["Space"]]), ...(hasEnter || hasSpace ? [] : [["Enter"]])];
  if (role !== "tab") return hasSpace ? [] : [["Space"]];
  return hasEnter || element.matches("[aria-selected=true i]") ? [] : [["Enter", "Space"]];
}

/** Lists the controls with an ARIA role whose keys a script has to handle, with those keys. */
function listKeyedControls(/** @type {Scope} */ scope) {
  const page = pageReader(scope);
  return page.shown("[role=button],[role=checkbox],[role=switch],[role=tab]").flatMap((element) => {
    // An inner control may be the one that takes the keys.
    if (!isTabStop(element) || element.matches("[aria-disabled=true i],[aria-readonly=true i],.disabled") || drawnTree(element).slice(1).some(isTabStop)) return [];
    const role = element.getAttribute("role");
    const list = role === "tab" ? drawnWithin(element, "[role=tablist]") : null;
    const tabs = list ? drawnTree(list).filter((tab) => tab.matches("[role=tab]:not([aria-disabled=true i],.disabled,:disabled)") && isRendered(tab)) : [];
    const unreached = tabs.find((tab) => !drawnTree(tab).some(isTabStop));
    const arrows = unreached ? [["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"]] : [];
    const keys = [...expectedKeys(element), ...arrows];
    return keys.length ? [{ ...candidateOf(element, page), role, keys, click_target: candidateOf(unreached ?? element, page).element }] : [];
  });
}

register({ clickables: (scope) => listClickables(pageReader(scope)), "keyed-controls": listKeyedControls });
