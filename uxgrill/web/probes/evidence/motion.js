// Puts a page back where a probe should find it.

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

register({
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
