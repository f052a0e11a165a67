// Lists where a page may keep or show a secret. Which of the values are secrets is decided outside the page.

const MAX_STORED_VALUE_LENGTH = 50_000;

/** The names and values of the page's fields, meta tags, cookies and storage. */
function readStoredValues() {
  const named = /** @type {HTMLInputElement[]} */ (selectEverywhere("input:not([type=checkbox i],[type=radio i],[type=submit i],[type=button i]),meta[name][content]"));
  const pairs = named.map((one) => [one.name || one.type, one.value ?? one.getAttribute("content")]);
  try {
    pairs.push(...document.cookie.split("; ").map((cookie) => cookie.split(/=(.*)/)));
    for (const store of [localStorage, sessionStorage]) pairs.push(...Object.entries(store));
  } catch {} // a sandboxed document has neither
  return pairs.filter(([, value]) => value && value.length <= MAX_STORED_VALUE_LENGTH).map(([name, value]) => ({ name, value }));
}

/** Makes a function that gives an element's selector within its own shadow root, as a mask or a step needs it. */
function innerSelectorMaker() {
  const selectorOf = selectorMaker(() => false);
  return (/** @type {Element} */ element) => /** @type {string} */ (selectorOf(element).split(BOUNDARY).pop());
}

/** The page's visible text, and what each visible field shows. */
function readShownValues() {
  const selectorOf = innerSelectorMaker();
  const fields = /** @type {HTMLInputElement[]} */ (selectEverywhere("input,textarea,select,[contenteditable]")).filter(isRendered);
  const shownIn = (/** @type {any} */ field) => field.selectedOptions?.[0]?.label ?? (field.value || field.placeholder || field.innerText);
  const filled = fields.map((field) => ({ field, value: shownIn(field) })).filter(({ value }) => value);
  return { text: readVisibleText(), fields: filled.map(({ field, value }) => ({ selector: selectorOf(field), value })) };
}

/**
 * Selectors for the innermost elements whose text has one of the words.
 * @param {{words: string[]}} request
 */
function findHolders({ words }) {
  const lower = words.map((word) => word.toLowerCase());
  const holds = (/** @type {Element} */ element) => lower.some((word) => element.textContent?.toLowerCase().includes(word));
  const holders = allElements().filter((element) => holds(element) && isRendered(element));
  const showsItItself = (/** @type {Element} */ element) =>
    ![...element.children].some(holds) || ownTexts(element).some((text) => lower.some((word) => text.data.toLowerCase().includes(word)));
  return holders.filter(showsItItself).map(innerSelectorMaker());
}

register({ "stored-values": readStoredValues, "shown-values": readShownValues, holders: findHolders });
