// The controls with which a person may stop or turn off what a page does by itself.

const SWITCHES = "button,select,summary,a[href],[role=button],[role=switch],[role=checkbox],[role=slider],[role=menuitem]," +
  "input:is([type=button i],[type=submit i],[type=image i],[type=checkbox i],[type=radio i],[type=range i])";

/**
 * The visible controls whose names match a pattern.
 * @param {PageReader} page
 * @param {string} pattern
 */
function controlsNamed(page, pattern) {
  const words = new RegExp(pattern, "i");
  return shownFields(page, SWITCHES).filter((control) => words.test(page.nameOf(control)));
}

/**
 * Whether a control's name offers to stop an element, and whether any control lies near it. Links to other pages stop nothing.
 * @param {Element} element
 * @param {string} stopWords
 * @param {PageReader} page
 */
function stopControlFacts(element, stopWords, page) {
  const block = drawnClosest(element, (outer) => page.styleOf(outer).display !== "inline") ?? element;
  const around = drawnParent(block) ?? block;
  return {
    has_stop: controlsNamed(page, stopWords).some((control) => !leadsToAnotherPage(control)),
    has_control_beside: shownFields(page, SWITCHES).some((control) => drawnContains(around, control) && !leadsToAnotherPage(control)),
  };
}
