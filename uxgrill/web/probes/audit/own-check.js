// Runs the probe of a user's own check.

/**
 * @param {Scope & {probe: (page: {select: (selector: string) => Element[]}) => unknown}} request
 * @returns {Promise<unknown>} the probe's answer, in which each element is described
 */
async function runOwnProbe({ probe, ...scope }) {
  const isMasked = maskTest(scope);
  const isInScope = scopeTest(scope);
  const describe = describer(isMasked);
  const { isVisible } = visibilityTests();
  /** @param {string} selector */
  const select = (selector) => selectEverywhere(selector).filter((element) => isInScope(element) && isVisible(element));
  /**
   * @param {any} value
   * @returns {unknown}
   */
  function plain(value) {
    if (value instanceof Element) return { $element: describe(value) };
    if (value === null || typeof value !== "object") return value;
    if (Symbol.iterator in value) return [...value].map(plain);
    return Object.fromEntries(Object.keys(value).map((key) => [key, plain(value[key])]));
  }
  return plain(await probe({ select }));
}

register({ "own-check": runOwnProbe });
