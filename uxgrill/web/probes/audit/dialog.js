// Finds a modal dialog, and moves it out of the way for a while with none of its buttons pressed.

/** @type {Array<() => void>} undo the changes of `setDialogAside` */
const dialogUndos = [];
/** @type {Element | null} the dialog that `setDialogAside` is hiding */
let dialogSetAside = null;

/** The topmost open modal dialog, or the one that is set aside. Null if there is none. */
function openDialog(/** @type {Element[]} */ elements) {
  if (dialogSetAside) return dialogSetAside;
  return elements.findLast((element) => {
    if (!element.matches("dialog,[role=dialog],[role=alertdialog],[aria-modal=true]") || !isRendered(element)) return false;
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const isOnScreen = right > 1 && bottom > 1 && left < innerWidth - 1 && top < innerHeight - 1;
    if (element.querySelector(MAIN) || element.closest(INERT_OR_ARIA_HIDDEN)) return false;
    // Some libraries say that a dialog is modal only by making all else inert or hidden.
    return element.matches(":modal") || (isOnScreen && (element.matches("[aria-modal=true]") || inertAround(element).some(holdsMainContent)));
  }) ?? null;
}

/** Whether an element is or holds the main landmark, or holds a top heading. */
function holdsMainContent(/** @type {Element} */ element) {
  return element.matches(MAIN) || element.querySelector("main,[role=main],h1") !== null;
}

/** The elements with text outside a dialog that are inert or hidden from screen readers. */
function inertAround(/** @type {Element} */ dialog) {
  const found = [];
  for (let inner = dialog, outer = drawnParent(dialog); outer; inner = outer, outer = drawnParent(outer)) {
    for (const sibling of drawnChildren(outer)) {
      if (sibling !== inner && sibling instanceof Element && sibling.matches(INERT_OR_ARIA_HIDDEN) && isRendered(sibling)) found.push(sibling);
    }
  }
  return found.filter((element) => element.textContent?.trim() && !element.matches("[role=dialog],dialog"));
}

/** Whether an element is hidden only because its dialog is set aside. */
function isSetAside(/** @type {Element} */ element) {
  return dialogSetAside !== null && drawnContains(dialogSetAside, element) && element.checkVisibility();
}

/**
 * Describes a dialog as the core's `ModalDialog`.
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
 * Sets an attribute, or removes it for null, until the dialog is put back.
 * @param {Element} element
 * @param {string} name
 * @param {string | null} value
 */
function overrideAttribute(element, name, value) {
  /** @param {string | null} to */
  const set = (to) => (to === null ? element.removeAttribute(name) : element.setAttribute(name, to));
  const before = element.getAttribute(name);
  set(value);
  dialogUndos.push(() => set(before));
}

/**
 * Makes a modal dialog merely open, by taking it out and putting it in again. Closing it would tell the page of an answer.
 * @param {HTMLDialogElement} dialog
 */
function leaveTopLayer(dialog) {
  const [parent, next] = [parentNodeOf(dialog), dialog.nextSibling];
  dialog.remove();
  parent?.insertBefore(dialog, next);
  dialogUndos.push(() => {
    dialog.removeAttribute("open");
    dialog.showModal();
  });
}

/**
 * Hides the open dialog and its backdrop so that the page behind can be measured. With `on` false it puts them back.
 * @param {{on: boolean}} request
 */
function setDialogAside({ on }) {
  dialogUndos.splice(0).reverse().forEach((undo) => undo());
  dialogSetAside = null;
  const elements = allElements();
  const dialog = on ? openDialog(elements) : null;
  if (!dialog) return finishAnimations(rootsOf(elements));
  if (dialog instanceof HTMLDialogElement && dialog.matches(":modal")) leaveTopLayer(dialog);
  for (const element of inertAround(dialog)) for (const name of ["inert", "aria-hidden"]) overrideAttribute(element, name, null);

  // A backdrop is what fills the screen and shows no words but the dialog's.
  const backdrops = document.elementsFromPoint(2, innerHeight / 2).filter((element) =>
    fillsScreen(element) && getComputedStyle(element).position === "fixed"
    && shownWords(element).length <= (element.contains(dialog) ? shownWords(dialog).length : 0));
  for (const element of [dialog, ...backdrops]) overrideAttribute(element, "data-uxgrill-aside", "");
  const aside = "[data-uxgrill-aside], [data-uxgrill-aside] *";
  dialogUndos.push(addStyles(`${aside} { visibility: hidden !important; transition: none !important } body { pointer-events: auto !important }`));
  dialogSetAside = dialog;
}

register({ "set-dialog-aside": setDialogAside });
