// What a pointer reaches: the touch targets, and the spot on an element, with its styles before and after.

// Reads the element and the properties of the latest `aimAtSelector`. An element that is gone has no styles.
let aimedStyles = () => ({});

/**
 * From the top of the page, scrolls to an element and tells where a pointer reaches it, whether a click would
 * leave the page, and its styles before any hover.
 * @param {{selector: string, properties: string[]}} request
 */
function aimAtSelector(request) {
  backToTheTop();
  const matches = elementsAt(request.selector);
  if (matches.length !== 1) return { matches: matches.length, obstacle: `its selector matches ${matches.length} elements` };
  const [element] = matches;
  const style = /** @type {any} */ (getComputedStyle(element));
  const properties = () => request.properties.map((name) => [name, String(style[name] ?? "")]);
  aimedStyles = () => Object.fromEntries(element.isConnected ? properties() : []);
  finishAnimations();
  let spot = aimAt(element, {});
  const root = rootOf(element);
  if (spot.obstacle) element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  if (spot.obstacle && isRendered(element) && isOnScreen(element)) {
    const { x, y } = spotIn(element.getBoundingClientRect());
    // Slotted text is hit as its host. An image is hovered through what lies over it, such as a caption.
    const showsSlottedText = root instanceof ShadowRoot && root.elementFromPoint(x, y) === root.host;
    if (showsSlottedText || element instanceof HTMLImageElement) spot = { x, y };
  }
  const hit = spot.obstacle ? null : root.elementFromPoint(spot.x ?? 0, spot.y ?? 0);
  const leaves = [element, hit].some((clicked) => drawnClosest(clicked, leavesOnClick));
  return { matches: 1, ...spot, leaves, styles: aimedStyles() };
}

/** Lists the targets that `audit` measures, and the elements that only have a click handler, with their sizes, texts and selectors. */
function readTouchables(/** @type {Scope} */ scope) {
  const isMasked = maskTest(scope);
  const nameOf = accessibleNamer(allElements(), isMasked);
  const selectorOf = bundleSelectorMaker(isMasked);
  return findTargets(scope, `${CONTROLS},[onclick]`).map(({ element, ...facts }) => ({
    ...facts,
    element: { name: element.localName, selector: selectorOf(element) },
    tag: element.localName,
    text: leadingText(element, isMasked, "inner") || nameOf(element),
    is_scripted: !element.matches(CONTROLS),
  }));
}

register({
  "evidence-aim": aimAtSelector,
  "evidence-aimed-styles": () => awaitRepaint().then(aimedStyles),
  "evidence-touchables": readTouchables,
});
