// Focuses and unfocuses a stop of the Tab walk again, so that both states can be compared.

const SURROUNDINGS_PX = 20;
const QUIET_MS = 50;
const MAX_REACTION_MS = 1500;

// How long `awaitQuietDom` waits. It is halved each time that the page fails to go quiet.
let reactionLimit = MAX_REACTION_MS;

/** @type {Set<Element>} the fields in which `noteCarets` found a visible caret */
let caretFields = new Set();

/** Waits until the page's scripts have stopped changing the DOM, as they do while they fade something in. */
async function awaitQuietDom() {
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
  await awaitQuietDom();
}

/** Blurs the focused element so that the page's scripts notice, and then silently undoes any focus trap's reaction. */
async function dropFocus() {
  blurFocused();
  await awaitQuietDom();
  runningRecorder().focusSilently(null);
  finishAnimations();
}

/**
 * Brings a stop into view. It scrolls only if need be, so that one picture without a focus serves many stops.
 * @param {Element} element
 * @returns {Promise<boolean>} whether anything scrolled
 */
async function bringIntoView(element) {
  const position = () => [scrollX, scrollY, element.getBoundingClientRect().x, element.getBoundingClientRect().y].join();
  if (focusedElement()) await dropFocus();
  const before = position();
  const { top, bottom } = element.getBoundingClientRect();
  const isWhollyInView = top > 0 && bottom < innerHeight && uncoveredPoints(element).length > 0;
  if (!isWhollyInView) runningRecorder().restoreScrollAt(element);
  if (coverOf(element)) element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const hasScrolled = position() !== before;
  if (hasScrolled) await awaitQuietDom();
  return hasScrolled;
}

/** Stores which fields have a visible caret, since that shows the focus. It must run before the tab walk, which hides carets. */
function noteCarets() {
  const typedIn = "textarea,[contenteditable]:not([contenteditable=false i]),input:not([type]),input:is(" +
    ["text", "search", "email", "url", "tel", "password", "number"].map((type) => `[type=${type} i]`).join() + ")";
  const { isWithinReach } = visibilityTests();
  caretFields = new Set(selectEverywhere(typedIn).filter((field) => {
    const [red, green, blue, alpha] = toRgba(getComputedStyle(field).caretColor);
    const hasBackgroundColour = toRgba(getComputedStyle(field).backgroundColor).join() === [red, green, blue, 1].join();
    return alpha > 0 && !hasBackgroundColour && !field.matches("[readonly]") && isRendered(field) && isWithinReach(field);
  }));
}

register({
  "note-carets": noteCarets,
  "scroll-to-stop": ({ number }) => bringIntoView(runningRecorder().elements[number]),
  "focus-stop": async ({ number }) => {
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
  "blur-stop": dropFocus,
  "restore-scroll-at-stop": async ({ number }) => {
    runningRecorder().restoreScrollAt(runningRecorder().elements[number]);
    await awaitQuietDom();
  },
  "cover-when-focused": async ({ number, ...scope }) => {
    const element = runningRecorder().elements[number];
    runningRecorder().focusSilently(null);
    runningRecorder().restoreScrollAt(element);
    await focusAgain(element);
    const found = focusedElement() === element ? coverOf(element) : null;
    return found && { cover: describer(maskTest(scope))(found.cover), opacity: found.opacity };
  },
  "is-still-covered": async ({ number, wait }) => {
    await pause(wait);
    await awaitRepaint();
    return coverOf(runningRecorder().elements[number]) !== null;
  },
  "first-in-document": ({ numbers }) => {
    const elements = numbers.map((/** @type {number} */ number) => inTopDocument(runningRecorder().elements[number]));
    const shown = allElements().filter((element) => elements.includes(element));
    const first = shown.find((element) => !element.closest("[aria-hidden=true i]")) ?? shown[0] ?? elements[0];
    return { number: numbers[elements.indexOf(first)], is_editor: first.matches("textarea,[contenteditable],[role=textbox]") };
  },
});
