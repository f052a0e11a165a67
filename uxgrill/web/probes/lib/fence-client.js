// Talks to `fence.js`, which runs in the page's own world. DOM events pass between worlds, and are synchronous.

/**
 * Sends an order to the fence, and returns its report.
 * @param {"hold-writes" | "allow-writes" | "restore-storage" | "report"} order
 * @returns {{held: Array<{seconds: number, address: string}>, errors: string[], has_left_traces: boolean} | null}
 * null if the page has no fence, or one that cannot hold it
 */
function askFence(order) {
  let answer = "";
  const onAnswer = (/** @type {any} */ event) => (answer = event.detail);
  addEventListener("uxgrill-fence-answer", onAnswer);
  dispatchEvent(new CustomEvent("uxgrill-fence", { detail: order }));
  removeEventListener("uxgrill-fence-answer", onAnswer);
  return answer ? JSON.parse(answer) : null;
}

register({ fence: ({ order }) => askFence(order) });
