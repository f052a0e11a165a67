// Records where each press of Tab lands. The keys come from the driver, many at a time.
// Two invisible sentinels mark the ends of the page, because browsers differ in what Tab does there.

const FOCUS_STYLES = [
  "outline-style", "outline-width", "outline-color", "outline-offset", "box-shadow", "border-style",
  "border-width", "border-color", "background-color", "background-image", "text-decoration-line", "color",
];
const HOLDS_SEVERAL_STOPS =
  "iframe,frame,object,embed,video,audio,input:is([type=date],[type=time],[type=datetime-local],[type=month],[type=week])";
const FOCUS_EVENTS = ["focus", "blur", "focusin", "focusout"];
// Transitions inside the browser's own widgets cannot be found and finished as others are.
const STILL_WHILE_TABBING =
  "* { scroll-behavior: auto !important; caret-color: transparent !important }" +
  ["::-webkit-slider-thumb", "::-moz-range-thumb", "::file-selector-button", "::placeholder"]
    .map((part) => `${part} { transition: none !important }`).join("");

/** @type {ReturnType<typeof tabRecorder> | null} the walk in progress, from `tab-walk-open` to `tab-walk-close` */
let recorder = null;

/** An element's computed values of `FOCUS_STYLES`, in that order. */
function focusStylesOf(/** @type {Element} */ element) {
  const style = getComputedStyle(element);
  return FOCUS_STYLES.map((property) => style.getPropertyValue(property));
}

/** Makes an invisible, focusable element that marks an end of the page. */
function makeSentinel(/** @type {number} */ tabIndex) {
  const { namespaceURI } = document.documentElement;
  const sentinel = /** @type {HTMLElement} */ (document.createElementNS(namespaceURI, namespaceURI?.endsWith("svg") ? "rect" : "span"));
  sentinel.tabIndex = tabIndex;
  sentinel.style.cssText = "position: fixed; top: 0; left: 0; width: 1px; height: 1px; opacity: 0; pointer-events: none";
  return sentinel;
}

/**
 * Starts recording a walk through the page with the Tab key, and returns the methods that the probes call.
 * A landing is read when the next key arrives, or at `drain`, since only then has the page had time to react.
 * A pull is a move of the focus that no key caused: a script took it.
 * @param {Scope} scope
 */
