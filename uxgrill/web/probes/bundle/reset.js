// Puts a page into the state in which a probe should find it: at the top, with no focus, and redrawn.

const FIT_POLL_MS = 100;

// Whether `backToTheTop` has turned smooth scrolling off.
let scrollsAtOnce = false;
// Restores the scroll position that `evidence-keep-place` saved.
let returnToPlace = () => {};

/** Drops the focus and scrolls everything to the top. */
function backToTheTop() {
  if (!scrollsAtOnce) addStyles("* { scroll-behavior: auto !important }");
  scrollsAtOnce = true;
  blurFocused();
  scrollAllToTheTop();
}

function scrollAllToTheTop() {
  for (const element of allElements()) if (element.scrollTop) element.scrollTo({ top: 0, behavior: "instant" });
}

/**
 * Waits until the page fits the width of its window, and returns whether it does.
 * Charts and tables redraw a moment after a resize, and stick out until then.
 * @param {{timeout_ms: number}} request
 */
async function awaitFit({ timeout_ms }) {
  const page = pageScroller();
  const fits = () => page.scrollWidth <= page.clientWidth;
  for (let waited = 0; !fits() && waited < timeout_ms; waited += FIT_POLL_MS) await pause(FIT_POLL_MS);
  await awaitRepaint();
  return fits();
}

/** Whether the page is too wide, and holds a drawing that is too wide and that a script may have sized. */
function hasWideChart() {
  const page = pageScroller();
  const isWide = (/** @type {Element} */ drawing) => drawing.getBoundingClientRect().right > page.clientWidth;
  return document.scripts.length > 0 && page.scrollWidth > page.clientWidth && selectEverywhere("canvas,svg").some(isWide);
}

register({
  "evidence-has-wide-chart": hasWideChart,
  "evidence-await-fit": awaitFit,
  "evidence-reset": () => {
    backToTheTop();
    return awaitRepaint();
  },
  "evidence-to-the-top": async () => {
    await nextFrame();
    scrollAllToTheTop();
    await nextFrame();
  },
  "evidence-next-frame": () => nextFrame(),
  "evidence-keep-place": () => void (returnToPlace = saveScroll()),
  "evidence-return-to-place": () => nextFrame().then(returnToPlace),
});
