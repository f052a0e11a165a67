// The visible texts of a page, each with the colours that its ancestors put behind it.

// One range serves all callers, as the browser updates every range that was ever made until it is collected.
const TEXT_RANGE = new Range();
const DRAWS_A_PICTURE = "img,svg,video,canvas,picture,object,embed,iframe";

/** @type {Element[]} the texts that probes refer to by number; only `listTexts` sets it */
let listedTexts = [];

/** The boxes in which text nodes are drawn, one for each piece of a line. */
function lineBoxes(/** @type {Text[]} */ texts) {
  const lines = [];
  for (const text of texts) {
    TEXT_RANGE.selectNodeContents(text);
    const boxes = TEXT_RANGE.getClientRects();
    for (let i = 0; i < boxes.length; i++) if (boxes[i].width > 0 && boxes[i].height > 0) lines.push(boxes[i]);
  }
  return lines;
}

/**
 * Moves the shared range to a stretch of one text node, and returns it.
 * @param {Text} node
 * @param {number} start
 * @param {number} end
 */
function rangeOf(node, start, end) {
  TEXT_RANGE.setStart(node, start);
  TEXT_RANGE.setEnd(node, end);
  return TEXT_RANGE;
}

/**
 * The element with a box that draws this one's text: itself, unless it is `display: contents`.
 * @param {Element} element
 * @param {(element: Element) => CSSStyleDeclaration} styleOf
 */
function boxHolder(element, styleOf) {
  return drawnClosest(element, (outer) => styleOf(outer).display !== "contents") ?? element;
}

/**
 * Makes a test for HTML elements whose own text a sighted person can see, or scroll to.
 * @param {Visibility} visibility
 */
function showsTextTest({ styleOf, isWithinReach }) {
  const isCutAway = selfOrAncestorTest((element) => isCutToNothing(styleOf(element)));
  return (/** @type {Element} */ element) => {
    if (!(element instanceof HTMLElement) || element.matches("script,style,noscript,textarea,option")) return false;
    const holder = boxHolder(element, styleOf);
    const texts = ownTexts(element);
    if (!texts.length || !isRendered(holder) || isCutAway(holder)) return false;
    return lineBoxes(texts).some((line) => isWithinReach(holder, line, true));
  };
}

/**
 * The words, size, weight and colour of an element's own text.
 * @param {Element} element
 * @param {(element: Element) => boolean} isMasked
 */
function textFacts(element, isMasked) {
  const style = getComputedStyle(element);
  const text = ownWords(element);
  return {
    tag: element.localName,
    text: isMasked(element) ? "" : shortened(text, SNIPPET_VALUE_LENGTH),
    length: [...text].length,
    size: parseFloat(style.fontSize),
    weight: Number(style.fontWeight),
    fill: toRgba(style.webkitTextFillColor),
  };
}

/** Whether a style paints a background: an image, or a colour that is not fully transparent. */
function hasBackground(/** @type {CSSStyleDeclaration} */ style) {
  return style.backgroundImage !== "none" || toRgba(style.backgroundColor)[3] > 0;
}

/**
 * Makes a test for text that shares its place with something painted, other than its own ancestors.
 * @param {Element[]} elements
 * @param {Visibility} visibility
 */
function sharesPlaceTest(elements, { styleOf, clippersOf }) {
  const painted = boxIndex();
  for (const element of elements) {
    if (!(hasBackground(styleOf(element)) || element.matches(DRAWS_A_PICTURE)) || !isRendered(element)) continue;
    for (const box of element.getClientRects()) painted.add(edgesOf(box), element);
  }
  /**
   * What is scrolled out of its container only seems to lie over what follows the container.
   * @param {Element} element
   * @param {Edges} line
   */
  const showsAt = (element, line) => clippersOf(element).every((clipper) => overlap(clipper.getBoundingClientRect(), line));
  /** @type {(element: Element | null) => Element[]} */
  const selfAndAncestors = memoize((element) => (element ? [element, ...selfAndAncestors(drawnParent(element))] : []));
  return (/** @type {Element} */ owner, /** @type {Edges} */ line, counts = (/** @type {Element} */ _) => true) =>
    painted.some(line, (box, element) =>
      overlap(box, line) && !selfAndAncestors(owner).includes(element) && counts(element) && showsAt(element, line) && showsAt(owner, line));
}

