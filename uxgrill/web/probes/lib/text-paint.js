// The visible texts of a page, with their lines, type and colours.

// One range serves all callers, as the browser updates every range that was ever made until it is collected.
const TEXT_RANGE = new Range();
const FORCED_COLOURS = matchMedia("(forced-colors: active)");
const FIELDS_WITH_TEXT = "select,textarea,input:not([type=checkbox i],[type=radio i],[type=range i],[type=color i],[type=image i])";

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

/** The boxes of an element's own text. The DOM does not give those of a field, so its content box stands in. */
function textLines(/** @type {Element} */ element) {
  if (!element.matches(FIELDS_WITH_TEXT)) return lineBoxes(ownTexts(element)).map(edgesOf);
  const [{ left, top, right, bottom }, style] = [element.getBoundingClientRect(), getComputedStyle(element)];
  const inset = (/** @type {string} */ side) => parseFloat(style.getPropertyValue(`padding-${side}`)) + parseFloat(style.getPropertyValue(`border-${side}-width`));
  return [{ left: left + inset("left"), top: top + inset("top"), right: right - inset("right"), bottom: bottom - inset("bottom") }];
}

/** Whether a field shows a placeholder that has words. */
function showsPlaceholder(/** @type {Element} */ element) {
  return /[\p{L}\p{N}]/u.test(element.getAttribute("placeholder") ?? "") && element.matches(":placeholder-shown");
}

/** The colour in which a style's text is drawn. Forced colours replace `color`, and the author's fill is ignored. */
function fillOf(/** @type {CSSStyleDeclaration} */ style) {
  return toRgba(FORCED_COLOURS.matches && style.forcedColorAdjust === "auto" ? style.color : style.webkitTextFillColor);
}

/**
 * The words, size, weight and colour of an element's own text, or of its placeholder. A field's value is never read.
 * @param {Element} element
 * @param {(element: Element) => boolean} isMasked
 */
function textFacts(element, isMasked) {
  const isPlaceholder = showsPlaceholder(element);
  const style = getComputedStyle(element, isPlaceholder ? "::placeholder" : null);
  const text = element.matches(FIELDS_WITH_TEXT) ? "" : ownWords(element);
  const [red, green, blue, alpha] = fillOf(style);
  return {
    tag: element.localName,
    text: isMasked(element) ? "" : shortened(text, SNIPPET_VALUE_LENGTH),
    length: [...text].length,
    size: parseFloat(style.fontSize),
    weight: Number(style.fontWeight),
    fill: /** @type {Rgba} */ ([red, green, blue, isPlaceholder ? alpha * Number(style.opacity) : alpha]),
  };
}

/** Stores the elements that later probes mean by a text's number. */
function listTexts(/** @type {Element[]} */ elements) {
  return (listedTexts = elements);
}

/** Lists each visible text in scope with its colour and the layers behind it, from which the core works out contrast. */
function readTextPaints(/** @type {Scope} */ scope) {
  const visibility = visibilityTests();
  const [isMasked, { backdropOf }] = [maskTest(scope), backdropFinder(visibility)];
  const texts = listTexts(allElements().filter(showsTextTest(visibility)).filter(scopeTest(scope)));
  return texts.map((element) => ({ ...textFacts(element, isMasked), ...backdropOf(element, textLines(element)) }));
}

/**
 * Whether an element's own text is a symbol or an icon, and not words.
 * A single letter counts if it looks like a cross, is hidden from screen readers, or if its control has another name.
 * A single Chinese, Japanese or Korean character is a word.
 * @param {Element} element
 */
function isSymbol(element) {
  const text = ownTexts(element).map((node) => node.data).join("").trim();
  const isLoneLetter = /^(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}])\p{L}$/u.test(text)
    && (/x/i.test(text) || element.closest("[aria-hidden=true i]") || element.closest(CONTROLS)?.hasAttribute("aria-label"));
  const isLigature = /icon|material symbols/i.test(getComputedStyle(element).fontFamily);
  return text !== "" && Boolean(isLoneLetter || isLigature || !/[\p{L}\p{N}]/u.test(text));
}

register({ "text-paints": readTextPaints });
