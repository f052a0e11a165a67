// The names that a page gives to its pictures, its controls and itself.

/**
 * A picture's accessible name, with the facts that tell whether a poor name matters.
 * @param {Element} picture
 * @param {PageReader} page
 */
function pictureName(picture, page) {
  const control = drawnWithin(picture, "a[href],button,[role=button],[role=link]");
  const title = collapseSpaces(picture.getAttribute("title"));
  const isSilenced = picture.getAttribute("alt") === "" && !picture.matches("[aria-label],[aria-labelledby]");
  const holder = drawnParent(control ?? picture);
  const around = [holder, holder && drawnParent(holder)].filter((outer) => outer && outer !== document.body);
  return {
    kind: "picture",
    name: isSilenced ? "" : page.nameOf(picture),
    description: title,
    is_silenced: isSilenced,
    in_button: control?.matches("button,[role=button]") ?? false,
    is_overruled: control?.matches("[aria-label],[aria-labelledby]") ?? false,
    is_repeated: [...around, control].some((outer) => collapseSpaces(outer?.textContent).includes(title || collapseSpaces(picture.getAttribute("alt")))),
  };
}

/**
 * Lists the page's title, the names of its pictures, and those of its controls that have at most `max_words` words.
 * @param {Scope & {max_words: number}} request
 */
function readAccessibleNames({ max_words, ...scope }) {
  const page = pageReader(scope);
  const pictures = page.shown("img,[role=img],input[type=image i]").filter((one) => !page.isMasked(one));
  const controls = page.shown("a[href],button,[role=link],[role=button],input:is([type=button i],[type=submit i],[type=image i])")
    .filter((one) => !page.isMasked(one) && !one.matches(":disabled,[aria-disabled=true i]") && !drawnWithin(one, SELECTORS.code) && !one.querySelector(SELECTORS.code));
  const root = document.documentElement;
  return [
    ...(page.isInScope(root) ? [{ element: page.describe(root), kind: "title", name: collapseSpaces(document.title) }] : []),
    ...pictures.map((picture) => ({ element: page.describe(picture), ...pictureName(picture, page) })),
    ...controls.flatMap((control) => {
      const name = page.nameOf(control);
      const kind = control.matches("a:not([role=button]),[role=link]") ? "link" : "button";
      const isShort = name && name.split(" ").length <= max_words;
      return isShort ? [{ element: page.describe(control), kind, name, description: page.descriptionOf(control) }] : [];
    }),
  ];
}

register({ "given-names": readAccessibleNames });
