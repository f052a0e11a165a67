// Finds the boxes near a place, without a look at every box of a long page.

const BAND_PX = 100;
const TALLEST_BOX_PX = 1e6;

function boxIndex() {
  /** @type {Map<number, Array<{box: Edges, element: Element}>>} */
  const bands = new Map();
  /** @param {Edges} box */
  const bandsOf = ({ top, bottom }) => [Math.floor(top / BAND_PX), Math.min(bottom, top + TALLEST_BOX_PX) / BAND_PX];
  return {
    /** @type {(box: Edges, element: Element) => void} */
    add(box, element) {
      const [entry, [first, last]] = [{ box, element }, bandsOf(box)];
      for (let band = first; band <= last; band++) bands.get(band)?.push(entry) ?? bands.set(band, [entry]);
    },
    /** @type {(place: Edges, test: (box: Edges, element: Element) => boolean) => boolean} */
    some(place, test) {
      const [first, last] = bandsOf(place);
      for (let band = first; band <= last; band++) {
        if (bands.get(band)?.some(({ box, element }) => test(box, element))) return true;
      }
      return false;
    },
  };
}
