// Any CSS colour as sRGB.

/** @typedef {[number, number, number, number]} Rgba */

/** @type {Map<string, Rgba>} */
const knownColours = new Map();

/**
 * Converts a CSS colour to red, green and blue from 0 to 255 and an alpha from 0 to 1, by painting it on a canvas.
 * @param {string} computed a colour as getComputedStyle gives it
 * @returns {Rgba}
 */
function toRgba(computed) {
  let rgba = knownColours.get(computed);
  if (!rgba) {
    // A canvas loses precision in a see-through pixel, so the alpha is kept apart.
    const alpha = /^rgba\(.*(,\s*([\d.e-]+))\)$/.exec(computed) ?? /(\/\s*([\d.e-]+))\)$/.exec(computed);
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
      new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
    );
    context.fillStyle = alpha ? computed.slice(0, -alpha[1].length - 1) + ")" : computed;
    context.fillRect(0, 0, 1, 1);
    const pixel = context.getImageData(0, 0, 1, 1).data;
    rgba = [pixel[0], pixel[1], pixel[2], alpha ? Number(alpha[2]) : 1];
    knownColours.set(computed, rgba);
  }
  return rgba;
}
