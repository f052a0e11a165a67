// Notices when a line of the page's text goes away, however briefly.

/** @type {Set<string>} */
const vanishedLines = new Set();
/** @type {MutationObserver | undefined} that of the latest `watchLines` */
let lineObserver;

/**
 * Gives the lines that have gone since the last call, and watches `lines` from now on.
 * @param {{lines: string[]}} request every number in them is written as 0
 */
function watchLines({ lines }) {
  const read = () => readVisibleText().replace(/\d+/g, "0");
  const [vanished, before] = [[...vanishedLines], read()];
  const watched = lines.filter((line) => before.includes(line));
  vanishedLines.clear();
  lineObserver?.disconnect();
  lineObserver = new MutationObserver(() => {
    const now = read();
    for (const line of watched) {
      // A footer that goes with the rest of the page, while an app draws its next view, is no sign of success.
      const hasTheRestStayed = 2 * now.length >= before.length - line.length;
      if (hasTheRestStayed && !now.includes(line)) vanishedLines.add(line);
    }
  });
  lineObserver.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  return vanished;
}

register({ "vanished-lines": watchLines });
