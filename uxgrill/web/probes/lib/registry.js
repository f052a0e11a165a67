// The table of probes. `scripts.py` puts this file first, then the rest of lib/, then each other folder in a scope of its own.
// The probes may run beside a page that has replaced built-ins such as Array.from and JSON.stringify, so they use neither.

/** @type {Record<string, (request: any) => unknown>} */
const PROBES = {};

// Differs for each load of a document.
const DOCUMENT_ID = `${performance.timeOrigin}`;

/**
 * Adds probes under the names that Python calls them by.
 * @param {Record<string, (request: any) => unknown>} probes
 */
function register(probes) {
  for (const name of Object.keys(probes)) {
    if (name in PROBES) throw new Error(`two probes are named ${name}`);
    PROBES[name] = probes[name];
  }
}

/**
 * Returns the state that an earlier probe stored. Throws if there is none, because a navigation has reset the probes.
 * @template T
 * @param {T | null} state
 * @param {string} activity completes "the page navigated while"
 */
function requireState(state, activity) {
  if (!state) throw new Error(`the page navigated while ${activity}`);
  return state;
}
