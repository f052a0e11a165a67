// The probes by the names that Python calls them.

const PROBES = {
  "viewport-width": readViewportWidth,
  state: readState,
  title: () => ({ text: document.title }),
  overflow: readOverflow,
  "visible-text": readVisibleText,
  targets: readTargets,
  "masked-text": readMaskedText,
  blank,
  unblank,
  frames: listFrames,
  "frame-element": listedFrame,
  "is-error-page": () => /^(chrome-error:|about:(neterror|certerror|blocked))/.test(document.documentURI),
  "has-axe": () => axeCore !== null,
  "adopt-axe": adoptAxe,
  axe: runAxe,
  "axe-frame-contexts": axeFrameContexts,
};
