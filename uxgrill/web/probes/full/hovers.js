// What may show something when the pointer rests on it, and whether that shows now.

const NEVER_HOVERED = "script,style,template,noscript,link,meta,option,optgroup,datalist,input,select,dialog,[role=dialog],[role=tabpanel],svg *,details > *";
const REVEALING_STYLES = ["display", "visibility", "opacity"];

/** @type {{parts: Element[], text: string} | null} what `readHoverContent` found last */
let hoverContent = null;

/**
 * What the style sheets' rules for `:hover` could show, as selectors. Nested rules are not understood.
 * @param {Root[]} roots
 */
function hoverSelectors(roots) {
  /** @type {(rules: Iterable<CSSRule>) => string[]} */
  const within = (rules) => [...rules].flatMap((rule) => {
    if (rule instanceof CSSImportRule) return rule.styleSheet ? within(rulesOf(rule.styleSheet)) : [];
    if (!(rule instanceof CSSStyleRule)) return rule instanceof CSSGroupingRule ? within(rule.cssRules) : [];
    const selector = rule.selectorText.includes(":hover") ? withoutPseudos(rule.selectorText, ["hover"]) : rule.selectorText;
    const reveals = selector !== rule.selectorText && REVEALING_STYLES.some((name) => !/^(none|hidden|0|)$/.test(rule.style.getPropertyValue(name)));
    return reveals ? [selector] : [];
  });
  return roots.flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]).map(rulesOf).flatMap(within);
}

/** Lists the elements that may show something on hover, the likeliest first. */
function listHoverables(/** @type {Scope} */ scope) {
  const page = pageReader(scope);
  const selectors = hoverSelectors(rootsOf(page.all));
  /** @param {Element} element */
  const hasRoom = (element) => isRendered(element) && page.isWithinReach(element);
  /** @type {Map<Element, {rank: number, is_scripted: boolean}>} */
  const triggers = new Map();
  for (const element of page.all) {
    const parent = drawnParent(element);
    if (isRendered(element)) {
      if (element.matches(SELECTORS.has_hover_handler) && hasRoom(element)) triggers.set(element, { rank: 1, is_scripted: true });
      continue;
    }
    if (!parent || !isRendered(parent) || element.matches(NEVER_HOVERED) || page.styleOf(element).display === "contents") continue;
    if (!/\S/.test(element.textContent ?? "") && !element.matches(CONTROLS) && !element.querySelector(CONTROLS)) continue;
    if (element.matches("a[href^='#']") && !/\p{L}/u.test(element.textContent ?? "")) continue; // a heading's permalink
    const before = element.previousElementSibling;
    const trigger = before && hasRoom(before) ? before : drawnClosest(parent, hasRoom);
    if (!trigger || trigger.matches("html,body") || triggers.has(trigger)) continue;
    const isStyled = selectors.some((selector) => matchesRule(element, selector));
    const floats = /absolute|fixed/.test(page.styleOf(element).position);
    const isNamed = [element, parent].some((one) => PATTERNS.hover_content_class.test(["class", "id", "role"].map((name) => one.getAttribute(name)).join(" ")));
    const opensOnClick = trigger.matches("[data-toggle],[data-bs-toggle],[popovertarget]");
    if (isStyled || ((floats || isNamed || element.matches("nav ul")) && !opensOnClick)) triggers.set(trigger, { rank: isStyled ? 0 : 2, is_scripted: false });
  }
  return [...triggers].filter(([trigger]) => page.isInScope(trigger)).sort((one, other) => one[1].rank - other[1].rank)
    .map(([trigger, { is_scripted }]) => ({ ...candidateOf(trigger, page), is_scripted }));
}

/** @param {Element[]} parts */
function shownText(parts) {
  return collapseSpaces(parts.map((part) => /** @type {HTMLElement} */ (part).innerText ?? "").join(" "));
}

/**
 * Describes what the pointer has just revealed, with the tab stops that might reveal it too. Null if nothing showed.
 * @param {Scope} scope
 */
