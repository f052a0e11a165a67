// Finds where a pointer reaches an element, and reads its styles before and after.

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

register({ "evidence-aim": aimAtSelector, "evidence-aimed-styles": () => awaitRepaint().then(aimedStyles) });