/**
 * Makes a function for the backgrounds and opacities behind a text, innermost first.
 * It gives null where only pixels can tell.
 * @param {Visibility} visibility
 */
function layerFinder(visibility, sharesPlace = sharesPlaceTest(allElements(), visibility)) {
  const { styleOf, clippersOf } = visibility;
  const root = document.documentElement;
  const scheme = `${styleOf(root).colorScheme} ${document.querySelector("meta[name=color-scheme i]")?.getAttribute("content")}`;
  const hasWhiteCanvas = !/dark/.test(scheme) && !matchMedia("(forced-colors: active)").matches;

  /** @param {Element} element */
  function factsOf(element) {
    const style = styleOf(element);
    const hasPseudoLayer = ["::before", "::after"].some((name) => {
      const pseudo = getComputedStyle(element, name);
      return pseudo.content !== "none" && /absolute|fixed/.test(pseudo.position) && hasBackground(pseudo);
    });
    const hasBox = style.display !== "contents";
    const colour = toRgba(style.backgroundColor);
    const background = colour[3] > 0 && !(hasBox && style.visibility === "visible") ? toRgba("rgba(0, 0, 0, 0)") : colour;
    return {
      element,
      background,
      opacity: hasBox ? Number(style.opacity) : 1,
      box: background[3] > 0 && element !== document.body && element !== root ? edgesOf(element.getBoundingClientRect()) : null,
      isFiltered: style.filter !== "none" || style.mixBlendMode !== "normal",
      isPictured: hasPseudoLayer || style.backgroundImage !== "none" || style.backdropFilter !== "none"
        || (colour[3] > 0 && style.backgroundClip === "text") || style.boxShadow.includes("inset"),
    };
  }

  /** @type {(element: Element) => Array<ReturnType<typeof factsOf>>} of the element and its ancestors, those that paint anything */
  const paintersOf = memoize((/** @type {Element} */ element) => {
    const [facts, parent] = [factsOf(element), drawnParent(element)];
    const outer = parent ? paintersOf(parent) : [];
    return facts.background[3] > 0 || facts.opacity < 1 || facts.isFiltered || facts.isPictured ? [facts, ...outer] : outer;
  });

  /** @param {Element} element */
  function layersBehind(element, lines = lineBoxes(ownTexts(element)).map(edgesOf)) {
    if (styleOf(element).textShadow !== "none" || lines.some((line) => sharesPlace(element, line))) return null;
    const layers = [];
    let showsThrough = true;
    for (const { element: outer, background, opacity, box, isFiltered, isPictured } of paintersOf(element)) {
      const hasLeft = box && !lines.every((line) => overlap(line, box)) && !clippersOf(element).some((pane) => drawnContains(outer, pane));
      if (isFiltered || (showsThrough && (isPictured || hasLeft))) return null;
      if (background[3] > 0 || opacity < 1) layers.push({ background, opacity });
      showsThrough = opacity < 1 || (showsThrough && background[3] < 1);
    }
    return showsThrough && !hasWhiteCanvas ? null : layers;
  }
  return layersBehind;
}

/** Stores the elements that later probes mean by a text's number. */
function listTexts(/** @type {Element[]} */ elements) {
  return (listedTexts = elements);
}

/** Lists each visible text in scope with its colour and the layers behind it, from which the core works out contrast. */
function readTextPaints(/** @type {Scope} */ scope) {
  const visibility = visibilityTests();
  const [isMasked, layersBehind] = [maskTest(scope), layerFinder(visibility)];
  const texts = listTexts(allElements().filter(showsTextTest(visibility)).filter(scopeTest(scope)));
  return texts.map((element) => ({ ...textFacts(element, isMasked), layers: layersBehind(element) }));
}

/**
 * Whether an element's own text is a symbol or an icon, and not words.
 * A single letter counts if it looks like a cross, or if its control has another name.
 * @param {Element} element
 */
function isSymbol(element) {
  const text = ownTexts(element).map((node) => node.data).join("").trim();
  const isLoneLetter = /^\p{L}$/u.test(text) && (/x/i.test(text) || element.closest(CONTROLS)?.hasAttribute("aria-label"));
  const isLigature = /icon|material symbols/i.test(getComputedStyle(element).fontFamily);
  return text !== "" && Boolean(isLoneLetter || isLigature || !/[\p{L}\p{N}]/u.test(text));
}

register({ "text-paints": readTextPaints });
