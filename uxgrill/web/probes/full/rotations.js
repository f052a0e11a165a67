// How far each visible element is rotated in the plane of the screen.

/** @type {Element[]} every element that was rotated at any size since the latest `reset` */
let rotatedElements = [];

/** @param {CSSStyleDeclaration} style */
function degreesRotated(style) {
  const parts = /^(none|)$/.test(style.rotate) ? ["0deg"] : style.rotate.split(" ");
  const axis = { x: "1,0,0", y: "0,1,0" }[parts[0]] ?? (parts.length === 4 ? parts.slice(0, 3).join(",") : "0,0,1");
  const { a, b } = new DOMMatrix(`rotate3d(${axis},${parts.at(-1)})`).multiply(new DOMMatrix(style.transform));
  return (Math.atan2(b, a) * 180) / Math.PI;
}

/**
 * Lists the rotated elements. The answer lines up with those before it, and is longer if more elements are rotated now.
 * @param {Scope & {reset: boolean}} request
 */
function readRotations({ reset, ...scope }) {
  if (reset) rotatedElements = [];
  const isInScope = scopeTest(scope);
  const known = new Set(rotatedElements);
  for (const element of allElements()) {
    const style = getComputedStyle(element);
    // An element that is not drawn, such as a <source>, has no styles at all.
    if (!style.transform || (style.transform === "none" && style.rotate === "none")) continue;
    const isSpinning = element.getAnimations().some((animation) => animation.playState === "running");
    if (!known.has(element) && !isSpinning && degreesRotated(style) && isInScope(element)) rotatedElements.push(element);
  }
  const describe = describer(maskTest(scope));
  /** @param {Element | null} element */
  const letters = (element) => (element instanceof HTMLElement ? (element.innerText.match(/[\p{L}\p{N}]/gu)?.length ?? 0) : 0);
  const body = document.body ?? document.documentElement;
  const allLetters = rotatedElements.length ? letters(body) : 0;
  return rotatedElements.map((element) => {
    const { width, height } = element.getBoundingClientRect();
    const own = letters(element);
    return {
      element: describe(element),
      degrees: degreesRotated(getComputedStyle(element)),
      shows: isRendered(element) && isRendered(body),
      area_share: (width * height) / (innerWidth * innerHeight),
      text_share: own > 1 ? Math.min(own / (allLetters || own), 1) : 0,
    };
  });
}

register({ rotations: readRotations });
