// Changes how a page is drawn for a while, and waits for it to be drawn.

const MAX_FRAME_WAIT_MS = 200;

/**
 * Adds CSS to these roots, which by default are the document and all its shadow roots.
 * A constructed sheet passes any content security policy, and also covers elements drawn after this call.
 * @param {string} css
 * @returns {() => void} takes it off again
 */
function addStyles(css, roots = allRoots()) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  for (const root of roots) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return () => {
    for (const root of roots) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
  };
}

/** Whether an animation is running and will end by itself. */
function willFinish(/** @type {Animation} */ animation) {
  const followsTheClock = animation.timeline instanceof DocumentTimeline;
  const end = animation.effect?.getComputedTiming().endTime;
  return animation.playState === "running" && followsTheClock && Number.isFinite(end);
}

/**
 * Whether an animation is worth waiting for. A pulse or a countdown changes nothing that is measured.
 * @param {Animation} animation
 */
function endsSoon(animation) {
  const { endTime, localTime, iterations } = animation.effect?.getComputedTiming() ?? {};
  return willFinish(animation) && Number(iterations) <= 1 && Number(endTime) - Number(localTime) <= THRESHOLDS.awaited_animation_max_ms;
}

/** Jumps to the end of every finite animation and transition, so that none has to be waited for. */
function finishAnimations(/** @type {Array<Root | Element>} */ holders = allRoots()) {
  for (const holder of holders) holder.getAnimations().filter(willFinish).forEach((animation) => animation.finish());
}

/**
 * Stops spinners, marquees and videos, whose pixels would differ between any two pictures.
 * @returns {() => void} starts them again
 */
function pauseMotion() {
  const roots = allRoots();
  const animations = roots.flatMap((root) => root.getAnimations()).filter((animation) => animation.playState === "running");
  const videos = /** @type {HTMLVideoElement[]} */ (selectEverywhere("video", roots));
  const moving = [...animations, ...videos.filter((video) => !video.paused)];
  moving.forEach((one) => one.pause());
  return () => moving.forEach((one) => one.play());
}

/**
 * Waits by the page's own clock, so that even on a busy machine the page's shorter timers fire first.
 * @param {number} milliseconds
 */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Waits for the next frame, by when the page knows of a scroll or a resize. A hidden page draws none, hence the timer. */
function nextFrame() {
  return Promise.race([new Promise(requestAnimationFrame), pause(MAX_FRAME_WAIT_MS)]);
}

/** Lets the page react to what was just done, without waiting for its transitions. */
async function awaitRepaint() {
  await nextFrame();
  await pause(0);
  finishAnimations();
}

/**
 * Saves the scroll position of the page and of all that scrolls in it.
 * @returns {() => void} restores them
 */
function saveScroll() {
  const boxes = allElements().filter((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth);
  const places = boxes.map((box) => ({ left: box.scrollLeft, top: box.scrollTop }));
  return () => boxes.forEach((box, i) => box.scrollTo({ ...places[i], behavior: "instant" }));
}

/** @type {(() => void) | null} undoes the latest `holdStill` */
let resumeAnimations = null;

/**
 * Pauses endless animations at their start and finishes new ones at once, so that two runs read the same colours and sizes.
 * @param {{on: boolean}} request
 */
function holdStill({ on }) {
  resumeAnimations?.();
  resumeAnimations = null;
  if (!on) return;
  const roots = allRoots();
  finishAnimations(roots);
  const endless = roots.flatMap((root) => root.getAnimations()).filter((one) => one.playState === "running" && one.timeline === document.timeline);
  for (const animation of endless) {
    animation.pause();
    animation.currentTime = 0;
  }
  const listening = new AbortController();
  for (const type of ["animationstart", "transitionrun"]) {
    addEventListener(type, () => finishAnimations(roots), { capture: true, signal: listening.signal });
  }
  resumeAnimations = () => {
    listening.abort();
    endless.filter((animation) => animation.playState === "paused").forEach((animation) => animation.play());
  };
}

register({ rest: awaitRepaint, "hold-still": holdStill });
