// Reading, tidying and hashing text.

/**
 * Collapses each run of white space to one space, and trims the ends.
 * @param {string | null | undefined} text
 */
function collapseSpaces(text) {
  return (text ?? "").replace(/\s+/g, " ").trim();
}

/**
 * Cuts a text to `length` characters, and marks the cut with an ellipsis.
 * @param {string} text
 * @param {number} length
 */
function shortened(text, length) {
  const characters = [...text.slice(0, 2 * length + 2)];
  return characters.length > length ? `${characters.slice(0, length).join("")}…` : text;
}

/**
 * A 30-bit FNV-1a hash of a text. Only the empty text gives 0.
 * @param {string} text
 */
function digestOf(text) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return text ? hash >>> 2 || 1 : 0;
}

/** Decodes percent escapes, or returns the text as it is if they are malformed. */
function percentDecoded(/** @type {string} */ encoded) {
  try {
    return decodeURIComponent(encoded);
  } catch {
    return encoded;
  }
}

/** The text that an element draws itself, without that of its children. */
function ownWords(/** @type {Element} */ element) {
  return collapseSpaces(ownTexts(element).map((text) => text.data).join(" "));
}

/** All the visible text inside an element. */
function shownWords(/** @type {Element} */ element) {
  return element instanceof HTMLElement ? collapseSpaces(element.innerText) : "";
}

/** All the visible text of the document and its shadow trees. */
function readVisibleText() {
  const inShadowTrees = allRoots()
    .filter((root) => root instanceof ShadowRoot)
    .flatMap((root) => [...root.childNodes].map((node) => {
      if (node instanceof Text) return root.host.checkVisibility() ? node.data : "";
      return node instanceof HTMLElement && node.checkVisibility() ? node.innerText : "";
    }));
  // The innerText of something that is not rendered is all of its text, hidden or not.
  const body = document.body?.checkVisibility() ? document.body.innerText : "";
  return [body, ...inShadowTrees].filter((text) => text.trim()).join("\n");
}
