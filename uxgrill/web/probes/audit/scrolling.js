// One pass through a page, which brings in what it builds, fetches, fades in or draws on scrolling.

const STEP_OF_A_SCREEN = 0.9;
const FADE_TIMEOUT_MS = 250;
const ALL_FADES_TIMEOUT_MS = 2000;
const QUIET_STEP_MS = 30;
const QUIET_STEPS = 3;
const MAX_QUIET_WAIT_STEPS = 30;

/** The sections that wait for scrolling: `faded` ones are transparent further down, `undrawn` ones have `content-visibility: auto`. */
function sectionsAwaitingScroll(/** @type {Element[]} */ elements) {
  const [faded, undrawn] = /** @type {HTMLElement[][]} */ ([[], []]);
  for (const element of elements) {
    if (!(element instanceof HTMLElement)) continue;
    const style = getComputedStyle(element);
    if (style.contentVisibility === "auto") undrawn.push(element);
    if (style.opacity !== "0" || /absolute|fixed/.test(style.position) || !element.checkVisibility()) continue;
    const { top, height } = element.getBoundingClientRect();
    if (height > 1 && top > 0.8 * innerHeight && (shownWords(element) || element.querySelector(PICTURES))) faded.push(element);
  }
  return { faded, undrawn };
}

/** Brings in all that needs no scrolling: skipped sections, lazy frames and scroll-driven animations. */
function drawEverything() {
  const elements = allElements();
  const { faded, undrawn } = sectionsAwaitingScroll(elements);
  for (const section of undrawn) {
    section.style.setProperty("content-visibility", "visible", "important");
    section.style.setProperty("contain", "content");
  }
  for (const frame of elements) if (frame instanceof HTMLIFrameElement && frame.loading === "lazy") frame.loading = "eager";
  for (const animation of document.getAnimations()) {
    if (animation.timeline?.constructor.name === "ViewTimeline") animation.cancel();
  }
  return { elements, faded: new Set(faded) };
}

/**
 * Keeps each section that has faded in visible, since some pages hide it again when it leaves the screen.
 * @param {Set<HTMLElement>} faded
 * @returns {boolean} whether any on the screen has yet to show
 */
function keepFadedInVisible(faded) {
  let isWaiting = false;
  for (const element of faded) {
    const { top, bottom } = element.getBoundingClientRect();
    if (top > innerHeight) continue;
    finishAnimations([element]);
    if (getComputedStyle(element).opacity !== "0") {
      element.animate({ opacity: 1, transform: "none", visibility: "visible" }, { fill: "forwards" });
      faded.delete(element);
    } else isWaiting ||= bottom > 0;
  }
  return isWaiting;
}

/**
 * Scrolls down a screen at a time with the page's writes held, and back. `is_cut` means that it stopped before the end.
 * @param {{max_screens: number, scroll: boolean}} request
 */
async function scrollThrough({ max_screens, scroll }) {
  const { elements, faded } = drawEverything();
  const scroller = pagePane(elements) ?? pageScroller();
  const step = Math.min(scroller.clientHeight, innerHeight) * STEP_OF_A_SCREEN;
  const end = () => scroller.scrollHeight - scroller.clientHeight;
  if (!scroll || end() < 2) return { is_cut: false, length: scroller.scrollHeight };
  if (!askFence("hold-writes")) return { is_cut: false, length: 0, lacks_fence: true };
  await pause(0); // for the order to reach frames of other origins

  let quietSteps = QUIET_STEPS;
  const observer = new MutationObserver(() => (quietSteps = 0));
  observer.observe(document, { subtree: true, attributeFilter: ["style"] });
  const start = scroller.scrollTop;
  let [top, screens, waitedInAll] = [0, 1, 0];
  for (; top < end() && screens < max_screens; screens++) {
    top = Math.min(top + step, end());
    scroller.scrollTo({ top, behavior: "instant" });
    // Observers are told after the frame in which their target came into view.
    await nextFrame();
    await pause(0);
    for (let waited = 0; keepFadedInVisible(faded) && waited < FADE_TIMEOUT_MS && waitedInAll < ALL_FADES_TIMEOUT_MS; waited += 50) {
      await pause(50);
      waitedInAll += 50;
    }
  }
  await nextFrame();
  const length = top + scroller.clientHeight;
  const isCut = top < end() && screens >= max_screens;
  scroller.scrollTo({ top: start, behavior: "instant" });
  await nextFrame();
  // A script may still be fading out its "back to top" button. Time alone would pass on a busy machine with no frame drawn.
  for (let steps = 0; quietSteps++ < QUIET_STEPS && steps < MAX_QUIET_WAIT_STEPS; steps++) {
    await pause(QUIET_STEP_MS);
    await nextFrame();
  }
  observer.disconnect();
  return { is_cut: isCut, length };
}

/**
 * Whether a list draws only some of its rows: it says so, or keeps empty room for more than a screen of them.
 * @param {Element} list
 */
function isVirtualList(list) {
  const declared = Number(list.getAttribute("aria-rowcount") ?? list.firstElementChild?.getAttribute("aria-setsize"));
  if (declared) return declared < 0 || declared > Math.max(list.childElementCount, list.querySelectorAll("tr,[role=row]").length) + 1;
  if (list.childElementCount < THRESHOLDS.virtual_list_min_rows) return false;
  const rows = [...list.children].filter((row) => row.hasChildNodes() && row.localName === list.children[1].localName && row.className === list.children[1].className);
  if (rows.length < Math.max(list.childElementCount - 2, THRESHOLDS.virtual_list_min_rows)) return false;
  // The room is that of the list itself, or of a wrapper that holds nothing else.
  let room = list;
  while (room.parentElement?.childElementCount === 1 && room.parentElement !== document.body && room.scrollHeight < 2 * innerHeight) room = room.parentElement;
  const boxes = rows.map((row) => row.getBoundingClientRect());
  const drawn = boxes.reduce((bottom, box) => Math.max(bottom, box.bottom), -Infinity) - boxes.reduce((top, box) => Math.min(top, box.top), Infinity);
  return drawn > 0 && room.scrollHeight > Math.max(2 * drawn, drawn + innerHeight);
}

/** How long the page is, or the pane that scrolls in its place, in pixels. */
function scrollLength() {
  return (pagePane(allElements()) ?? pageScroller()).scrollHeight;
}

/** Whether any section in scope has yet to be scrolled to before it shows. */
function awaitsScrolling(/** @type {Scope} */ scope) {
  const { faded, undrawn } = sectionsAwaitingScroll(allElements());
  const skipped = undrawn.filter((section) => section.firstElementChild?.checkVisibility({ contentVisibilityAuto: true }) === false);
  return [...faded, ...skipped].some(scopeTest(scope));
}

register({ "scroll-through": scrollThrough, "scroll-length": scrollLength, "awaits-scrolling": awaitsScrolling });
