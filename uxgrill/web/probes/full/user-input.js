// What the probes that hover, click and press share: finding an element again, and seeing what an action did.

const TAKES_FOCUS = "a[href],area[href],button,input:not([type=hidden i]),select,textarea,summary,iframe,audio[controls]," +
  "video[controls],[contenteditable]:not([contenteditable=false i]),[tabindex]";
const STATE_ATTRIBUTE = /^(aria-(expanded|checked|selected|pressed|sort|current|hidden|valuenow)|open|src)$/;
const MAX_CHANGES = 30;

/** @type {Map<string, Element>} the listed elements by their selectors, which an action may outdate */
const listedCandidates = new Map();

/** @type {ReturnType<typeof effectWatcher> | null} the watcher that `watchEffectOn` started last */
let effectWatch = null;

/** @param {Element} element */
function isTabStop(element) {
  return element.matches(TAKES_FOCUS) && !(Number(element.getAttribute("tabindex")) < 0) && !element.matches(":disabled")
    && isDisplayed(element) && !drawnWithin(element, "[inert]");
}

/**
 * A key that is equal for elements which the same code is likely to handle, so that only some of them need trying.
 * @param {Element} element
 */
function similarityKey(element) {
  const hooks = element.getAttributeNames().filter((name) => /^(data-|on|role$)/.test(name))
    .map((name) => (/toggle|widget|action|role/.test(name) ? `${name}=${element.getAttribute(name)}` : name));
  const id = element.getAttribute("id") ?? "";
  return [element, drawnParent(element)].map((one) => `${one?.localName}.${one?.getAttribute("class") ?? ""}`)
    .concat(hooks, isHandWritten(id) ? id : "").join(" ");
}

/**
 * Describes an element as a `Candidate` of `user_input.py`, and stores it for `listedElement`.
 * @param {Element} element
 * @param {PageReader} page
 */
function candidateOf(element, page) {
  const described = page.describe(element);
  listedCandidates.set(described.selector, element);
  return { element: described, kind: similarityKey(element), words: stableWords(page.nameOf(element)) };
}

/** Finds a candidate again: the same element if it is still in the page, or else by its selector. */
function listedElement(/** @type {string} */ selector) {
  const known = listedCandidates.get(selector);
  return known?.isConnected ? known : elementAt(selector);
}

/** Whether an element has any text, picture, control or shadow tree. */
function holdsContent(/** @type {Element} */ element) {
  return /\S/.test(element.textContent ?? "") || element.matches(`${DRAWS_A_PICTURE},${CONTROLS}`)
    || element.querySelector(`${DRAWS_A_PICTURE},${CONTROLS}`) !== null || element.shadowRoot !== null;
}

/**
 * @param {Element[]} elements
 * @returns {Element[]} those whose parent is not among them
 */
function withoutNested(elements) {
  const all = new Set(elements);
  return elements.filter((element) => !all.has(/** @type {Element} */ (drawnParent(element))));
}

/**
 * Starts watching the page, so that `effect` can tell what a click or a key on `subject` did.
 * @param {Element} subject
 */
