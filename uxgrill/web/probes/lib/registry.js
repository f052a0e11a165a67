// The probes by the names that Python calls them. This file comes first in the joined scope.

/** @type {Record<string, (request: any) => unknown>} */
const PROBES = {};

/** @param {Record<string, (request: any) => unknown>} probes */
function register(probes) {
  for (const name of Object.keys(probes)) {
    if (name in PROBES) throw new Error(`two probes are named ${name}`);
    PROBES[name] = probes[name];
  }
}
