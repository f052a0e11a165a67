// The fields of a page: how each is named, and how choices are grouped.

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
    && field.checkVisibility({ visibilityProperty: true }) && !field.matches("[aria-hidden=true i]")
    && (page.isVisible(field) || nativeLabels(field).some(page.isVisible)));
}

/** Makes a function that gives each element a number of its own, and 0 for null. */
function numberer() {
  let count = 0;
  const numberOf = memoize(() => ++count);
  return (/** @type {Element | null} */ element) => (element ? numberOf(element) : 0);
}

/** Lists the fieldsets, and the sets of radio buttons or checkboxes that share a name, with whether each is named. */
function readFieldGroups(/** @type {Scope} */ scope) {
  const [page, numberOf] = [pageReader(scope), numberer()];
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
  const [page, numberOf] = [pageReader(scope), numberer()];
  const fields = new Set(shownFields(page, FIELDS));
  const found = [];
  let section = 0;
  for (const field of page.all) {
    if (field.matches(HEADINGS) && isRendered(field)) section++;
    if (!fields.has(field) || page.isMasked(field)) continue;
    const labels = field.matches("[aria-label],[aria-labelledby]") ? [] : nativeLabels(field).filter(page.isVisible);
    found.push({
      element: page.describe(field),
      name: page.nameOf(field),
      placeholder: collapseSpaces(field.getAttribute("placeholder")),
      labels: labels.map(page.nameOf).filter(Boolean),
      description: page.descriptionOf(field),
      group: numberOf(drawnWithin(field, `${FIELD_GROUPS},${TABLE_ROWS},li,form,dialog,[role=dialog],[role=form],[role=search]`)),
      section,
      question: field.matches("[type=radio i],[type=checkbox i]") ? `${field.getAttribute("type")} ${field.getAttribute("name")}` : "",
    });
  }
  return found;
}

register({ "field-groups": readFieldGroups, "field-labels": readFieldLabels });
