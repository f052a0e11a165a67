// The frames of a document, which the driver enters one by one.

/** @type {Element[]} the frames that `listFrames` last saw */
let listedFrames = [];

/** Whether an element embeds an HTML document: a frame, or an `object` or `embed` that acts as one. */
function isFrame(/** @type {any} */ element) {
  if (element.localName === "object") return element.contentDocument?.contentType === "text/html";
  return element.matches("iframe,frame,embed[type='text/html' i]");
}

/**
 * Describes the document's frames, each as a `FrameElement` of `frames.py`, and stores them for probes that take an index.
 * @param {Scope & {hidden_too?: boolean}} scope
 */
function listFrames(scope) {
  listedFrames = allElements().filter((element) => isFrame(element) && (scope.hidden_too || element.checkVisibility()));
  if (!listedFrames.length) return [];
  const isMasked = maskTest(scope);
  const isInScope = scopeTest(scope);
  const describe = describer(isMasked);
  const { isVisible } = visibilityTests();
  return /** @type {HTMLIFrameElement[]} */ (listedFrames).map((frame, index) => {
    const inside = frame.contentDocument ?? null;
    const expectsDocument = /^(https?|blob|data):/.test(frame.src) || Boolean(frame.srcdoc);
    const box = pageBox(frame);
    return {
      index,
      element: describe(frame),
      x: box.x + frame.clientLeft,
      y: box.y + frame.clientTop,
      masked: isMasked(frame),
      in_scope: isInScope(frame),
      visible: isVisible(frame),
      same_origin: inside !== null,
      is_own: inside !== null || (frame.hasAttribute("sandbox") && (Boolean(frame.srcdoc) || frame.src.startsWith(`${location.origin}/`))),
      address: frame.src ?? "",
      loaded: !(inside?.URL === "about:blank" && expectsDocument),
    };
  });
}

/** The addresses from which this document's scripts can have come. */
function scriptAddresses() {
  const loaded = performance.getEntriesByType("resource").flatMap((/** @type {any} */ entry) => (/frame$/.test(entry.initiatorType) ? [] : entry.name));
  return [performance.getEntriesByType("navigation")[0]?.name.split("#")[0], ...loaded, ...[...document.scripts].map((script) => script.src)].filter(Boolean);
}

register({
  "script-addresses": scriptAddresses,
  frames: listFrames,
  "frame-element": ({ index }) => listedFrames[index],
  origin: () => location.origin,
  "focus-is-in-frame": () => Boolean(focusedElement()?.matches("iframe,frame")),
  "focused-element": () => focusedElement(),
});
