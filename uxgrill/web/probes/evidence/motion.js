// Brings a page to rest without waiting out its transitions.

/** @typedef {{hasten_ms: number}} Haste */

// A tab in the background is not drawn, and would keep the caller waiting for ever.
const FRAME_PATIENCE_MS = 100;

/** @type {CSSStyleSheet | null} */
let instantScrolling = null;
/** @type {Array<[Element, number, number]>} */
let keptPlaces = [];

function frameDrawn() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(() => resolve(true)));
    setTimeout(() => resolve(true), FRAME_PATIENCE_MS);
  });
}

/** @param {Haste} haste */
function hastenAnimations({ hasten_ms }) {
  for (const animation of rootsOf(allElements()).flatMap((root) => root.getAnimations())) {
    const left = Number(animation.effect?.getComputedTiming().endTime) - Number(animation.currentTime);
    if (willFinish(animation) && animation.playbackRate && left <= hasten_ms) animation.finish();
  }
}

function scrolledElements() {
  return allElements().filter((element) => element.scrollTop || element.scrollLeft);
}

function backToTheTop() {
  if (!instantScrolling) {
    instantScrolling = new CSSStyleSheet();
    instantScrolling.replaceSync("* { scroll-behavior: auto !important }");
    try {
      document.adoptedStyleSheets = [...document.adoptedStyleSheets, instantScrolling];
    } catch {
      // Firefox keeps a sandbox from adopting sheets. Smooth scrolling is then waited out.
    }
  }
  const focused = document.activeElement;
  if (focused instanceof HTMLElement) focused.blur();
  for (const element of scrolledElements()) element.scrollTo({ top: 0, behavior: "instant" });
}

/** @param {Haste} haste */
async function comeToRest(haste) {
  backToTheTop();
  await frameDrawn();
  hastenAnimations(haste);
  return true;
}

function keepPlace() {
  keptPlaces = scrolledElements().map((element) => [element, element.scrollLeft, element.scrollTop]);
  return true;
}

function returnToPlace() {
  for (const [element, left, top] of keptPlaces.splice(0)) element.scrollTo({ left, top, behavior: "instant" });
  return true;
}

register({
  "evidence-come-to-rest": comeToRest,
  "evidence-next-frame": frameDrawn,
  "evidence-keep-place": keepPlace,
  "evidence-return-to-place": returnToPlace,
});
