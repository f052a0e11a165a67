// Any CSS colour as sRGB.

/** @typedef {[number, number, number, number]} Rgba */

/** Converts a computed CSS colour to red, green and blue from 0 to 255 and an alpha from 0 to 1, by painting it on a canvas. */
const toRgba = memoize((/** @type {string} */ computed) => {
  // A canvas loses precision in a see-through pixel, so the alpha is kept apart.
  const alpha = /^rgba\(.*(,\s*([\d.e-]+))\)$/.exec(computed) ?? /(\/\s*([\d.e-]+))\)$/.exec(computed);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
  );
  context.fillStyle = alpha ? computed.slice(0, -alpha[1].length - 1) + ")" : computed;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
  return /** @type {Rgba} */ ([red, green, blue, alpha ? Number(alpha[2]) : 1]);
});
