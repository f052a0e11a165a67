// Tells whether keys, clicks or a resize have left the page as they found it.

// Restores the scroll position that `note-signature` saved.
let restoreScroll = () => {};

/** A signature of the page: which elements show or have a tabindex, and its size. Text is left out, as clocks never stop. */
function pageSignature() {
  let digest = 0;
  for (const element of allElements()) digest = (Math.imul(digest, 31) + (isDisplayed(element) ? 1 : 2) + (element.hasAttribute("tabindex") ? 2 : 0)) | 0;
  const { scrollWidth, scrollHeight } = pageScroller();
  return [DOCUMENT_ID, location.pathname, digest, scrollWidth, scrollHeight].join(" ");
}

register({
  "note-signature": () => {
    restoreScroll = saveScroll();
    return pageSignature();
  },
  "signature-now": async () => {
    await awaitRepaint();
    restoreScroll();
    return pageSignature();
  },
  "frames-left-out": (scope) => listFrames(scope).filter((frame) => frame.in_scope && frame.visible).map((frame) => frame.element.name),
});
