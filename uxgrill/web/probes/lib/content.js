// The elements that show a page's content, and the pane in which that content scrolls.

const ENTRY_FIELDS = "textarea,select,[contenteditable=''],[contenteditable=true],input:not([type=checkbox],[type=radio],[type=submit],[type=button])";
const PICTURES = "img,svg,canvas,video,audio,iframe,frame,object,embed,math,meter,progress";
const PICTURES_AND_FIELDS = `${PICTURES},${ENTRY_FIELDS}`;
const SCROLLING_WIDGETS = "table,pre,code,canvas,svg,img,[role=table],[role=grid],[role=treegrid],[role=textbox],[contenteditable]";

/**
 * Yields the visible texts, pictures and controls under an element, in order.
 * @param {Element} root
 * @param {(element: Element) => boolean} isLeftOut
 * @returns {Generator<Element>}
 */
function* contentElementsUnder(root, isLeftOut) {
  // With a generator for each element, every find would have to pass through all of those above it.
  const waiting = [root];
  for (let element; (element = waiting.pop()); ) {
    if (element !== root && isLeftOut(element)) continue;
    const hasBox = element.checkVisibility({ opacityProperty: true });
    if (!hasBox && getComputedStyle(element).display !== "contents") continue;
    const [isWhole, children] = [element.matches(PICTURES_AND_FIELDS), drawnChildren(element)];
    if (isWhole || children.some(isNonBlankText) || element.matches(CONTROLS) || showsBackgroundImage(element)) {
      const { width, height } = element.getBoundingClientRect();
      if (!hasBox || (width > 1 && height > 1 && isRendered(element)) || element === document.body) yield element;
    }
    if (!isWhole) for (const child of children.reverse()) if (child instanceof Element) waiting.push(child);
  }
}

/** Whether an element has no child elements and shows a background image. */
function showsBackgroundImage(/** @type {Element} */ element) {
  return !element.childElementCount && getComputedStyle(element).backgroundImage.startsWith("url");
}

/**
 * The element that scrolls in place of the document, if one does. A table's or an editor's own does not.
 * @param {Element[]} elements
 */
function pagePane(elements) {
  const page = pageScroller();
  const isLocked = [document.documentElement, document.body].some((one) => one && /hidden|clip/.test(getComputedStyle(one).overflowY));
  if (!isLocked && page.scrollHeight > page.clientHeight + 1) return null;
  const panes = elements.filter((element) => {
    if (element.clientHeight < page.clientHeight / 2 || element.clientWidth < page.clientWidth / 2) return false;
    const overflows = element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
    const isViewport = element === document.documentElement
      || (element === document.body && getComputedStyle(document.documentElement).overflow === "visible");
    return overflows && !isViewport && /auto|scroll/.test(getComputedStyle(element).overflow) && isRendered(element);
  });
  return panes.find((pane) => !scrollsOnlyAWidget(pane) && !pane.closest("dialog,[role=dialog]")) ?? null;
}

/** Whether a scrolling element holds only a table, an editor or a picture, and so is not the page's pane. */
function scrollsOnlyAWidget(/** @type {Element} */ scroller) {
  if (scroller.matches(MAIN)) return false;
  for (const shown of contentElementsUnder(scroller, () => false)) {
    if (!shown.closest(SCROLLING_WIDGETS) && shownWords(shown).length > 4) return false;
  }
  return scroller.matches(SCROLLING_WIDGETS) || scroller.querySelector(SCROLLING_WIDGETS) !== null;
}
