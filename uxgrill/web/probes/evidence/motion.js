// Puts a page back where a probe should find it.

const FIT_POLL_MS = 100;

let scrollsAtOnce = false;
let returnToPlace = () => {};

function finishAllAnimations() {
  finishAnimations(rootsOf(allElements()));
}

function backToTheTop() {
  if (!scrollsAtOnce) impose("* { scroll-behavior: auto !important }");
  scrollsAtOnce = true;
  /** @type {HTMLElement | null} */ (focusedElement())?.blur();
  scrollAllToTheTop();
}

function scrollAllToTheTop() {
  for (const element of allElements()) if (element.scrollTop) element.scrollTo({ top: 0, behavior: "instant" });
}

/**
 * Charts and tables redraw a moment after a resize, and stick out until then.
 * @param {{patience_ms: number}} request
 */
async function awaitFit({ patience_ms }) {
  const page = document.scrollingElement ?? document.documentElement;
  const fits = () => page.scrollWidth <= page.clientWidth;
  for (let waited = 0; !fits() && waited < patience_ms; waited += FIT_POLL_MS) await pause(FIT_POLL_MS);
  await comeToRest();
  return fits();
}

register({
  "evidence-await-fit": awaitFit,
  "evidence-reset": () => {
    backToTheTop();
    return comeToRest();
  },
  "evidence-to-the-top": async () => {
    await nextFrame();
    scrollAllToTheTop();
    await nextFrame();
  },
  "evidence-next-frame": () => nextFrame(),
  "evidence-keep-place": () => void (returnToPlace = keepScroll()),
  "evidence-return-to-place": () => nextFrame().then(returnToPlace),
});