function readHoverContent(scope) {
  const { subject, newlyShown } = runningWatch();
  const shown = newlyShown();
  const parts = withoutNested(shown).filter((part) => !drawnClosest(part, (outer) => PATTERNS.carousel_class.test(outer.getAttribute("class") ?? "") && !drawnContains(outer, subject)));
  const controls = shown.filter((one) => one.matches(CONTROLS) && parts.some((part) => drawnContains(part, one)));
  const text = shownText(parts);
  if (!controls.length && !/[\p{L}\p{N}]{2}/u.test(text)) return null;
  hoverContent = { parts, text };
  const page = pageReader(scope);
  const stops = page.all.filter(isTabStop);
  /** @param {Element} element */
  const isInParts = (element) => parts.some((part) => drawnContains(part, element));
  const host = drawnClosest(subject, (outer) => outer.matches("body") || drawnContains(outer, parts[0]));
  const around = host?.matches("body") ? drawnParent(subject) : host;
  const referencesOf = (/** @type {Element} */ stop) => ["aria-controls", "aria-describedby", "aria-owns"].flatMap((name) => referencedBy(stop, name));
  const place = page.all.indexOf(parts[0]);
  const distanceTo = memoize((/** @type {Element} */ stop) => Math.abs(page.all.indexOf(stop) - place));
  const related = [...new Set([
    ...stops.filter(isInParts).slice(0, 1),
    ...stops.filter((stop) => drawnContains(stop, subject) || referencesOf(stop).some(isInParts)),
    ...stops.filter((stop) => !isInParts(stop) && drawnContains(around ?? subject, stop)).sort((one, other) => distanceTo(one) - distanceTo(other)),
  ])];
  const linksElsewhere = new Set(stops.filter((stop) => !isInParts(stop) && leadsToAnotherPage(stop)).map((stop) => /** @type {HTMLAnchorElement} */ (stop).href));
  const otherText = collapseSpaces(readVisibleText()).replace(text, "");
  /** @param {Element} stop */
  function keysFor(stop) {
    if (isInParts(stop) || stop.matches(FIELDS)) return [];
    const isPlainLink = leadsToAnotherPage(stop) && !stop.matches("[aria-expanded],[aria-haspopup]");
    return isPlainLink ? ["Space", "ArrowDown"] : ["Enter", "Space", "ArrowDown"];
  }
  return {
    facts: {
      text: parts.some((part) => drawnTree(part).some(page.isMasked)) || page.isMasked(subject) ? "" : shortened(text, SNIPPET_VALUE_LENGTH),
      has_words: /\p{L}{2}/u.test(text) || controls.some((control) => !control.matches("a[href^='#']")),
      controls: controls.length,
      untried_stops: related.slice(THRESHOLDS.max_hover_stops).filter((stop) => drawnContains(subject, stop)).length,
      linked_elsewhere: controls.filter((control) => linksElsewhere.has(/** @type {HTMLAnchorElement} */ (control).href)).length,
      is_on_page: text !== "" && otherText.includes(text),
      is_name: [subject, drawnClosest(subject, isTabStop)].some((one) => one && text !== "" && `${page.nameOf(one)} ${one.getAttribute("title")}`.includes(text))
        || (subject.hasAttribute("aria-label") && text.startsWith(`${page.nameOf(subject)}:`)),
    },
    stops: related.slice(0, THRESHOLDS.max_hover_stops).map((stop) => [candidateOf(stop, page).element, keysFor(stop)]),
  };
}

/** Whether the latest hover content is visible. New elements with its text count, since a script may redraw its tooltip. */
function hoverContentShows() {
  if (!hoverContent) return false;
  const { parts, text } = hoverContent;
  return parts.some((part) => part.isConnected && isRendered(part)) || (text !== "" && shownText(withoutNested(runningWatch().newlyShown())).includes(text));
}

register({
  hoverables: listHoverables,
  "hover-content": readHoverContent,
  /** Answers whether the hover content shows, after waiting up to `wait` milliseconds for that to equal `until`. */
  "hover-content-shows": async ({ until, wait }) => {
    for (const end = performance.now() + wait; ; ) {
      await awaitRepaint();
      const shows = hoverContentShows();
      if (shows === until || performance.now() > end) return shows;
    }
  },
});
