// The visible texts whose contrast uxgrill judges itself: those that axe skipped or left open, and those that are drawn
// with an effect that axe does not see, such as a filter or a dark colour scheme.

const CONTRAST_RULE = "color-contrast";
const WCAG_EXEMPTS = ":disabled,[aria-disabled=true i],[inert]";
// axe gives these reasons for text that is merely scrolled out of its pane.
const OUT_OF_VIEW = /^(bgOverlap|elmPartiallyObscur|outsideViewport)/;
// With these reasons axe knows the colours, and only doubts that the text is meant to be read.
const MAY_BE_NO_TEXT = /^(equalRatio|shortTextContent)$/;
const POINTER_OR_FOCUS = ["hover", "active", "focus", "focus-within", "focus-visible"];

/**
 * What one run of axe knows about the page's texts.
 * @param {number} ratio the contrast from which a text surely passes
 */
function textReading(ratio) {
  const visibility = visibilityTests();
  const finder = backdropFinder(visibility);
  return { ratio, visibility, ...finder, isClear: memoize(clearTextTest(ratio, visibility, finder)), givenToAxe: new Set() };
}

/**
 * What lies behind a text by a hit test, where it shares its place with more than its ancestors.
 * @param {Element} element
 * @returns {Layer[] | "covered" | null} null where only pixels can tell
 */
function layersByHitTest(element) {
  const { left, top, right, bottom } = textLines(element)[0];
  const stack = rootOf(element).elementsFromPoint((left + right) / 2, (top + bottom) / 2);
  const depth = stack.indexOf(element);
  if (depth < 0 || drawnClosest(element, (outer) => getComputedStyle(outer).opacity !== "1")) return null;
  const above = stack.slice(0, depth).map(opacityOfCover);
  if (above.some(Boolean)) return above.includes(1) ? "covered" : null;
  const layers = [];
  for (const layer of stack.slice(depth)) {
    const style = getComputedStyle(layer);
    if (style.backgroundImage !== "none" || style.filter !== "none" || style.opacity !== "1" || layer.matches(DRAWS_A_PICTURE)) return null;
    layers.push({ background: toRgba(style.backgroundColor), opacity: 1 });
    if (toRgba(style.backgroundColor)[3] === 1) return layers;
  }
  return null;
}

/** Makes a test for text that needs no contrast: disabled, or behind a modal dialog. */
function exemptTest(/** @type {Element[]} */ elements) {
  const modal = elements.findLast((element) => element.matches("dialog:modal"));
  const theirLabels = new Set(elements.filter((element) => element.matches(WCAG_EXEMPTS)).flatMap(allLabels));
  const isDisabled = selfOrAncestorTest((element) => element.matches(WCAG_EXEMPTS) || theirLabels.has(element));
  return (/** @type {Element} */ element) => (modal !== undefined && !drawnContains(modal, element)) || isDisabled(element);
}

