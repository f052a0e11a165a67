// What `uxgrill fix` needs to know of a page's styles, and what a rule would do to it.

const MAX_SELECTORS = 5;
const NO_TRANSITIONS = "*, ::before, ::after { transition: none !important }";

/** Lists the document's style sheets and their imports, each with the file name in the `link` that loads it. */
function listSheets() {
  /** @type {(sheet: CSSStyleSheet, link: string | null) => object[]} */
  const withImports = (sheet, link) => {
    const owner = sheet.ownerNode;
    const built = owner instanceof Element ? owner.getAttribute("data-vite-dev-id") : null;
    const own = sheet.href ? { url: sheet.href, link } : { text: owner?.textContent, built_from: built };
    const imports = rulesOf(sheet).filter((rule) => rule instanceof CSSImportRule);
    return [own, ...imports.flatMap(({ styleSheet }) => (styleSheet ? withImports(styleSheet, link) : []))];
  };
  return [...document.styleSheets].flatMap((sheet) => {
    const address = sheet.ownerNode instanceof HTMLLinkElement ? sheet.ownerNode.getAttribute("href") : null;
    return withImports(sheet, address?.split(/[?#]/)[0].split("/").pop() || null);
  });
}

/**
 * The element to restyle for a finding's selector, or null if it is in a frame.
 * @param {string} selector
 * @param {boolean} toResize a checkbox or radio button is then replaced by its label, which is better to enlarge
 */
function elementToStyle(selector, toResize) {
  const element = describedElement(selector);
  if (!(element instanceof Element) || element.ownerDocument !== document) return null;
  const isBox = toResize && element instanceof HTMLInputElement && /checkbox|radio/.test(element.type);
  return (isBox && nativeLabels(element).find(isRendered)) || element;
}

/** Selectors for an element that would still match after the page's data has changed, the broadest first. */
function lastingSelectors(/** @type {Element} */ element, classCount = 1) {
  const isLasting = idTest(() => false)(document);
  function stepOf(/** @type {Element} */ one) {
    const names = [...one.classList].filter((name) => !PATTERNS.state_class.test(name)).slice(0, classCount);
    const id = one.getAttribute("id") ?? "";
    const type = one.localName === "input" && one.getAttribute("type");
    const detail = names.map((name) => `.${CSS.escape(name)}`).join("") || (isLasting(id) ? `#${CSS.escape(id)}` : "");
    return CSS.escape(one.localName) + (detail || (type ? `[type=${CSS.escape(type)}]` : ""));
  }
  const [steps, selectors] = /** @type {string[][]} */ ([[], []]);
  for (let one = /** @type {Element | null} */ (element); one && selectors.length < MAX_SELECTORS; one = parentElementOf(one)) {
    steps.unshift(stepOf(one));
    if (/[.#[]/.test(steps[0]) || one === document.body) selectors.push(steps.join(" > "));
  }
  return selectors;
}

/** The element and its ancestors whose background or opacity affects its text, the innermost first. */
function backgroundsOf(/** @type {Element} */ element) {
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

/** A selector for the texts like this one on the same background. Bars often differ only in a later class. */
function selectorOnBackground(/** @type {Element} */ element) {
  const [background = document.body] = backgroundsOf(element);
  const [place = "body"] = lastingSelectors(background, Infinity);
  return background === element ? place : `${place} ${lastingSelectors(element)[0]?.split(" > ").pop()}`;
}

/**
 * Describes the element of each selector, and its backgrounds. The same rules very likely style a `style_group`.
 * @param {{selectors: string[], to_resize: boolean}} request
 */
function describeStyled({ selectors, to_resize }) {
  const selectorOf = selectorMaker(() => false);
  /** @type {(element: Element) => string} */
  const styleKeyOf = memoize((element) => {
    const parent = drawnParent(element);
    const own = ["class", "style", "type"].map((name) => element.getAttribute(name) ?? "");
    return `${parent ? styleKeyOf(parent) : ""}>${element.localName} ${own.join(" ")} ${getComputedStyle(element).color}`;
  });
  const groupNumber = numberer();
  const describe = memoize((/** @type {Element} */ element) => {
    const { color, backgroundColor, opacity } = getComputedStyle(element);
    const style_group = groupNumber(`${styleKeyOf(element)} ${backgroundColor}`);
    const values = { color, "background-color": backgroundColor, opacity };
    return { selector: selectorOf(element), tag: element.localName, style_group, values };
  });
  const lasting = new Map();
  return selectors.map((selector) => {
    const element = elementToStyle(selector, to_resize);
    if (!element) return null;
    const own = describe(element);
    if (!lasting.has(own.style_group) && element.getRootNode() === document) {
      lasting.set(own.style_group, { selectors: lastingSelectors(element), on_background: selectorOnBackground(element) });
    }
    return { ...own, ...lasting.get(own.style_group), backgrounds: to_resize ? [] : backgroundsOf(element).map(describe) };
  });
}

/** The elements that a rule's selector matches. One that cannot be parsed matches none, as in a style sheet. */
function matchedBy(/** @type {string} */ selector) {
  try {
    return [...document.querySelectorAll(selector)];
  } catch {
    return [];
  }
}

/**
 * Calls `read` while the document, but no shadow root, has this CSS as its last sheet.
 * @template T
 * @param {string} css
 * @param {() => T} read
 */
function readUnder(css, read) {
  const remove = addStyles(css, [document]);
  try {
    return read();
  } finally {
    remove();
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
 * For each marker, the selector and tag of one of each kind of element that it changes from an unexpected value.
 * @param {{markers: Marker[], values: Array<string | null>}} request `values` are the expected ones
 */
function readOverridden({ markers, values }) {
  const selectorOf = selectorMaker(() => false);
  return withoutTransitions(() => markers.map(({ css, selector, property }, marker) => {
    const elements = matchedBy(selector);
    const read = () => elements.map((element) => getComputedStyle(element).getPropertyValue(property));
    const [before, after] = [read(), elements.length ? readUnder(css, read) : []];
    const kinds = new Map();
    elements.forEach((element, i) => {
      const kind = `${before[i]} ${element.localName} ${element.getAttribute("class")}`;
      if (before[i] !== after[i] && before[i] !== values[marker]) kinds.set(kind, element);
    });
    return [...kinds.values()].map((element) => [selectorOf(element), element.localName]);
  }));
}

/**
 * Each distinct way in which a text or a bare background is painted, with the markers that change each of its colours.
 * @param {{markers: Marker[], selectors: string[]}} request `selectors` are those of the failing texts
 */
function readPaintedTexts({ markers, selectors }) {
  const named = new Map(selectors.map((selector) => [describedElement(selector), selector]));
  const showsText = showsTextTest(visibilityTests());
  const hasText = memoize((/** @type {Element} */ one) => named.has(one) || showsText(one) || (one.matches("input,select,textarea") && isRendered(one)));
  const texts = allElements().filter((one) => hasText(one) || (toRgba(getComputedStyle(one).backgroundColor)[3] > 0 && isRendered(one)));
  /** @type {Array<{read: () => string, was: string, slot: {value: Rgba, set_by: number[]}}>} */
  const watched = [];
  const slotsOf = (/** @type {string} */ property) => memoize((/** @type {Element} */ element) => {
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
    size: hasText(element) ? parseFloat(getComputedStyle(element).fontSize) : 0,
    weight: Number(getComputedStyle(element).fontWeight),
  }));
  withoutTransitions(() => markers.forEach(({ css, selector }, marker) => {
    if (!matchedBy(selector).length) return;
    readUnder(css, () => watched.forEach(({ read, was, slot }) => read() !== was && slot.set_by.push(marker)));
  }));
  const distinct = new Map();
  paints.forEach((text, i) => {
    const key = [text.size, text.weight, ...[text.fill, ...text.backgrounds.flatMap(Object.values)].map(Object.values)].join("|");
    if (!distinct.has(key)) distinct.set(key, { text, failing: [], has_others: false });
    if (named.has(texts[i])) distinct.get(key).failing.push(named.get(texts[i]));
    else distinct.get(key).has_others = true;
  });
  return [...distinct.values()];
}

/**
 * By selector, the sizes of the drawn elements that it matches.
 * @param {{selectors: string[], fingerprints: Record<string, string[]>}} request `fingerprints` are by a small control's selector
 */
function readSizes({ selectors, fingerprints }) {
  const small = new Map(Object.entries(fingerprints).map(([selector, own]) => [elementToStyle(selector, true), own]));
  const { isVisible } = visibilityTests();
  const sizeOf = memoize((/** @type {Element} */ element) => {
    const style = getComputedStyle(element);
    const { width, height } = element.getBoundingClientRect();
    const frame = (/** @type {string[]} */ sides) => style.boxSizing === "border-box" ? 0 : sides
      .flatMap((side) => [`padding-${side}`, `border-${side}-width`])
      .reduce((sum, name) => sum + (parseFloat(style.getPropertyValue(name)) || 0), 0);
    const size = { tag: element.localName, display: style.display, width, height, frame: [frame(["left", "right"]), frame(["top", "bottom"])] };
    // A disabled control should grow with the others of its row.
    const counts = isVisible(element) && style.pointerEvents !== "none";
    return small.has(element) || counts ? { ...size, fingerprints: small.get(element) ?? [] } : null;
  });
  return Object.fromEntries(selectors.map((selector) => [selector, matchedBy(selector).map(sizeOf).filter(Boolean)]));
}

/** @param {Scope & {css: string}} request the overflow is read with this CSS added */
function readOverflowUnder({ css, ...scope }) {
  return withoutTransitions(() => readUnder(css, () => readOverflow(scope)));
}

register({
  sheets: listSheets,
  styled: describeStyled,
  overridden: readOverridden,
  "painted-texts": readPaintedTexts,
  sizes: readSizes,
  "overflow-under": readOverflowUnder,
  "any-match": (/** @type {{selectors: string[]}} */ { selectors }) => selectors.map((one) => matchedBy(one).length > 0),
});
