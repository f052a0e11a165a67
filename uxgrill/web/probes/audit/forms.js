// The visible forms of a document, for `init` to find the one that signs in. Never what a field holds.

const TAKES_A_CREDENTIAL = /^(text|email|tel|number|password)$/;

/** Lists the forms that have a visible field for a user name, a password or a code, with the words that name them. */
function listForms() {
  const elements = allElements();
  const inputs = /** @type {HTMLInputElement[]} */ (elements.filter((element) => element instanceof HTMLInputElement));
  const pathOf = innerSelectorMaker();

  /** @param {HTMLInputElement} input */
  function selectorOf(input) {
    const { id, name, type, form } = input;
    const own = /^[\w.[\]-]+$/.test(name) ? `input[name="${name}"]` : `input[type="${type}"]`;
    const action = /^[\w./-]+/.exec(form?.getAttribute("action") ?? "")?.[0];
    // An id with digits is likely generated.
    const choices = [/^[A-Za-z][A-Za-z_-]*$/.test(id) && `#${id}`, own, action && `form[action^="${action}"] ${own}`];
    const isOwn = (/** @type {string} */ css) => input.matches(css) && inputs.filter((other) => other.matches(css) && takesUpRoom(other)).length === 1;
    return choices.find((css) => css && isOwn(css)) || pathOf(input);
  }

  /** @param {(string | null | undefined)[]} texts */
  const joined = (texts) => texts.filter(Boolean).join(" ").slice(0, 500);
  const fields = inputs.filter((input) => TAKES_A_CREDENTIAL.test(input.type) && takesUpRoom(input) && !input.matches(":disabled,[readonly],[aria-hidden=true]"));
  const buttons = /** @type {HTMLButtonElement[]} */ (elements.filter((element) => element.matches("button,input[type=submit]")));
  return [...groupBy(fields, (input) => input.form)].map(([form, ownFields]) => ({
    words: joined([
      ...["id", "action", "aria-label"].map((name) => form?.getAttribute(name)?.split("?")[0]),
      ...buttons.filter((button) => button.form === form && button.type === "submit").map((button) => button.textContent || button.value),
    ]),
    fields: ownFields.map((input) => ({
      selector: selectorOf(input),
      type: input.type,
      is_one_character: input.maxLength === 1,
      words: joined([input.id, input.name, input.getAttribute("autocomplete"), input.placeholder, input.ariaLabel, input.labels?.[0]?.textContent]),
    })),
  }));
}

register({ forms: listForms });
