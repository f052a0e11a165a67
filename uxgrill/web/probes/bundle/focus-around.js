// What changes in and around a tab stop when it has the focus: a highlight is often drawn by another element.

const MAX_RELATIVES = 60;
const WRAPPER_LEVELS = 4;

/**
 * The elements that might show that a tab stop has the focus.
 * @param {Element} stop
 * @returns {Element[]} it, what it holds, its labels and neighbours with what they hold, and its wrappers
 */
function relativesOf(stop) {
  /** @type {Set<Element>} */
  const found = new Set();
  /** @param {Node | null} node */
  function addWhole(node) {
    if (!(node instanceof Element) || found.size >= MAX_RELATIVES) return;
    found.add(node);
    for (const child of drawnChildren(node)) addWhole(child);
  }
  [stop, ...nativeLabels(stop), stop.nextElementSibling, stop.previousElementSibling].forEach(addWhole);
  let wrapper = drawnParent(stop);
  for (let level = 0; wrapper && level < WRAPPER_LEVELS; level++, wrapper = drawnParent(wrapper)) {
    // What lights up for several stops does not tell which has the focus. A field may share it with its buttons.
    const otherStops = wrapper.querySelectorAll(stop.matches("input,textarea") ? SHOWS_TYPED_TEXT : TABBABLE);
    if ([...otherStops].some((other) => other !== stop && isRendered(other))) break;
    found.add(wrapper);
    addWhole(wrapper.nextElementSibling?.querySelector(TABBABLE) ? null : wrapper.nextElementSibling);
  }
  return [...found];
}

/**
 * The styles of an element, or of its pseudo-element, that could show a focus.
 * @param {Element} element
 * @param {string | null} pseudo
 * @returns {Record<string, string> | null} null where nothing of it is drawn
 */
function drawnStyles(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  const { width, height } = element.getBoundingClientRect();
  const isThere = pseudo ? !/^(none|normal)$/.test(style.content) && style.display !== "none" : width > 0 && height > 0;
  const isCollapsed = /^matrix\((0, 0,|[^,]*, [^,]*, 0, 0,)/.test(style.transform) || (pseudo && style.width === "0px" && style.borderWidth === "0px");
  if (!isThere || isCollapsed || !isRendered(element) || style.opacity === "0" || style.visibility !== "visible") return null;
  const names = [...FOCUS_STYLES, ...foregroundProperties(element, pseudo ? style.content : null)];
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)]));
}

/**
 * The properties that colour an element's own text or drawing, if it has any.
 * @param {Element} element
 * @param {string | null} content that of a pseudo-element
 */
function foregroundProperties(element, content) {
  if (content === null ? ownTexts(element).length : !/^"\s*"$/.test(content)) return ["-webkit-text-fill-color", "font-weight"];
  if (content === null && (element instanceof SVGGeometryElement || element instanceof SVGUseElement)) return ["fill", "stroke"];
  return content === null && element instanceof HTMLImageElement ? ["filter"] : [];
}

/**
 * Focuses each stop in turn, and lists the styles that change in and around it. Null is for a stop where styles cannot tell.
 * @param {{selectors: string[]}} request
 */
async function readFocusAround({ selectors }) {
  const roots = allRoots();
  const { clippersOf } = visibilityTests();
  finishAnimations();
  const resume = pauseMotion();
  const stops = [];
  for (const selector of selectors) {
    const stop = /** @type {HTMLElement | undefined} */ (elementsAt(selector)[0]);
    const parts = (stop ? relativesOf(stop) : []).flatMap((element) => [null, "::before", "::after"].map((pseudo) => ({ element, pseudo })));
    const look = async () => {
      await pause(0);
      finishAnimations(roots);
      return parts.map(({ element, pseudo }) => drawnStyles(element, pseudo));
    };
    stop?.focus({ preventScroll: true });
    const focused = await look();
    const took = focusedElement() === stop;
    blurFocused();
    const unfocused = await look();
    const changes = parts.flatMap(({ element, pseudo }, i) => {
      if (Object.keys({ ...focused[i], ...unfocused[i] }).every((name) => focused[i]?.[name] === unfocused[i]?.[name])) return [];
      const { backdrop, backdrop_uncertain } = exposureOf(element, clippersOf);
      return [{ before: unfocused[i], after: focused[i], backdrop: pseudo || backdrop_uncertain ? null : backdrop }];
    });
    // Styles do not tell what a script paints.
    const hasCanvas = stop?.matches("canvas,:has(canvas)");
    stops.push(took && !hasCanvas ? changes : null);
  }
  resume();
  return stops;
}

register({ "evidence-focus-around": readFocusAround });
