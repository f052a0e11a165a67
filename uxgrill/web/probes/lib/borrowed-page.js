// What a test has done to its own page before uxgrill measures it.

const HOVER_CONTROLS = "a,button,summary,input,select,label,[role=button],[role=tab],[role=option],[role^=menuitem]";
const USER_EVENTS = ["pointerdown", "pointerup", "pointermove", "click", "keydown", "input", "change", "focusin", "scroll", "resize", "load"];

/** how many timers `hasSetTimers` has set */
let ownTimers = 0;

/** The row or the control that the pointer was left on, and all that is in it. They may have the colours of `:hover`. */
function elementsUnderPointer() {
  const innermost = selectEverywhere(":hover").pop() ?? null;
  const outer = drawnWithin(innermost, "tr,[role=row],li") ?? drawnWithin(innermost, HOVER_CONTROLS);
  return outer ? drawnTree(outer) : [];
}

/** Starts to note each change of the document and each input, unless that has begun. Returns the time of the last. */
function lastChange() {
  const [page, key] = [/** @type {any} */ (window), Symbol.for("uxgrill.lastChange")];
  if (page[key] === undefined) {
    const note = () => void (page[key] = performance.now());
    new MutationObserver(note).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    for (const type of USER_EVENTS) addEventListener(type, note, { capture: true, passive: true });
    document.addEventListener("readystatechange", note);
    note();
  }
  return page[key];
}

/** Whether anything else has ever set a timer in this window. A window numbers its timers from 1, in all its worlds. */
function hasSetTimers() {
  const id = setTimeout(() => {});
  clearTimeout(id);
  return id !== ++ownTimers;
}

/** For how many seconds the page is known to have been still, and whether it has the means to change later. */
function readStillness() {
  const elements = allElements();
  const isUnobserved = elements.some((element) => element.shadowRoot || element.matches("iframe,frame"));
  return {
    seconds: isUnobserved ? 0 : Math.max(performance.now() - lastChange(), 0) / 1000,
    has_timers: isUnobserved || hasSetTimers(),
    has_handlers: elements.some((element) => element.getAttributeNames().some((name) => name.startsWith("on"))),
  };
}

register({ stillness: readStillness, "under-pointer": (scope) => elementsUnderPointer().map(selectorMaker(maskTest(scope))) });
