// What a step does inside the page to the picked element. Clicks and keys are the driver's.
// An answer's `obstacle` says why the element is not ready yet.

const SET_DIRECTLY = /^(date|time|datetime-local|month|week|color|range)$/;

/** Fires the events that a user's edit of a field would. */
function fireChangeEvents(/** @type {Element} */ element) {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Replaces the selection with a text. This is the one way for a script to edit as a user does, with trusted input events. */
function insertText(/** @type {string} */ text) {
  document.execCommand(text ? "insertText" : "delete", false, text);
}

/** @type {Record<string, (element: any, values: string[]) => {obstacle?: string, value?: unknown} | void>} */
const OPERATIONS = {
  focus: (element) => element.focus(),
  reveal: (element) => element.scrollIntoView({ block: "nearest", behavior: "instant" }),
  scroll: (element, [x, y]) => (element ?? window).scrollBy(Number(x), Number(y)),
  insert: (_, [text]) => insertText(text),
  address: (element) => ({ value: element.closest("a[href]")?.href ?? "" }),
  "is-checked": (element) => ({ value: isChecked(controlOf(element)) }),
  expect: (element, [state]) => {
    const control = controlOf(element);
    const isSo = state === "visible" ? visibilityTests().isVisible(element) : state === "checked" ? isChecked(control) : !isDisabled(control);
    return isSo ? {} : { obstacle: `element is not ${state}` };
  },
  "focus-at-end": (element) => {
    if (element.contentWindow && !element.contentDocument) throw new Error("the element is a frame; name the field inside it");
    element.focus();
    getSelection()?.modify("move", "forward", "documentboundary");
    if (typeof element.selectionEnd === "number") element.setSelectionRange(element.value.length, element.value.length);
  },
  fill: (element, [text]) => {
    const field = element.control ?? element;
    if (field.matches("select")) return OPERATIONS.select(field, [text]);
    if (!field.matches("input,textarea") && !field.isContentEditable) throw new Error("the element takes no text");
    if (field.matches(":disabled") || field.readOnly) return { obstacle: "element is not editable" };
    field.focus();
    if (SET_DIRECTLY.test(field.type)) {
      field.value = text;
      return fireChangeEvents(field);
    }
    if (field.isContentEditable) getSelection()?.selectAllChildren(field);
    else field.select();
    insertText(text);
  },
  select: (element, values) => {
    const list = element.control ?? element;
    if (!list.matches("select")) throw new Error("the element is not a select");
    if (list.matches(":disabled")) return { obstacle: "element is not enabled" };
    /** @type {HTMLOptionElement[]} */
    const options = [...list.options];
    const chosen = values.map((value) => options.find((option) => option.value === value || option.label === value));
    if (!chosen.every(Boolean)) return { obstacle: "did not find some options" };
    for (const option of options) option.selected = chosen.includes(option);
    fireChangeEvents(list);
  },
};

/**
 * Runs one of the `OPERATIONS` on the picked element, or with `on_page` on the page itself.
 * @param {{operation: string, values: string[], on_page: boolean}} request
 */
function operatePicked({ operation, values, on_page }) {
  return OPERATIONS[operation](on_page ? null : picked, values) ?? {};
}

register({ operate: operatePicked });
