// Notes where each press of Tab lands. The keys come from the driver, many at a time.
// Two posts of our own mark the ends of the page, because browsers differ in what Tab does there.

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

/** @type {ReturnType<typeof tabRecorder> | null} */
let recorder = null;

/** @param {Element} element */
function focusStylesOf(element) {
  const style = getComputedStyle(element);
  return FOCUS_STYLES.map((property) => style.getPropertyValue(property));
}

/** @param {number} tabIndex */
function makePost(tabIndex) {
  const { namespaceURI } = document.documentElement;
  const post = /** @type {HTMLElement} */ (document.createElementNS(namespaceURI, namespaceURI?.endsWith("svg") ? "rect" : "span"));
  post.tabIndex = tabIndex;
  post.style.cssText = "position: fixed; top: 0; left: 0; width: 1px; height: 1px; opacity: 0; pointer-events: none";
  return post;
}

/** @param {Scope} scope */
function tabRecorder(scope) {
  const isMasked = maskTest(scope);
  const isInScope = scopeTest(scope);
  const roots = rootsOf(allElements());
  const { clippersOf } = sight();
  const focusedBefore = focusedElement();
  const undo = [keepScroll(), impose(STILL_WHILE_TABBING), holdMotion()];
  const listening = new AbortController();

  /** @type {Element[]} the stops by their number */
  const elements = [];
  /** @type {(element: Element) => number} */
  const numberOf = remembered((/** @type {Element} */ element) => elements.push(element) - 1);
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
  let [origin, goal] = [];
  let [isMuted, owesLanding, expectsMove, hasArrived] = [false, false, false, false];

  /** @param {Element | null} focused */
  function readUnfocused(focused) {
    for (const element of awaiting) if (element !== focused) unfocused.set(element, focusStylesOf(element));
    awaiting = awaiting.filter((element) => element === focused);
  }

  function noteLanding() {
    const focused = focusedElement();
    owesLanding = false;
    finishAnimations(roots);
    readUnfocused(focused);
    if (hasArrived || focused === origin || focused === goal) return;
    origin.remove();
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
    if (event.target === origin || event.target === goal) event.stopImmediatePropagation();
    if (event.key !== "Tab") return;
    if (owesLanding) noteLanding();
    if (hasArrived) {
      event.stopImmediatePropagation();
      event.preventDefault();
    }
    owesLanding = expectsMove = !hasArrived;
  }

  /** @param {Event} event */
  function onFocusEvent(event) {
    const isPost = event.target === origin || event.target === goal;
    if (isMuted || isPost) event.stopImmediatePropagation();
    const target = event.composedPath()[0];
    if (isMuted || !(target instanceof Element)) return;
    if (event.type === "blur") leftAt.set(target, performance.now());
    if (event.type !== "focus") return;
    if (target === goal) hasArrived = true;
    else if (!expectsMove) pulls.push({ number: numberOf(target), delay: performance.now() - (leftAt.get(target) ?? performance.now()) });
    expectsMove = false;
  }

  for (const view of reachableWindows(window)) {
    view.addEventListener("keydown", onKeyDown, { capture: true, signal: listening.signal });
  }
  for (const type of FOCUS_EVENTS) addEventListener(type, onFocusEvent, { capture: true, signal: listening.signal });

  /**
   * The page's scripts hear nothing of this, so that no trap of theirs springs.
   * @param {Element | null} element
   */
  function focusUnheard(element) {
    isMuted = true;
    if (element) /** @type {HTMLElement} */ (element).focus({ preventScroll: true });
    else blurFocused();
    isMuted = false;
  }

  function removePosts() {
    origin?.remove();
    goal?.remove();
  }

  return {
    elements,
    focusUnheard,

    /** @param {Element} element a stop; all scrolls as it was when the walk last landed there */
    scrollAsAt(element) {
      for (const { box, left, top } of scrolledTo.get(element) ?? []) box.scrollTo({ left, top, behavior: "instant" });
    },

    /** @param {boolean} backwards */
    begin(backwards) {
      removePosts();
      const dialog = selectEverywhere(MODAL_DIALOGS).filter(isRendered).pop();
      const bounds = dialog?.matches(":modal") ? dialog : document.documentElement;
      // A positive tabindex comes before all others, so the first post needs one too.
      origin = makePost(dialog ? -1 : backwards ? 0 : 1);
      goal = makePost(backwards ? 1 : 0);
      (dialog ?? bounds)[backwards ? "append" : "prepend"](origin);
      bounds[backwards ? "prepend" : "append"](goal);
      focusUnheard(origin);
      [landings, pulls, owesLanding, expectsMove, hasArrived] = [[], [], false, false, false];
    },

    /**
     * What has happened since the last call.
     * @param {number} wait for the page's timers, in milliseconds
     * @param {number} lastWait the same, at the page's end
     */
    async drain(wait, lastWait) {
      if (wait || hasArrived) await pause(Math.max(wait, hasArrived ? lastWait : 0));
      if (!goal.isConnected) document.documentElement.append(goal);
      const isInForeignFrame = focusIsInForeignFrame();
      if (owesLanding || isInForeignFrame) noteLanding();
      const answer = { landings, pulls, arrived: hasArrived, in_foreign_frame: isInForeignFrame };
      [landings, pulls, expectsMove] = [[], [], false];
      return answer;
    },

    /**
     * Goes back to a stop, once the timers that were set off after it have run out unheard.
     * @param {number} number
     * @param {number} wait
     */
    async rewind(number, wait) {
      isMuted = true;
      await pause(wait);
      focusUnheard(elements[number]);
      [landings, pulls, owesLanding, hasArrived] = [[], [], false, false];
    },

    /** @param {number[]} numbers */
    describe(numbers) {
      const describe = describer(isMasked);
      return numbers.map((number) => {
        const element = inTopDocument(elements[number]);
        const words = element.getAttribute("aria-label") || leadingText(element, isMasked, "inner");
        return { element: describe(element), text: isMasked(element) ? "" : words };
      });
    },

    /** @param {number[]} numbers */
    unfocusedStyles(numbers) {
      const focused = focusedElement();
      const isHeld = focused !== null && awaiting.includes(focused);
      if (isHeld) focusUnheard(null);
      finishAnimations(roots);
      readUnfocused(null);
      if (isHeld) focusUnheard(focused);
      return numbers.map((number) => unfocused.get(elements[number]) ?? null);
    },

    end() {
      removePosts();
      focusUnheard(focusedBefore);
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
