// Sends each character key to the page as a whole, to find its one-key shortcuts.
// The events are made here, since a browser keeps some real keys for itself: "/" starts a search in Firefox.

/** @type {Array<[string, string, number]>} a US keyboard: each key's characters without and with Shift, its `code` and its `keyCode` */
const CHARACTER_KEYS = [
  ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map(/** @returns {[string, string, number]} */ (letter) => [letter.toLowerCase(), `Key${letter}`, letter.charCodeAt(0)]),
  ...[...")!@#$%^&*("].map(/** @returns {[string, string, number]} */ (sign, digit) => [`${digit}${sign}`, `Digit${digit}`, 48 + digit]),
  [";:", "Semicolon", 186], ["=+", "Equal", 187], [",<", "Comma", 188], ["-_", "Minus", 189], [".>", "Period", 190], ["/?", "Slash", 191],
  ["`~", "Backquote", 192], ["[{", "BracketLeft", 219], ["\\|", "Backslash", 220], ["]}", "BracketRight", 221], ["'\"", "Quote", 222],
];

/** Sends the events of one key press to the body, and returns whether a script cancelled it. */
function sendKey(/** @type {KeyboardEventInit & {key: string}} */ press) {
  const send = (/** @type {string} */ type, more = {}) => (document.body ?? document.documentElement)
    .dispatchEvent(new KeyboardEvent(type, { ...press, ...more, bubbles: true, cancelable: true, composed: true }));
  const charCode = press.key.charCodeAt(0);
  const wasCancelled = !send("keydown") || !send("keypress", { keyCode: charCode, charCode });
  send("keyup");
  return wasCancelled;
}

/**
 * Sends all character keys with no control focused, and tells what they did at once. `read-effect` tells the rest.
 * No timer of the page can run between the first key and the last, so whatever changes then is their doing.
 * @param {Scope & {setting_words: string}} request
 */
async function sendCharacterKeys({ setting_words, ...scope }) {
  blurFocused();
  await awaitQuietDom();
  const hasSetting = controlsNamed(pageReader(scope), setting_words).length > 0;
  watchEffectOn(document.documentElement);
  let [mutations, movedFocus] = [0, false];
  const observer = new MutationObserver((records) => (mutations += records.length));
  observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  const keys = [];
  for (const [characters, code, keyCode] of CHARACTER_KEYS) {
    for (const key of characters) {
      const [mutationsBefore, focusBefore] = [mutations, focusedElement()];
      const wasCancelled = sendKey({ key, code, keyCode, shiftKey: key !== characters[0] });
      await null; // frameworks draw in a microtask
      mutations += observer.takeRecords().length;
      const hasMovedFocus = focusedElement() !== focusBefore;
      if (wasCancelled || hasMovedFocus || mutations > mutationsBefore) keys.push(key);
      movedFocus ||= hasMovedFocus;
    }
  }
  observer.disconnect();
  const hasChanged = () => runningWatch().effect(scope).changed.length > 0 || runningWatch().newlyShown().some(takesUpRoom);
  return { keys, acted_at_once: keys.length > 0 && (movedFocus || hasChanged()), has_setting: hasSetting };
}

register({
  "send-character-keys": sendCharacterKeys,
  "has-scripts": () => selectEverywhere(CAN_RUN_SCRIPTS).length > 0,
});
