// The visible texts whose contrast axe did not judge, as in an app shell whose body has no box.

const CONTRAST_RULE = "color-contrast";
const WCAG_EXEMPTS = ":disabled,[aria-disabled=true i],[inert]";
// axe gives these reasons for text that is merely scrolled out of its pane.
const OUT_OF_VIEW = /^(bgOverlap|elmPartiallyObscur|outsideViewport)/;

/**
 * What lies behind a text by a hit test, where it shares its place with more than its ancestors.
 * @param {Element} element
 * @returns {Array<{background: Rgba, opacity: number}> | "covered" | null} null where only pixels can tell
 */
function layersByHitTest(element) {
  const line = lineBoxes(ownTexts(element))[0];
  const stack = rootOf(element).elementsFromPoint(...centreOf(line));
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

/** Makes a test for text that needs no contrast: disabled, behind a modal dialog, a symbol, or transparent. */
function exemptTest(/** @type {Element[]} */ elements) {
  const modal = elements.findLast((element) => element.matches("dialog:modal"));
  const disabled = elements.filter((element) => element.matches(WCAG_EXEMPTS));
  const theirLabels = new Set(disabled.flatMap(allLabels));
  return (/** @type {Element} */ element) =>
    (modal !== undefined && !drawnContains(modal, element))
    || drawnClosest(element, (outer) => outer.matches(WCAG_EXEMPTS) || theirLabels.has(outer)) !== null
    || isSymbol(element)
    || toRgba(getComputedStyle(element).webkitTextFillColor)[3] === 0;
}

/**
 * The visible texts that axe skipped, or left undecided only for being scrolled away or for a colour that it cannot parse.
 * @param {Scope} scope
 * @param {Set<Element>} lookedAt
 * @param {Map<Element, string>} undecidedReasons axe's reason for each text that it left to a person
 */
function findUnjudgedTexts(scope, lookedAt, undecidedReasons) {
  const visibility = visibilityTests();
  /** @param {Element} element */
  const isScrolledAway = (element) => visibility.clippersOf(element).some((pane) => {
    const [box, edges] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
    return box.bottom > edges.bottom || box.top < edges.top || box.right > edges.right;
  });
  /** @param {Element} element */
  function isUnjudged(element) {
    const reason = undecidedReasons.get(element);
    if (reason === undefined) return !lookedAt.has(element);
    return reason === "colorParse" || (OUT_OF_VIEW.test(reason) && isScrolledAway(element));
  }
  const elements = allElements();
  const shown = elements.filter((element) => isUnjudged(element) && ownTexts(element).length).filter(showsTextTest(visibility));
  if (!shown.length) return [];
  const [isExempt, isInScope, isMasked, layersBehind] = [exemptTest(elements), scopeTest(scope), maskTest(scope), layerFinder(visibility)];
  return shown.filter((element) => isInScope(element) && !isExempt(element)).flatMap((element) => {
    const layers = layersBehind(element) ?? (visibility.styleOf(element).textShadow === "none" ? layersByHitTest(element) : null);
    return layers === "covered" ? [] : { element, paint: { ...textFacts(element, isMasked), layers } };
  });
}

/**
 * Splits the texts that axe did not judge. Those with known colours are `unjudged`, for the core to judge.
 * Those that only pixels can decide join axe's own `incomplete`.
 * @param {any} results axe's
 * @param {Set<Element>} lookedAt the texts that were clear, or that axe judged or left undecided
 * @param {(node: any) => Element} elementOf
 * @param {Scope} scope
 */
function withUnjudgedTexts(results, lookedAt, elementOf, scope) {
  /** @param {any[]} rules */
  const contrastIn = (rules) => rules.find((rule) => rule.id === CONTRAST_RULE);
  const rule = contrastIn([...results.incomplete, ...results.violations, ...results.passes, ...results.inapplicable]);
  if (!rule || rule.error) return { unjudged: [], incomplete: results.incomplete };
  /** @type {any[]} */
  const undecided = contrastIn(results.incomplete)?.nodes ?? [];
  const undecidedReasons = new Map(undecided.map((node) => [elementOf(node), node.any?.[0]?.data?.messageKey ?? ""]));
  const texts = findUnjudgedTexts(scope, lookedAt, undecidedReasons);
  const unjudged = texts.filter(({ paint }) => paint.layers);
  const settled = new Set(unjudged.map(({ element }) => element));
  const failureSummary = "Fix any of the following:\n  The text lies over a picture, a gradient or another element";
  const nodes = [
    ...undecided.filter((node) => !settled.has(elementOf(node))),
    ...texts.filter(({ element, paint }) => !paint.layers && !undecidedReasons.has(element)).map(({ element }) => ({ element, impact: "serious", failureSummary })),
  ];
  const others = results.incomplete.filter((/** @type {any} */ other) => other.id !== CONTRAST_RULE);
  return { unjudged, incomplete: nodes.length ? [...others, { ...rule, nodes }] : others };
}
