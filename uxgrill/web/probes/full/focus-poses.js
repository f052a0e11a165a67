// Gives a tab stop the focus again, and takes it away, so that both can be looked at at leisure.

const SURROUNDINGS_PX = 20;
const QUIET_MS = 50;
const LONGEST_REACTION_MS = 1500;

// Shortened for a page that keeps failing to come to rest.
let reactionLimit = LONGEST_REACTION_MS;

/** @type {Set<Element>} */
let caretFields = new Set();

/** Until the page's scripts have stopped changing it, as they do while they fade something in. */
async function letScriptsReact() {
  let hasChanged = true;
  const observer = new MutationObserver(() => (hasChanged = true));
  observer.observe(document, { subtree: true, childList: true, attributes: true });
  for (const end = performance.now() + reactionLimit; hasChanged && performance.now() < end; ) {
    hasChanged = false;
    await nextFrame();
    finishAnimations();
    await pause(QUIET_MS);
  }
  if (hasChanged) reactionLimit = Math.max(reactionLimit / 2, QUIET_MS);
  observer.disconnect();
  finishAnimations();
}

/** @param {Element} element */
async function focusAgain(element) {
  /** @type {HTMLElement} */ (element).focus(/** @type {FocusOptions} */ ({ preventScroll: true, focusVisible: true }));
  await letScriptsReact();
}

/** The page's own scripts hear of it, and a trap of theirs is then overruled. */
async function dropFocus() {
  blurFocused();
  await letScriptsReact();
  runningRecorder().focusUnheard(null);
  finishAnimations();
}

/** @param {Element} element */
function isWhollyInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top > 0 && bottom < innerHeight && uncoveredPoints(element).length > 0;
}

/**
 * Scrolls only if need be, so that one picture without a focus serves many stops.
 * @param {Element} element
 * @returns {Promise<boolean>} whether anything scrolled
 */
async function bringIntoView(element) {
  const place = () => [scrollX, scrollY, element.getBoundingClientRect().x, element.getBoundingClientRect().y].join();
  if (focusedElement()) await dropFocus();
  const before = place();
  if (!isWhollyInView(element)) runningRecorder().scrollAsAt(element);
  if (coverOf(element)) element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const hasScrolled = place() !== before;
  if (hasScrolled) await letScriptsReact();
  return hasScrolled;
}

/**
 * @param {Scope} scope
 * @param {Element} element
 */
function describeCover(scope, element) {
  const found = focusedElement() === element ? coverOf(element) : null;
  return found && { cover: describer(maskTest(scope))(found.cover), opacity: found.opacity };
}

/** A field's caret shows where the focus is. The walk hides carets, so this is asked before it. */
function noteCarets() {
  const typedIn = "textarea,[contenteditable]:not([contenteditable=false i]),input:not([type]),input:is(" +
    ["text", "search", "email", "url", "tel", "password", "number"].map((type) => `[type=${type} i]`).join() + ")";
  const { isWithinReach } = sight();
  caretFields = new Set(selectEverywhere(typedIn).filter((field) => {
    const [red, green, blue, alpha] = toRgba(getComputedStyle(field).caretColor);
    const hasColourOfGround = toRgba(getComputedStyle(field).backgroundColor).join() === [red, green, blue, 1].join();
    return alpha > 0 && !hasColourOfGround && !field.matches("[readonly]") && isRendered(field) && isWithinReach(field);
  }));
}

register({
  "note-carets": noteCarets,
  "pose-in-view": ({ number }) => bringIntoView(runningRecorder().elements[number]),
  "pose-focused": async ({ number }) => {
    const element = runningRecorder().elements[number];
    await focusAgain(element);
    const view = /** @type {VisualViewport} */ (visualViewport);
    const boxes = [element, ...nativeLabels(element)].map((one) => one.getBoundingClientRect());
    const surroundings = [
      Math.min(...boxes.map((box) => box.left)) - SURROUNDINGS_PX - view.offsetLeft,
      Math.min(...boxes.map((box) => box.top)) - SURROUNDINGS_PX - view.offsetTop,
      Math.max(...boxes.map((box) => box.right)) + SURROUNDINGS_PX - view.offsetLeft,
      Math.max(...boxes.map((box) => box.bottom)) + SURROUNDINGS_PX - view.offsetTop,
    ];
    return {
      took_focus: focusedElement() === element,
      covered: (coverOf(element)?.opacity ?? 0) > 0,
      has_caret: caretFields.has(element) && samplePoints(element).length > 0,
      may_open_panel: element.matches(`${FIELDS},[aria-expanded],[aria-haspopup]`) && !element.matches("[type=checkbox i],[type=radio i],select")
        && !drawnWithin(element, DIALOGS),
      surroundings: surroundings.map((edge) => edge / view.width),
    };
  },
  "pose-unfocused": dropFocus,
  "scroll-as-at": async ({ number }) => {
    runningRecorder().scrollAsAt(runningRecorder().elements[number]);
    await letScriptsReact();
  },
  "cover-when-focused": async ({ number, ...scope }) => {
    const element = runningRecorder().elements[number];
    runningRecorder().focusUnheard(null);
    runningRecorder().scrollAsAt(element);
    await focusAgain(element);
    return describeCover(scope, element);
  },
  "is-still-covered": async ({ number, wait }) => {
    await pause(wait);
    await comeToRest();
    return coverOf(runningRecorder().elements[number]) !== null;
  },
  "first-in-document": ({ numbers }) => {
    const elements = numbers.map((/** @type {number} */ number) => inTopDocument(runningRecorder().elements[number]));
    const shown = allElements().filter((element) => elements.includes(element));
    const first = shown.find((element) => !element.closest("[aria-hidden=true i]")) ?? shown[0] ?? elements[0];
    return { number: numbers[elements.indexOf(first)], is_editor: first.matches("textarea,[contenteditable],[role=textbox]") };
  },
});
