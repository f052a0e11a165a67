// What `uxgrill fix` needs to know of a page's styles, and what a rule would do to it.

const LONGEST_HANDLE = 5;
const NO_TRANSITIONS = "*, ::before, ::after { transition: none !important }";

function listSheets() {
  /** @type {object[]} */
  const listed = [];
  /**
   * @param {CSSStyleSheet} sheet
   * @param {string | null} link
   */
  function list(sheet, link) {
    const owner = sheet.ownerNode;
    const built = owner instanceof Element ? owner.getAttribute("data-vite-dev-id") : null;
    listed.push(sheet.href ? { url: sheet.href, link } : { text: owner?.textContent, built_from: built });
    try {
      for (const rule of sheet.cssRules) if (rule instanceof CSSImportRule && rule.styleSheet) list(rule.styleSheet, link);
    } catch {
      // The rules of another origin's sheet cannot be read.
    }
  }
  for (const sheet of document.styleSheets) {
    const address = sheet.ownerNode instanceof HTMLLinkElement ? sheet.ownerNode.getAttribute("href") : null;
    list(sheet, address?.split(/[?#]/)[0].split("/").pop() || null);
  }
  return listed;
}

/**
 * One that a page's style sheet can reach. A checkbox is better enlarged by its label.
 * @param {string} selector
 * @param {boolean} toResize
 */
function styledElement(selector, toResize) {
  const element = describedElement(selector);
  if (!(element instanceof Element) || element.ownerDocument !== document) return null;
  const isBox = toResize && element instanceof HTMLInputElement && /checkbox|radio/.test(element.type);
  return (isBox && [...(element.labels ?? [])].find(isRendered)) || element;
}

/**
 * Selectors that would still match after the page's data has changed, from the broadest to the narrowest.
 * @param {Element} element
 */
function handlesOf(element) {
  const isLasting = idTest(() => false)(document);
  /** @param {Element} one */
  function stepOf(one) {
    const name = [...one.classList].find((candidate) => !PATTERNS.state_class.test(candidate));
    const id = one.getAttribute("id") ?? "";
    const type = one.localName === "input" && one.getAttribute("type");
    const detail = name ? `.${CSS.escape(name)}` : isLasting(id) ? `#${CSS.escape(id)}` : "";
    return CSS.escape(one.localName) + (detail || (type ? `[type=${CSS.escape(type)}]` : ""));
  }
  const [steps, handles] = /** @type {string[][]} */ ([[], []]);
  for (let one = /** @type {Element | null} */ (element); one && handles.length < LONGEST_HANDLE; one = parentElementOf(one)) {
    steps.unshift(stepOf(one));
    if (/[.#[]/.test(steps[0]) || one === document.body) handles.push(steps.join(" > "));
  }
  return handles;
}

/**
 * The ancestors that colour an element's text, innermost first.
 * @param {Element} element
 */
function backgroundsOf(element) {
  const backgrounds = [];
  let showsThrough = true;
  for (let outer = /** @type {Element | null} */ (element); outer; outer = drawnParent(outer)) {
    const style = getComputedStyle(outer);
    const [alpha, opacity] = [toRgba(style.backgroundColor)[3], Number(style.opacity)];
    if (opacity < 1 || (showsThrough && alpha > 0)) backgrounds.push(outer);
    showsThrough = opacity < 1 || (showsThrough && alpha < 1);
  }
  return backgrounds;
}

/**
 * Elements with equal `kin` are very likely styled by the same rules.
 * @param {{selectors: string[], to_resize: boolean}} request
 */
function describeStyled({ selectors, to_resize }) {
  const selectorOf = selectorMaker(() => false);
  /** @type {(element: Element) => string} */
  const kinOf = memoize((/** @type {Element} */ element) => {
    const parent = drawnParent(element);
    const own = ["class", "style", "type"].map((name) => element.getAttribute(name) ?? "");
    return `${parent ? kinOf(parent) : ""}>${element.localName} ${own.join(" ")} ${getComputedStyle(element).color}`;
  });
  /** @type {Map<string, number>} */
  const kins = new Map();
  const describe = memoize((/** @type {Element} */ element) => {
    const { color, backgroundColor, opacity } = getComputedStyle(element);
    const kin = `${kinOf(element)} ${backgroundColor}`;
    if (!kins.has(kin)) kins.set(kin, kins.size);
    const values = { color, "background-color": backgroundColor, opacity };
    return { selector: selectorOf(element), tag: element.localName, kin: kins.get(kin), values };
  });
  const handles = new Map();
  return selectors.map((selector) => {
    const element = styledElement(selector, to_resize);
    if (!element) return null;
    const own = describe(element);
    if (!handles.has(own.kin)) handles.set(own.kin, element.getRootNode() === document ? handlesOf(element) : []);
    return { ...own, handles: handles.get(own.kin), backgrounds: to_resize ? [] : backgroundsOf(element).map(describe) };
  });
}

/** @param {string} selector one that the browser cannot parse matches nothing, as in a style sheet */
function matching(selector) {
  try {
    return [...document.querySelectorAll(selector)];
  } catch {
    return [];
  }
}

/**
 * @template T
 * @param {string} css
 * @param {() => T} read
 */
function readUnder(css, read) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  try {
    return read();
  } finally {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet);
  }
}

/**
 * @template T
 * @param {() => T} read
 */
function withoutTransitions(read) {
  return readUnder(NO_TRANSITIONS, () => {
    const result = read();
    document.getAnimations(); // brings the styles up to date, or the last change would be undone slowly
    return result;
  });
}

/** @typedef {{css: string, selector: string, property: string}} Marker a rule that sets a value which no page has */

/**
 * For each marker, one of each kind of element whose value it changes, with the value that it has now.
 * @param {{markers: Marker[]}} request
 */
function readCaptured({ markers }) {
  const selectorOf = selectorMaker(() => false);
  return withoutTransitions(() => markers.map(({ css, selector, property }) => {
    const elements = matching(selector);
    const read = () => elements.map((element) => getComputedStyle(element).getPropertyValue(property));
    const [before, after] = [read(), elements.length ? readUnder(css, read) : []];
    const kinds = new Map();
    elements.forEach((element, i) => {
      if (before[i] !== after[i]) kinds.set(`${before[i]} ${element.localName} ${element.getAttribute("class")}`, i);
    });
    return [...kinds.values()].map((i) => ({ selector: selectorOf(elements[i]), tag: elements[i].localName, value: before[i] }));
  }));
}

/**
 * Each distinct way in which text is painted, with the markers that change each of its colours.
 * @param {{markers: Marker[], selectors: string[]}} request `selectors` are of the texts to tell apart
 */
function readPaintedTexts({ markers, selectors }) {
  const named = new Map(selectors.map((selector) => [describedElement(selector), selector]));
  const showsText = showsTextTest(visibilityTests());
  const texts = allElements().filter((one) => named.has(one) || showsText(one) || (one.matches("input,select,textarea") && isRendered(one)));
  /** @type {Array<{read: () => string, was: string, slot: {value: Rgba, set_by: number[]}}>} */
  const watched = [];
  /** @param {string} property */
  const slotsOf = (property) => memoize((/** @type {Element} */ element) => {
    const style = getComputedStyle(element);
    const read = () => style.getPropertyValue(property);
    const value = property === "opacity" ? /** @type {Rgba} */ ([0, 0, 0, Number(read())]) : toRgba(read());
    watched.push({ read, was: read(), slot: { value, set_by: [] } });
    return watched[watched.length - 1].slot;
  });
  const [fillOf, colourOf, opacityOf] = ["color", "background-color", "opacity"].map(slotsOf);
  const paints = texts.map((element) => ({
    fill: fillOf(element),
    backgrounds: backgroundsOf(element).map((background) => ({ colour: colourOf(background), opacity: opacityOf(background) })),
    size: parseFloat(getComputedStyle(element).fontSize),
    weight: Number(getComputedStyle(element).fontWeight),
  }));
  withoutTransitions(() => markers.forEach(({ css, selector }, marker) => {
    if (!matching(selector).length) return;
    readUnder(css, () => watched.forEach(({ read, was, slot }) => read() !== was && slot.set_by.push(marker)));
  }));
  const distinct = new Map();
  paints.forEach((text, i) => {
    const key = [text.size, text.weight, ...[text.fill, ...text.backgrounds.flatMap(Object.values)].map(Object.values)].join("|");
    if (!distinct.has(key)) distinct.set(key, { text, named: [], has_others: false });
    if (named.has(texts[i])) distinct.get(key).named.push(named.get(texts[i]));
    else distinct.get(key).has_others = true;
  });
  return [...distinct.values()];
}

/**
 * The drawn elements that each of `handles` matches. Those of `selectors` are named.
 * @param {{handles: string[], selectors: string[]}} request
 */
function readSizes({ handles, selectors }) {
  const named = new Map(selectors.map((selector) => [styledElement(selector, true), selector]));
  const { isVisible } = visibilityTests();
  const sizeOf = memoize((/** @type {Element} */ element) => {
    const style = getComputedStyle(element);
    const { width, height } = element.getBoundingClientRect();
    /** @param {string[]} sides */
    const frame = (sides) => style.boxSizing === "border-box" ? 0 : sides
      .flatMap((side) => [`padding-${side}`, `border-${side}-width`])
      .reduce((sum, name) => sum + (parseFloat(style.getPropertyValue(name)) || 0), 0);
    const size = { tag: element.localName, display: style.display, width, height, frame: [frame(["left", "right"]), frame(["top", "bottom"])] };
    // A disabled control should grow with the others of its row.
    const counts = isVisible(element) && style.pointerEvents !== "none";
    return named.has(element) || counts ? { size, named: named.get(element) ?? null } : null;
  });
  return handles.map((handle) => matching(handle).map(sizeOf).filter(Boolean));
}

/** @param {Scope & {css: string}} request */
function readOverflowUnder({ css, ...scope }) {
  return withoutTransitions(() => readUnder(css, () => readOverflow(scope)));
}

register({
  sheets: listSheets,
  styled: describeStyled,
  captured: readCaptured,
  "painted-texts": readPaintedTexts,
  sizes: readSizes,
  "overflow-under": readOverflowUnder,
  "any-match": (/** @type {{selectors: string[]}} */ { selectors }) => selectors.map((one) => matching(one).length > 0),
});
