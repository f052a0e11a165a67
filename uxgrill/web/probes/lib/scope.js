// Which elements a probe looks at, and which it must not quote.

/**
 * Throws an error that names the list if any of its entries is not a CSS selector.
 * @param {string[]} selectors
 * @param {string} listName
 */
function checkSelectors(selectors, listName) {
  for (const selector of selectors) {
    try {
      document.documentElement.matches(selector);
    } catch {
      throw new Error(`the ${listName} entry ${selector} is not a CSS selector`);
    }
  }
}

/**
 * Makes the test by which probes tell what they must not quote.
 * @param {Scope} scope
 * @returns {(element: Element) => boolean} whether an element is, or lies inside, one that the mask selects
 */
function maskTest({ mask = [], masked = false }) {
  if (masked || !mask.length) return () => masked;
  checkSelectors(mask, "mask");
  const selectors = mask.join(",");
  return selfOrAncestorTest((element) => element.matches(selectors));
}

/**
 * The elements that a scope's `within` selects.
 * @param {string} within CSS, or a selector of uxgrill's own that leads into a shadow root
 */
function matchesOfWithin(within) {
  return within.includes(BOUNDARY) ? [describedElement(within) ?? []].flat() : selectEverywhere(within);
}

/**
 * The elements that a scope includes and excludes. `include` is empty for the whole document.
 * @param {Scope} scope
 * @returns {{include: Element[], exclude: Element[]}}
 */
function regionsOf({ within, include = [], exclude = [] }) {
  checkSelectors(include, "include");
  checkSelectors(exclude, "exclude");
  const leftOut = exclude.length ? selectEverywhere(exclude.join(",")) : [];
  if (within) {
    const shown = matchesOfWithin(within).filter(isDisplayed);
    if (shown.length !== 1) throw new Error(`${within} must match one visible element, and matches ${shown.length}`);
    return { include: shown, exclude: leftOut };
  }
  const chosen = include.length ? selectEverywhere(include.join(",")) : [];
  if (include.length && !chosen.length) throw new Error(`nothing on the page matches include: ${include.join(", ")}`);
  return { include: chosen, exclude: leftOut };
}

/**
 * Makes a test of whether an element is in scope. The nearest region around it decides, as in axe.
 * @param {Scope} scope
 * @returns {(element: Element) => boolean}
 */
function scopeTest(scope) {
  const regions = regionsOf(scope);
  const [include, exclude] = [new Set(regions.include), new Set(regions.exclude)];
  if (!include.size && !exclude.size) return () => true;
  return (element) => {
    const region = drawnClosest(element, (outer) => include.has(outer) || exclude.has(outer));
    return region ? !exclude.has(region) : !include.size;
  };
}
