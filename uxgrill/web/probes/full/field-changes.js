// The fields that a person tabs through, and the key that changes the choice of each.

/** The arrow key that changes a field's choice, or null if there is none. */
function arrowOf(/** @type {Element} */ field) {
  if (field instanceof HTMLSelectElement) {
    const open = [...field.options].filter((option) => !option.disabled && !option.hidden);
    return open.some((option) => option.index > field.selectedIndex) ? "ArrowDown" : open.length > 1 ? "ArrowUp" : null;
  }
  return field.matches("[type=radio i],[role=radio],[role=listbox]") ? "ArrowDown" : null;
}

/** Lists the fields that have a tab stop, with one for each group of radio buttons. */
function listTabbableFields(/** @type {Scope} */ scope) {
  const [page, numberOf] = [pageReader(scope), numberer()];
  const fields = /** @type {HTMLInputElement[]} */ (shownFields(page, `${FIELDS},[role=radio],[role=listbox]`).filter(isTabStop));
  const questions = groupBy(fields, (field) => (field.type === "radio" && field.name ? `${numberOf(field.form)} ${field.name}` : field));
  return [...questions.values()].map((members) => {
    const field = members.find((member) => member.checked) ?? members[0];
    const legend = field.closest("fieldset")?.querySelector("legend");
    const texts = [page.nameOf(field), page.descriptionOf(field), legend ? page.nameOf(legend) : ""];
    return { ...candidateOf(field, page), kind: `${similarityKey(field)} ${stableCode(field.name ?? "")}`, arrow: arrowOf(field), label_text: collapseSpaces(texts.join(" ")) };
  });
}

register({
  "tabbable-fields": listTabbableFields,
  // One task for each, so that a page which answers a focus has done so before the next.
  "focus-each": async ({ selectors }) => {
    watchEffectOn(document.documentElement);
    for (const selector of selectors) {
      /** @type {HTMLElement | null} */ (listedElement(selector))?.focus({ preventScroll: true });
      await pause(0);
    }
  },
});
