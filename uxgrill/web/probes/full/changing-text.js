// Finds the text that keeps changing while nobody uses the page.

const TEXT_POLL_MS = 200;

/** @type {{since: number, rewritten: Set<Element>, observer: MutationObserver} | null} from `watchForRewrites` */
let rewriteWatch = null;

/** Starts to note the elements whose text a script rewrites, unless that has begun. */
function watchForRewrites() {
  if (rewriteWatch) return rewriteWatch;
  /** @type {Set<Element>} */
  const rewritten = new Set();
  const observer = new MutationObserver((records) => records.forEach(({ type, target, addedNodes }) => {
    const element = target instanceof Element ? target : target instanceof ShadowRoot ? target.host : parentElementOf(target);
    if (element && (type === "characterData" || addedNodes.length)) rewritten.add(element);
  }));
  for (const root of allRoots()) observer.observe(root, { subtree: true, childList: true, characterData: true });
  return (rewriteWatch = { since: performance.now(), rewritten, observer });
}

/**
 * Lists the innermost elements whose visible text goes on changing for `watch_ms`, with no pause over `max_pause_ms`.
 * A page on which nothing was rewritten for that pause is not watched any longer.
 * @param {Scope & {stop_words: string, watch_ms: number, max_pause_ms: number}} request
 */
async function readChangingTexts({ stop_words, watch_ms, max_pause_ms, ...scope }) {
  const { since, rewritten, observer } = watchForRewrites();
  if (selectEverywhere(CAN_RUN_SCRIPTS).length) await pause(Math.max(since + max_pause_ms - performance.now(), 0));
  observer.disconnect();
  rewriteWatch = null;
  const [isInScope, start] = [scopeTest(scope), performance.now()];
  let texts = [...rewritten].filter((element) => element !== document.documentElement && isRendered(element) && isInScope(element))
    .map((element) => ({ element, words: shownWords(element), changedAt: start }));
  while (texts.some((text) => text.changedAt < start + watch_ms)) {
    await pause(TEXT_POLL_MS);
    for (const text of texts) {
      const words = shownWords(text.element);
      if (words !== text.words) Object.assign(text, { words, changedAt: performance.now() });
    }
    texts = texts.filter((text) => performance.now() - text.changedAt <= max_pause_ms);
  }
  if (!texts.length) return [];
  const page = pageReader(scope);
  const innermost = texts.filter(({ element }) => page.isVisible(element) && !texts.some((other) => other.element !== element && drawnContains(element, other.element)));
  return innermost.slice(0, MAX_CHANGES).map(({ element }) => ({
    element: page.describe(element),
    is_alone: collapseSpaces(readVisibleText()) === shownWords(element),
    shows_time_or_progress: PATTERNS.time_text.test(shownWords(element)) || PATTERNS.loading_text.test(shownWords(element))
      || drawnWithin(element, "[role=timer],[role=progressbar],[aria-busy=true]") !== null,
    ...stopControlFacts(element, stop_words, page),
  }));
}

register({ "watch-for-rewrites": () => void watchForRewrites(), "changing-texts": readChangingTexts });
