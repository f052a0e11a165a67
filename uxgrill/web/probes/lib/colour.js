// Any CSS colour as sRGB.

/** @typedef {[number, number, number, number]} Rgba */

/** @type {Map<string, Rgba>} */
const knownColours = new Map();

/**
 * @param {string} computed a colour as getComputedStyle gives it
 * @returns {Rgba}
 */
function toRgba(computed) {
  let rgba = knownColours.get(computed);
  if (!rgba) {
    // A canvas loses precision in a see-through pixel, so the alpha is kept apart.
    const alpha = /^rgba\(.*(,\s*([\d.e-]+))\)$/.exec(computed) ?? /(\/\s*([\d.e-]+))\)$/.exec(computed);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
    );
    pen.fillStyle = alpha ? computed.slice(0, -alpha[1].length - 1) + ")" : computed;
    pen.fillRect(0, 0, 1, 1);
    const pixel = pen.getImageData(0, 0, 1, 1).data;
    rgba = [pixel[0], pixel[1], pixel[2], alpha ? Number(alpha[2]) : 1];
    knownColours.set(computed, rgba);
  }
  return rgba;
}