function effectWatcher(subject) {
  const elements = allElements();
  const shownBefore = new Set(elements.filter(isRendered));
  const [topBefore, focusBefore, addressBefore] = [subject.getBoundingClientRect().top, focusedElement(), location.href];
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  /** @type {MutationRecord[]} */
  const mutations = [];
  /** @type {Element[]} */
  const edited = [];
  const [keys, submits] = /** @type {Event[][]} */ ([[], []]);
  const observed = { clicked: false, forwarded: false, scrolled: false, destination: "" };

  const observer = new MutationObserver((records) => records.forEach((record) => mutations.push(record)));
  for (const root of rootsOf(elements)) observer.observe(root, { subtree: true, childList: true, characterData: true, attributeOldValue: true });
  addEventListener("click", (event) => {
    const target = innermostTarget(event);
    if (event.composedPath().includes(subject) || drawnContains(subject, target)) observed.clicked = true;
    else observed.forwarded ||= drawnClosest(target, isTabStop) !== null;
    if (!target.matches?.("input:is([type=file i],[type=color i])")) return;
    event.preventDefault(); // the browser's own chooser would stay open
    edited.push(target);
  }, options);
  addEventListener("change", (event) => innermostTarget(event) !== subject && edited.push(innermostTarget(event)), options);
  addEventListener("keydown", (event) => keys.push(event), options);
  addEventListener("submit", (event) => submits.push(event), options);
  addEventListener("scroll", () => (observed.scrolled = true), options);
  /** @type {any} */ (window).navigation?.addEventListener("navigate", (/** @type {any} */ event) => (observed.destination = event.destination.url), options);

  const newlyShown = () => allElements().filter((element) => !shownBefore.has(element) && isRendered(element));

  /** What an action changed, apart from a slide show that it is no part of. */
  function changes() {
    const content = [...withoutNested(newlyShown()), ...withoutNested([...shownBefore].filter((one) => one.isConnected && !isRendered(one)))].filter(holdsContent);
    const [changed, restyled, seenAttributes] = [new Set([...content, ...edited]), new Set(), memoize(() => new Set())];
    for (const { type, target, attributeName, oldValue, addedNodes, removedNodes } of mutations) {
      const element = target instanceof Element ? target : target instanceof ShadowRoot ? target.host : parentElementOf(target);
      if (!element?.isConnected || !isRendered(element)) continue;
      if (attributeName && !seenAttributes(element).has(attributeName)) {
        seenAttributes(element).add(attributeName);
        if ((element.getAttribute(attributeName) ?? "") !== (oldValue ?? "")) (STATE_ATTRIBUTE.test(attributeName) ? changed : restyled).add(element);
      }
      const hasText = [...[...addedNodes].filter((node) => node instanceof Text), ...removedNodes].some((node) => /\S/.test(node.textContent ?? ""));
      if (type === "characterData" || hasText) changed.add(element);
    }
    /** @param {Element} element */
    const isOwn = (element) => {
      const carousel = drawnClosest(element, (outer) => PATTERNS.carousel_class.test(outer.getAttribute("class") ?? ""));
      return element.isConnected && (!carousel || drawnContains(drawnParent(carousel) ?? carousel, subject));
    };
    return { changed: [...changed].filter(isOwn), restyled: /** @type {Element[]} */ ([...restyled]).filter(isOwn) };
  }

  return {
    subject,
    newlyShown,
    /** @param {Element} element */
    isNew: (element) => !shownBefore.has(element),
    stop() {
      listening.abort();
      observer.disconnect();
    },
    /** @param {Scope} scope */
    effect(scope) {
      const { changed, restyled } = changes();
      const selectorOf = selectorMaker(maskTest(scope));
      const [parent, focused] = [drawnParent(subject) ?? subject, focusedElement()];
      const routeOf = (/** @type {string} */ address) => address.replace(/\?[^#]*/, "").replace(/#(?![/!].).*/, "");
      const destination = observed.destination || (location.href === addressBefore ? "" : location.href);
      return {
        changed: changed.slice(0, MAX_CHANGES).map(selectorOf),
        restyled: restyled.slice(0, MAX_CHANGES).map(selectorOf),
        is_near: !subject.isConnected || [...changed, ...restyled].some((one) => one === parent || drawnContains(subject, one))
          || changed.some((one) => one === subject.nextElementSibling || drawnContains(one, subject) && !isRendered(one)),
        leaves: routeOf(location.href) !== routeOf(addressBefore) || submits.some((event) => !event.defaultPrevented && !(/** @type {Element} */ (event.target).matches("[method=dialog i]"))),
        destination: destination && digestOf(destination).toString(36),
        is_linked: destination !== "" && allElements().some((link) => link instanceof HTMLAnchorElement && link.href === destination && isTabStop(link)),
        scrolled: observed.scrolled && subject.getBoundingClientRect().top !== topBefore,
        clicked: observed.clicked,
        forwarded: observed.forwarded,
        moved_focus: focused !== null && focused !== focusBefore && !drawnContains(subject, focused) && !drawnContains(focused, subject),
        took_key: keys.some((event) => event.defaultPrevented),
      };
    },
  };
}

const runningWatch = () => requireState(effectWatch, "it was being used");

/** Starts watching for the effect of an action on `subject`, and ends any earlier watch. */
function watchEffectOn(/** @type {Element} */ subject) {
  effectWatch?.stop();
  effectWatch = effectWatcher(subject);
}

register({
  /** Where the pointer reaches a candidate, as `[x, y]`. If it does not, the candidate is scrolled to first. */
  "aim-at-candidate": async ({ selector }) => {
    const element = listedElement(selector);
    if (!element || !isRendered(element)) return null;
    if (!spotWithoutScrolling(element)) {
      element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
      await awaitQuietDom();
    }
    const spot = spotWithoutScrolling(element);
    return spot ? [spot.x, spot.y] : null;
  },
  "focus-candidate": ({ selector, watch }) => {
    const element = /** @type {HTMLElement | null} */ (listedElement(selector));
    if (!element) return false;
    if (watch === "before" && focusedElement() === element) element.blur();
    if (watch === "before") watchEffectOn(element);
    element.focus(/** @type {FocusOptions} */ ({ preventScroll: true, focusVisible: true }));
    if (watch === "after") watchEffectOn(element);
    // A page that takes the focus away at once may be doing just what the watch is for.
    return watch === "before" ? element.checkVisibility() : focusedElement() === element;
  },
  "blur-focused": blurFocused,
  "watch-effect": async ({ selector, settle }) => {
    if (settle) await awaitQuietDom();
    watchEffectOn(listedElement(selector) ?? document.documentElement);
  },
  "read-effect": async ({ wait, ...scope }) => {
    if (wait) await pause(wait);
    await awaitQuietDom();
    return runningWatch().effect(scope);
  },
});
