// Where the focus is, through shadow roots and frames.

/** The focused element, also inside a shadow root. Null if only the page itself has the focus. */
function focusedElement(/** @type {Document} */ owner = document) {
  let focused = owner.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused === owner.body || focused === owner.documentElement ? null : focused;
}

function blurFocused() {
  /** @type {HTMLElement | null} */ (focusedElement())?.blur();
}

/**
 * The focused element inside a frame of the same origin, and else the element itself.
 * @param {Element} element
 * @returns {Element}
 */
function innermostFocused(element) {
  const inside = /** @type {HTMLIFrameElement} */ (element).contentDocument;
  const focused = inside && focusedElement(inside);
  return focused ? innermostFocused(focused) : element;
}

/**
 * @param {Window} view
 * @returns {Window[]} it and its frames of the same origin
 */
function reachableWindows(view) {
  const frames = /** @type {HTMLIFrameElement[]} */ ([...view.document.querySelectorAll("iframe,frame")]);
  return [view, ...frames.flatMap((frame) => (frame.contentDocument && frame.contentWindow ? reachableWindows(frame.contentWindow) : []))];
}

/**
 * @param {Element} element
 * @returns {Element} itself, or the frame of the top document that it lies in
 */
function inTopDocument(element) {
  const frame = element.ownerDocument === document ? null : element.ownerDocument.defaultView?.frameElement;
  return frame ? inTopDocument(frame) : element;
}

/** Whether the focus is inside a frame of another origin. */
function focusIsInForeignFrame() {
  const focused = focusedElement();
  const frame = /** @type {HTMLIFrameElement | null} */ (focused && innermostFocused(focused));
  return Boolean(frame?.contentWindow && !frame.contentDocument);
}

/** Whether the browser has just refused and focused a field, on which it shows a message of its own. */
function isRefusedByBrowser(/** @type {any} */ field) {
  return field.matches(":user-invalid:focus") && !field.form?.noValidate;
}
