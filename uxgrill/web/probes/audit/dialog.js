// Finds a modal dialog, and moves it out of the way for a while with none of its buttons pressed.

/** @type {Array<() => void>} */
const putBack = [];
/** @type {Element | null} */
let dialogSetAside = null;

/** @param {Element[]} elements */
function openDialog(elements) {
  if (dialogSetAside) return dialogSetAside;
  return elements.findLast((element) => {
    if (!element.matches("dialog,[role=dialog],[role=alertdialog],[aria-modal=true]") || !isRendered(element)) return false;
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const isOnScreen = right > 1 && bottom > 1 && left < innerWidth - 1 && top < innerHeight - 1;
    if (element.querySelector(MAIN) || element.closest(INERT_OR_ARIA_HIDDEN)) return false;
    // Some libraries say that a dialog is modal only by shutting off all else.
    return element.matches(":modal") || (isOnScreen && (element.matches("[aria-modal=true]") || shutOffAround(element).some(holdsMuch)));
  }) ?? null;
}

/** @param {Element} element */
function holdsMuch(element) {
  return element.matches(MAIN) || element.querySelector("main,[role=main],h1") !== null;
}

/** @param {Element} dialog */
function shutOffAround(dialog) {
  const found = [];
  for (let inner = dialog, outer = drawnParent(dialog); outer; inner = outer, outer = drawnParent(outer)) {
    for (const sibling of drawnChildren(outer)) {
      if (sibling !== inner && sibling instanceof Element && sibling.matches(INERT_OR_ARIA_HIDDEN) && isRendered(sibling)) found.push(sibling);
    }
  }
  return found.filter((element) => element.textContent?.trim() && !element.matches("[role=dialog],dialog"));
}

/** @param {Element} element */
function isSetAside(element) {
  return dialogSetAside !== null && drawnContains(dialogSetAside, element) && element.checkVisibility();
}

/**
 * The facts of a `Dialog`.
 * @param {Element} dialog
 * @param {Scope} scope
 */
function dialogFacts(dialog, scope) {
  const isMasked = maskTest(scope);
  const title = referencedBy(dialog, "aria-labelledby")[0] ?? dialog.querySelector(HEADINGS) ?? dialog;
  const name = (!isMasked(dialog) && dialog.getAttribute("aria-label")) || leadingText(title, isMasked, "first");
  const { include = [], exclude = [] } = scope;
  const region = drawnClosest(dialog, (outer) => [...include, ...exclude].some((selector) => outer.matches(selector)));
  const isInScope = region ? !exclude.some((selector) => region.matches(selector)) : !include.length;
  return { name: shortened(name, THRESHOLDS.splash_max_characters), selector: selectorMaker(() => false)(dialog), in_scope: isInScope };
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string | null} value
 */
function changeForAWhile(element, name, value) {
  /** @param {string | null} to */
  const set = (to) => (to === null ? element.removeAttribute(name) : element.setAttribute(name, to));
  const before = element.getAttribute(name);
  set(value);
  putBack.push(() => set(before));
}

/**
 * Closing a dialog would tell the page of an answer. One that is taken out and put in again is merely open.
 * @param {HTMLDialogElement} dialog
 */
function leaveTopLayer(dialog) {
  const [parent, next] = [parentNodeOf(dialog), dialog.nextSibling];
  dialog.remove();
  parent?.insertBefore(dialog, next);
  putBack.push(() => {
    dialog.removeAttribute("open");
    dialog.showModal();
  });
}

/** @param {{on: boolean}} request */
function setDialogAside({ on }) {
  putBack.splice(0).reverse().forEach((undo) => undo());
  dialogSetAside = null;
  const elements = allElements();
  const dialog = on ? openDialog(elements) : null;
  if (!dialog) return finishAnimations(rootsOf(elements));
  if (dialog instanceof HTMLDialogElement && dialog.matches(":modal")) leaveTopLayer(dialog);
  for (const element of shutOffAround(dialog)) for (const name of ["inert", "aria-hidden"]) changeForAWhile(element, name, null);

  // A backdrop is what fills the screen and shows no words but the dialog's.
  const backdrops = document.elementsFromPoint(2, innerHeight / 2).filter((element) =>
    fillsScreen(element) && getComputedStyle(element).position === "fixed"
    && shownWords(element).length <= (element.contains(dialog) ? shownWords(dialog).length : 0));
  for (const element of [dialog, ...backdrops]) changeForAWhile(element, "data-uxgrill-aside", "");
  const aside = "[data-uxgrill-aside], [data-uxgrill-aside] *";
  putBack.push(impose(`${aside} { visibility: hidden !important; transition: none !important } body { pointer-events: auto !important }`));
  dialogSetAside = dialog;
}

register({ "set-dialog-aside": setDialogAside });