function tabRecorder(scope) {
  const isMasked = maskTest(scope);
  const isInScope = scopeTest(scope);
  const roots = allRoots();
  const { clippersOf } = visibilityTests();
  const focusedBefore = focusedElement();
  finishAnimations();
  const undo = [saveScroll(), addStyles(STILL_WHILE_TABBING), pauseMotion()];
  const listening = new AbortController();

  /** @type {Element[]} the stops by their number */
  const elements = [];
  /** @type {(element: Element) => number} */
  const numberOf = memoize((/** @type {Element} */ element) => elements.push(element) - 1);
  /** @type {Map<Element, string[]>} */
  const unfocused = new Map();
  /** @type {Map<Element, number>} */
  const leftAt = new Map();
  /** @type {Map<Element, Array<{box: Element, left: number, top: number}>>} */
  const scrolledTo = new Map();
  /** @type {any[]} */
  let landings = [];
  /** @type {Array<{number: number, delay: number}>} */
  let pulls = [];
  /** @type {Element[]} those whose unfocused styles have yet to be read */
  let awaiting = [];
  /** @type {HTMLElement[]} */
  let [start, finish] = [];
  let [isMuted, isLandingPending, expectsMove, hasArrived] = [false, false, false, false];

  /** @param {Element | null} focused */
  function readUnfocused(focused) {
    for (const element of awaiting) if (element !== focused) unfocused.set(element, focusStylesOf(element));
    awaiting = awaiting.filter((element) => element === focused);
  }

  function noteLanding() {
    const focused = focusedElement();
    isLandingPending = false;
    finishAnimations(roots);
    readUnfocused(focused);
    if (hasArrived || focused === start || focused === finish) return;
    start.remove();
    if (!focused) return void landings.push({ number: -1, holds_several: true });
    const inner = innermostFocused(focused);
    if (inner === focused && !unfocused.has(focused)) awaiting.push(focused);
    const scrollers = [pageScroller(), ...clippersOf(focused)];
    scrolledTo.set(focused, scrollers.map((box) => ({ box, left: box.scrollLeft, top: box.scrollTop })));
    const exposure = exposureOf(focused, clippersOf);
    const cover = exposure.exposed ? null : coverOf(focused)?.cover;
    landings.push({
      number: numberOf(inner),
      holds_several: inner.matches(HOLDS_SEVERAL_STOPS) || (inner.localName.includes("-") && !inner.shadowRoot),
      in_frame: focused.matches("iframe,frame"),
      in_scope: isInScope(focused),
      focused: focusStylesOf(focused),
      ...exposure,
      cover: cover ? numberOf(cover) : null,
    });
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.target === start || event.target === finish) event.stopImmediatePropagation();
    if (event.key !== "Tab") return;
    if (isLandingPending) noteLanding();
    if (hasArrived) {
      event.stopImmediatePropagation();
      event.preventDefault();
    }
    isLandingPending = expectsMove = !hasArrived;
  }

  /** @param {Event} event */
  function onFocusEvent(event) {
    const isSentinel = event.target === start || event.target === finish;
    if (isMuted || isSentinel) event.stopImmediatePropagation();
    const target = innermostTarget(event);
    if (isMuted || !(target instanceof Element)) return;
    if (event.type === "blur") leftAt.set(target, performance.now());
    if (event.type !== "focus") return;
    if (target === finish) hasArrived = true;
    else if (!expectsMove) pulls.push({ number: numberOf(target), delay: performance.now() - (leftAt.get(target) ?? performance.now()) });
    expectsMove = false;
  }

  for (const view of reachableWindows(window)) {
    view.addEventListener("keydown", onKeyDown, { capture: true, signal: listening.signal });
  }
  for (const type of FOCUS_EVENTS) addEventListener(type, onFocusEvent, { capture: true, signal: listening.signal });

  /**
   * Moves or drops the focus without the page's scripts getting the events, so that no focus trap reacts.
   * @param {Element | null} element
   */
  function focusSilently(element) {
    isMuted = true;
    if (element) /** @type {HTMLElement} */ (element).focus({ preventScroll: true });
    else blurFocused();
    isMuted = false;
  }

  function removeSentinels() {
    start?.remove();
    finish?.remove();
  }

  return {
    elements,
    focusSilently,

    /** Scrolls the page and its panes to where they were when the walk last landed on this stop. */
    restoreScrollAt(/** @type {Element} */ element) {
      for (const { box, left, top } of scrolledTo.get(element) ?? []) box.scrollTo({ left, top, behavior: "instant" });
    },

    /** Places the sentinels and focuses the first. In a modal dialog the walk starts inside it. */
    begin(/** @type {boolean} */ backwards) {
      removeSentinels();
      const dialog = selectEverywhere(MODAL_DIALOGS).filter(isRendered).pop();
      const bounds = dialog?.matches(":modal") ? dialog : document.documentElement;
      // A positive tabindex comes before all others, so the first sentinel needs one too.
      start = makeSentinel(dialog ? -1 : backwards ? 0 : 1);
      finish = makeSentinel(backwards ? 1 : 0);
      (dialog ?? bounds)[backwards ? "append" : "prepend"](start);
      bounds[backwards ? "prepend" : "append"](finish);
      focusSilently(start);
      [landings, pulls, isLandingPending, expectsMove, hasArrived] = [[], [], false, false, false];
    },

    /**
     * Returns the landings and pulls since the last call.
     * @param {number} wait for the page's timers, in milliseconds
     * @param {number} lastWait the same, at the page's end
     */
    async drain(wait, lastWait) {
      if (wait || hasArrived) await pause(Math.max(wait, hasArrived ? lastWait : 0));
      if (!finish.isConnected) document.documentElement.append(finish);
      const isInForeignFrame = focusIsInForeignFrame();
      if (isLandingPending || isInForeignFrame) noteLanding();
      const answer = { landings, pulls, arrived: hasArrived, in_foreign_frame: isInForeignFrame };
      [landings, pulls, expectsMove] = [[], [], false];
      return answer;
    },

    /**
     * Goes back to a stop, once the timers that were set off after it have fired, with focus events muted.
     * @param {number} number
     * @param {number} wait
     */
    async rewind(number, wait) {
      isMuted = true;
      await pause(wait);
      focusSilently(elements[number]);
      [landings, pulls, isLandingPending, hasArrived] = [[], [], false, false];
    },

    /** The element and the words of each of these stops. */
    describe(/** @type {number[]} */ numbers) {
      const describe = describer(isMasked);
      return numbers.map((number) => {
        const element = inTopDocument(elements[number]);
        const words = element.getAttribute("aria-label") || leadingText(element, isMasked, "inner");
        return { element: describe(element), text: isMasked(element) ? "" : words };
      });
    },

    /** The `FOCUS_STYLES` that each of these stops has without the focus, or null if they were not read. */
    unfocusedStyles(/** @type {number[]} */ numbers) {
      const focused = focusedElement();
      const isHeld = focused !== null && awaiting.includes(focused);
      if (isHeld) focusSilently(null);
      finishAnimations(roots);
      readUnfocused(null);
      if (isHeld) focusSilently(focused);
      return numbers.map((number) => unfocused.get(elements[number]) ?? null);
    },

    end() {
      removeSentinels();
      focusSilently(focusedBefore);
      listening.abort();
      undo.forEach((step) => step());
      recorder = null;
    },
  };
}

const runningRecorder = () => requireState(recorder, "it was being tabbed through");

register({
  "tab-walk-open": (scope) => {
    recorder?.end();
    recorder = tabRecorder(scope);
    return FOCUS_STYLES;
  },
  "tab-walk-begin": ({ backwards }) => runningRecorder().begin(backwards),
  "tab-walk-drain": ({ wait, last_wait }) => runningRecorder().drain(wait, last_wait),
  "tab-walk-rewind": ({ number, wait }) => runningRecorder().rewind(number, wait),
  "tab-walk-describe": ({ numbers }) => runningRecorder().describe(numbers),
  "tab-walk-unfocused": ({ numbers }) => runningRecorder().unfocusedStyles(numbers),
  "tab-walk-close": () => recorder?.end(),
});
