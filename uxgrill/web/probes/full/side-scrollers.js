// Boxes in which prose has to be scrolled sideways, line by line.

/** Lists the boxes that scroll sideways and hold prose, each with its widest line. */
function readSideScrollers(/** @type {Scope} */ scope) {
  const page = pageReader(scope);
  const boxes = page.all.filter((box) => box !== document.documentElement && box.clientWidth > 0
    && box.scrollWidth > box.clientWidth && /auto|scroll/.test(page.styleOf(box).overflowX));
  const blocks = boxes.length ? [...textBlocks(page)] : [];
  return boxes.flatMap((box) => {
    const lines = blocks.flatMap(([block, pieces]) => {
      const isOwn = page.clippersInside(block).find((outer) => page.styleOf(outer).overflowX !== "visible") === box;
      if (!isOwn || drawnWithin(block, `${NEEDS_TWO_DIMENSIONS},nav,[role=tablist]`) || /mono/i.test(page.styleOf(block).fontFamily)) return [];
      const widths = lineBoxes(pieces.flatMap((piece) => piece.node ?? [])).map((line) => line.width);
      return [{ words: collapseSpaces(textOfPieces(pieces)).split(" ").length, width: Math.max(0, ...widths) }];
    });
    const widest = lines.sort((one, other) => other.width - one.width)[0];
    return widest ? [{ element: { ...page.describe(box), box: null }, width: box.clientWidth, line_width: widest.width, words: widest.words }] : [];
  });
}

register({ "side-scrollers": readSideScrollers });
