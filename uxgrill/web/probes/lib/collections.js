// Helpers that know nothing of the DOM.

/**
 * Wraps a function of one argument so that it computes each result once.
 * @template K
 * @template V
 * @param {(key: K) => V} compute
 * @returns {(key: K) => V}
 */
function memoize(compute) {
  const known = new Map();
  return (key) => {
    let value = known.get(key);
    if (value === undefined && !known.has(key)) known.set(key, (value = compute(key)));
    return value;
  };
}

/**
 * Sorts items into lists by a key, in the order of their first appearance.
 * @template T, K
 * @param {Iterable<T>} items
 * @param {(item: T) => K} keyOf
 * @returns {Map<K, T[]>}
 */
function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return groups;
}

/** Makes a function that gives each distinct key a number of its own, counting up from `next`. */
function numberer(next = 0) {
  return memoize((/** @type {unknown} */ _) => next++);
}
