// Rewrites the selectors of a page's own style rules.

// An escaped character, as in `.md\:hover\:flex`, and a quoted string may look like a pseudo-class.
const SELECTOR_TOKENS = /\\.|"(?:\\.|[^"\\])*"|::?([\w-]+)/g;

/**
 * A selector in which some pseudo-classes or pseudo-elements match every element.
 * @param {string} selector
 * @param {string[]} names such as `hover`
 */
function withoutPseudos(selector, names) {
  return selector.replace(SELECTOR_TOKENS, (token, name) => (names.includes(name) ? ":is(*)" : token));
}

/** @type {(element: Element, selector: string) => boolean} like `matches`, but false for what only a style sheet can parse, such as a namespace */
const matchesRule = (element, selector) => element.matches(`:is(${selector})`);
