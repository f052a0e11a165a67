// Gives a tab stop the focus again, and takes it away, so that both can be looked at at leisure.

const SCRIPTS_REACT_MS = 40;
const WATCH_MS = 150;

async function letScriptsReact() {
  await pause(SCRIPTS_REACT_MS);
  await comeToRest();
}

/** @type {Promise<boolean> | null} */
let restlessness = null;

/** Whether a clock or a ticker keeps changing the page. Watched once for each document. */
function changesByItself() {
  restlessness ??= new Promise((resolve) => {
    const observer = new MutationObserver(() => resolve(true));
    observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    pause(WATCH_MS).then(() => resolve(false)).finally(() => observer.disconnect());
  });
  return restlessness;
}

/** @param {Element} element */
async function focusAgain(element) {
  runningRecorder().focusUnheard(null);
  runningRecorder().scrollAsAt(element);
  /** @type {HTMLElement} */ (element).focus(/** @type {FocusOptions} */ ({ preventScroll: true, focusVisible: true }));
  await letScriptsReact();
}

/**
 * @param {Scope} scope
 * @param {Element} element
 */
function describeCover(scope, element) {
  const found = focusedElement() === element ? coverOf(element) : null;
  return found && { cover: describer(maskTest(scope))(found.cover), opacity: found.opacity };
}

register({
  "pose-focused": async ({ number }) => {
    const element = runningRecorder().elements[number];
    const isRestless = await changesByItself();
    await focusAgain(element);
    if (coverOf(element)) {
      element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
      await comeToRest();
    }
    const pictures = selectEverywhere("canvas,iframe,marquee,progress,svg:has(animate,animateTransform),img[src*='.gif' i]");
    return {
      took_focus: focusedElement() === element,
      covered: (coverOf(element)?.opacity ?? 0) > 0,
      may_change_by_itself: isRestless || pictures.some((picture) => samplePoints(picture).length > 0),
    };
  },
  "pose-unfocused": async () => {
    const scrollBack = keepScroll();
    /** @type {HTMLElement | null} */ (focusedElement())?.blur();
    await letScriptsReact();
    runningRecorder().focusUnheard(null); // a trap will have taken it back
    scrollBack();
    finishAnimations(rootsOf(allElements()));
  },
  "cover-when-focused": async ({ number, ...scope }) => {
    const element = runningRecorder().elements[number];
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
