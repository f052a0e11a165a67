// Tells whether a trial has left the page as it found it.

let restoreScroll = () => {};

/** Which elements show or take a tabindex, and how large the page is. Not its text: clocks never stop. */
function readShape() {
  let digest = 0;
  for (const element of allElements()) digest = (Math.imul(digest, 31) + (element.checkVisibility({ visibilityProperty: true }) ? 1 : 2) + (element.hasAttribute("tabindex") ? 2 : 0)) | 0;
  const { scrollWidth, scrollHeight } = pageScroller();
  return [DOCUMENT_ID, location.pathname, digest, scrollWidth, scrollHeight].join(" ");
}

register({
  "note-shape": () => {
    restoreScroll = keepScroll();
    return readShape();
  },
  "shape-now": async () => {
    await comeToRest();
    restoreScroll();
    return readShape();
  },
  "frames-left-out": (scope) => listFrames(scope).filter((frame) => frame.in_scope && frame.visible).map((frame) => frame.element.name),
});