/** Makes a test for a text that its author may well have meant to hide, if it has the colour of its background. */
function meantToHideTest() {
  /** @type {(rule: any) => string[]} the selectors of the rules that recolour an element under the pointer or with the focus */
  function revealingSelectors(rule) {
    const [written, inner] = [rule.selectorText, rule.cssRules?.length ? [...rule.cssRules].flatMap(revealingSelectors) : []];
    const selector = written?.includes(":") ? withoutPseudos(written, POINTER_OR_FOCUS) : written;
    return selector !== written && /(^| )(color|background)/.test(rule.style.cssText) ? [selector, ...inner] : inner;
  }
  const revealedIn = memoize((/** @type {Root} */ root) => [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(rulesOf).flatMap(revealingSelectors));
  /** A spoiler is a bar in the colour of its text. Any button changes its colours under the pointer. */
  const isSpoiler = (/** @type {Element} */ element) => hasBackground(getComputedStyle(element))
    && !drawnWithin(element, `${CONTROLS},tr`) && revealedIn(rootOf(element)).some((selector) => matchesRule(element, selector));
  return (/** @type {Element} */ element) =>
    drawnWithin(element, `[aria-hidden=true i],${SELECTORS.hides_its_text}`) !== null
    || parseFloat(getComputedStyle(element).fontSize) <= THRESHOLDS.unreadable_font_max_px
    || (showsPlaceholder(element) && allLabels(element).length > 0) // a floating label stands in for it
    || (fragmentOf(element) !== null && PATTERNS.skip_link_text.test(ownWords(element)))
    || isSpoiler(element);
}

/** Why low contrast in a text may be no fault, or "" if there is no such reason. */
function excuseOf(/** @type {Element} */ element) {
  if (element.closest(SELECTORS.logo)) return "it may be part of a logo, which WCAG exempts";
  if (element.matches("input,textarea") && !showsPlaceholder(element) && !(/** @type {HTMLInputElement} */ (element).value)) return "the field is empty";
  const box = element.getBoundingClientRect();
  const isOnVideo = [...document.getElementsByTagName("video")].some((video) => overlap(video.getBoundingClientRect(), box));
  return isOnVideo ? "it lies on a video, of which one frame was seen" : "";
}

/**
 * Lists the texts for the core to judge, as its `UnjudgedText`. One that surely passes is left out, unless axe reported it.
 * @param {ReturnType<typeof textReading>} texts
 * @param {any} results axe's
 * @param {(node: any) => Element} elementOf
 * @param {Scope} scope
 */
function findUnjudgedTexts({ ratio, visibility, backdropOf, isClear, givenToAxe }, results, elementOf, scope) {
  /** @param {any[]} rules */
  const contrastIn = (rules) => rules.find((rule) => rule.id === CONTRAST_RULE);
  const rule = contrastIn([...results.incomplete, ...results.violations, ...results.passes, ...results.inapplicable]);
  if (!rule || rule.error) return [];
  /** @type {(rules: any[]) => Map<Element, any>} */
  const dataByElement = (rules) => new Map(contrastIn(rules)?.nodes.map((/** @type {any} */ node) => [elementOf(node), node.any?.[0]?.data ?? {}]));
  const [undecided, violations, elements] = [dataByElement(results.incomplete), dataByElement(results.violations), allElements()];
  const [isExempt, isMeantToHide, showsText] = [exemptTest(elements), meantToHideTest(), showsTextTest(visibility)];
  const [isInScope, isMasked] = [scopeTest(scope), maskTest(scope)];

  /** @param {Element} element */
  const isScrolledAway = (element) => visibility.clippersOf(element).some((pane) => !encloses(pane.getBoundingClientRect(), element.getBoundingClientRect()));
  /** @param {Element} element */
  const isShown = (element) => (element.matches(FIELDS_WITH_TEXT)
    ? (givenToAxe.has(element) || showsPlaceholder(element)) && isRendered(element) && visibility.isWithinReach(element) && !isCutToNothing(visibility.styleOf(element))
    : ownTexts(element).length > 0 && !(isRendered(element) && isClear(element)) && showsText(element));

  return elements.filter((element) => isShown(element) && isInScope(element) && !isExempt(element)).flatMap((element) => {
    const [doubt, backdrop] = [undecided.get(element), backdropOf(element, textLines(element))];
    const effect = backdrop.effect || (showsPlaceholder(element) ? "placeholder" : "");
    if (givenToAxe.has(element) && !doubt && !effect) return [];
    let { layers } = backdrop;
    if (!layers && !backdrop.effect && MAY_BE_NO_TEXT.test(doubt?.messageKey) && doubt.bgColor) layers = [{ background: toRgba(doubt.bgColor), opacity: 1 }];
    const mayHitTest = !doubt || doubt.messageKey === "colorParse" || (OUT_OF_VIEW.test(doubt.messageKey) && isScrolledAway(element));
    if (!layers && backdrop.isOverlapped && mayHitTest) {
      const found = layersByHitTest(element);
      if (found === "covered") return [];
      layers = found;
    }
    const paint = { ...textFacts(element, isMasked), layers, effect, look: backdrop.look };
    const isCutOut = paint.fill[3] === 0 && drawnClosest(element, (outer) => visibility.styleOf(outer).backgroundClip === "text");
    const [is_symbol, contrast] = [isSymbol(element), flatContrast(paint.fill, layers)];
    const may_be_hidden = paint.fill[3] === 0 ? !isCutOut : contrast < ratio && isMeantToHide(element);
    const surelyPasses = is_symbol || (paint.fill[3] === 0 && !isCutOut) || contrast >= ratio;
    // A placeholder that passes says nothing about the text that will be typed.
    const isReported = violations.has(element) || (doubt && !(showsPlaceholder(element) && doubt.messageKey === "emptyValue"));
    if (surelyPasses && !isReported) return [];
    return { element, paint, is_symbol, may_be_hidden, excuse: doubt || !layers ? excuseOf(element) : "" };
  });
}
