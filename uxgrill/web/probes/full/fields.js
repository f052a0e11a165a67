// The fields of a page: how each is named, how choices are grouped, and the key that changes a choice.

const FIELDS = "input:not([type=hidden i],[type=submit i],[type=reset i],[type=button i],[type=image i]),select,textarea";
const FIELD_GROUPS = "fieldset:not([role=none],[role=presentation]),[role=group],[role=radiogroup],[role=menu],[role=listbox]";
const TABLE_ROWS = "tr,[role=row]";

/**
 * The matching fields that are visible, or whose label is: a restyled field often shows only through that.
 * @param {PageReader} page
 * @param {string} selector
 */
function shownFields(page, selector) {
  return page.all.filter((field) => field.matches(selector) && page.isInScope(field)
    && isDisplayed(field) && !field.matches("[aria-hidden=true i]")
    && (page.isVisible(field) || nativeLabels(field).some(page.isVisible)));
}

/** Lists the fieldsets, and the sets of radio buttons or checkboxes that share a name, with whether each is named. */
function readFieldGroups(/** @type {Scope} */ scope) {
  const [page, numberOf] = [pageReader(scope), numberer(1)];
  const fieldsets = page.shown("fieldset:not([role=none],[role=presentation]),[role=radiogroup]");
  const choices = /** @type {HTMLInputElement[]} */ (shownFields(page, "input[name]:is([type=radio i],[type=checkbox i])"));
  const questions = groupBy(choices.filter((choice) => choice.name), (choice) => `${numberOf(choice.form)} ${choice.type} ${choice.name}`);
  /** @param {Element} group */
  function isNamed(group) {
    const legend = group.matches("fieldset") ? group.querySelector(":scope > legend") : null;
    return ["aria-label", "title"].some((name) => collapseSpaces(group.getAttribute(name)))
      || referencedBy(group, "aria-labelledby").some((label) => collapseSpaces(label.textContent) || page.nameOf(label))
      || Boolean(legend && page.styleOf(legend).display !== "none" && page.nameOf(legend));
  }
  /** @param {Element} element */
  const isInNamedGroup = (element) => drawnClosest(element, (outer) => outer.matches(FIELD_GROUPS) && isNamed(outer)) !== null;
  return [
    ...fieldsets.map((group) => ({
      element: page.describe(group),
      kind: group.localName === "fieldset" ? "fieldset" : "radiogroup",
      named: isNamed(group),
      in_named_group: isInNamedGroup(group),
      disabled: group.matches(":disabled"),
    })),
    ...[...questions.values()].map((members) => ({
      element: page.describe(members[0]),
      kind: members[0].type,
      named: members.every(isInNamedGroup),
      choices: members.length,
      in_fieldset: members.every((member) => fieldsets.some((group) => drawnContains(group, member))),
      labelled: members.every((member) => page.nameOf(member)),
      rows: new Set(members.map((member) => drawnWithin(member, TABLE_ROWS)).filter(Boolean)).size,
      described: members.every((member) => member.matches("[aria-describedby],[aria-labelledby]")),
    })),
  ];
}

/** Lists the fields with their names, labels and placeholders, and the group and section that each lies in. */
function readFieldLabels(/** @type {Scope} */ scope) {
  const [page, numberOf] = [pageReader(scope), numberer(1)];
  const fields = new Set(shownFields(page, FIELDS));
  const found = [];
  let section = 0;
  for (const field of page.all) {
    if (field.matches(HEADINGS) && isRendered(field)) section++;
    if (!fields.has(field) || page.isMasked(field)) continue;
    const labels = field.matches("[aria-label],[aria-labelledby]") ? [] : nativeLabels(field).filter(page.isVisible);
    const group = drawnWithin(field, `${FIELD_GROUPS},${TABLE_ROWS},li,form,dialog,[role=dialog],[role=form],[role=search]`);
    found.push({
      element: page.describe(field),
      name: page.nameOf(field),
      placeholder: collapseSpaces(field.getAttribute("placeholder")),
      labels: labels.map(page.nameOf).filter(Boolean),
      description: page.descriptionOf(field),
      group: group ? numberOf(group) : 0,
      section,
      question: field.matches("[type=radio i],[type=checkbox i]") ? `${field.getAttribute("type")} ${field.getAttribute("name")}` : "",
    });
  }
  return found;
}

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
  const [page, numberOf] = [pageReader(scope), numberer(1)];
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
  "field-groups": readFieldGroups,
  "field-labels": readFieldLabels,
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
