// Reading, tidying and hashing text.

/** @param {string | null | undefined} text */
function squeezed(text) {
  return (text ?? "").replace(/\s+/g, " ").trim();
}

/**
 * @param {string} text
 * @param {number} length
 */
function shortened(text, length) {
  const characters = [...text.slice(0, 2 * length + 2)];
  return characters.length > length ? `${characters.slice(0, length).join("")}…` : text;
}

/**
 * FNV-1a, cut to 30 bits. Only no text gives 0.
 * @param {string} text
 */
function digestOf(text) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return text ? hash >>> 2 || 1 : 0;
}

/** @param {string} encoded */
function decoded(encoded) {
  try {
    return decodeURIComponent(encoded);
  } catch {
    return encoded;
  }
}

/** @param {Element} element */
function ownWords(element) {
  return squeezed(ownTexts(element).map((text) => text.data).join(" "));
}

/** @param {Element} element */
function shownWords(element) {
  return element instanceof HTMLElement ? squeezed(element.innerText) : "";
}

function readVisibleText() {
  const inShadowTrees = rootsOf(allElements())
    .filter((root) => root instanceof ShadowRoot)
    .flatMap((root) => [...root.childNodes].map((node) => {
      if (node instanceof Text) return root.host.checkVisibility() ? node.data : "";
      return node instanceof HTMLElement && node.checkVisibility() ? node.innerText : "";
    }));
  // The innerText of something that is not rendered is all of its text, hidden or not.
  const body = document.body?.checkVisibility() ? document.body.innerText : "";
  return [body, ...inShadowTrees].filter((text) => text.trim()).join("\n");
}
