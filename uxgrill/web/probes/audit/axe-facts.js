// Facts that axe does not look at, about the elements that it reports. The core's `axe_corrections.py` says what follows from each.

/**
 * How a field works the list that a scrolling element is, holds or lies in.
 * @param {Element} scroller
 */
function listControlFact(scroller) {
  const fields = [...rootOf(scroller).querySelectorAll("[aria-activedescendant],[aria-controls],[aria-owns]")]
    .filter((field) => /** @type {HTMLElement} */ (field).tabIndex >= 0 && !field.matches(":disabled") && isDisplayed(field));
  const isActiveInside = (/** @type {Element} */ field) => referencedBy(field, "aria-activedescendant").some((option) => drawnContains(scroller, option));
  if (fields.some(isActiveInside)) return "has-active-descendant";
  const lists = fields.filter((field) => field.matches("input,textarea,[contenteditable],[role=combobox],[aria-activedescendant]"))
    .flatMap((field) => [...referencedBy(field, "aria-controls"), ...referencedBy(field, "aria-owns")])
    .filter((list) => list.matches("[role=listbox],[role=menu],[role=tree],[role=grid]"));
  return lists.some((list) => drawnContains(list, scroller) || drawnContains(scroller, list)) ? "list-of-a-field" : "";
}

/** @type {Record<string, (element: Element, node: any) => string>} by axe's rule: names the fact that holds for a reported element, if any */
const FACT_READERS = {
  "scrollable-region-focusable": listControlFact,
};
