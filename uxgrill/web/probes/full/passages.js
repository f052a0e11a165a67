// A page's blocks of text: their words, their typography, their bullets, and those that have to be scrolled sideways.

const MAX_PASSAGE_LENGTH = 1000;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;
const LEADING_BULLET = /^(?:([^\p{L}\p{N}\s\ufffc])\s+|([•◦▪‣●■])\s*)(?=.*[\p{L}\p{N}\ufffc])/u;

/** @param {string} text */
function lettersIn(text) {
  return text.match(/\p{L}/gu) ?? [];
}

/**
 * The facts about a text's letters and language, in a list of one. A text with too few letters gives none.
 * @param {string} words
 * @param {Element} holder the element whose language the text has
 * @param {number} minLetters
 */
function languageFacts(words, holder, minLetters) {
  const text = collapseSpaces(words.replace(/\ufffc|\S+(@|:\/\/)\S+/g, " ")).slice(0, MAX_PASSAGE_LENGTH).replace(/\p{Cs}/gu, "");
  const letters = lettersIn(text);
  if (letters.length < minLetters) return [];
  return [{
    text,
    letters: letters.length,
    declared: declaredLanguage(holder),
    is_inherited: (drawnWithin(holder, "[lang]") ?? document.documentElement) === document.documentElement,
    right_to_left_letters: letters.filter((letter) => RIGHT_TO_LEFT.test(letter)).length,
  }];
}

/**
 * Lists the page's text with its declared language and direction: one passage for each language in a block,
 * and one for each name that is only spoken.
 * @param {Scope & {min_letters: number}} request
 */
function readPassages({ min_letters, ...scope }) {
  const page = pageReader(scope);
  const languageOf = memoize(declaredLanguage);
  const isRead = (/** @type {Element} */ holder) => !page.isMasked(holder) && !holder.closest("[translate=no]");
  const written = [...textBlocks(page)].flatMap(([block, pieces]) => {
    return [...groupBy(pieces.filter(({ holder }) => isRead(holder)), (piece) => languageOf(piece.holder)).values()].flatMap((part) => {
      const { holder } = part.find((piece) => piece.node && /\p{L}/u.test(piece.text)) ?? part[0];
      return languageFacts(textOfPieces(part), holder, min_letters).map((facts) => {
        const marked = drawnWithin(holder, "[lang]");
        const { direction, unicodeBidi } = page.styleOf(holder);
        return {
          element: page.describe(marked && drawnContains(block, marked) ? marked : block),
          ...facts,
          direction: [unicodeBidi, page.styleOf(block).unicodeBidi].includes("plaintext") ? "auto" : direction,
          block_letters: lettersIn(textOfPieces(pieces).slice(0, MAX_PASSAGE_LENGTH)).length,
        };
      });
    });
  });
  const spoken = page.shown("img,[role=img],[aria-label]").filter(isRead).flatMap((named) => {
    return languageFacts(page.nameOf(named), named, min_letters).map((facts) => ({ element: page.describe(named), ...facts, direction: "auto" }));
  });
  return [...written, ...spoken];
}

/**
 * Lists the blocks of text with their font size, line length, line height, and shares of capitals and italics.
 * @param {Scope & {min_characters: number}} request
 */
function readTextStyles({ min_characters, ...scope }) {
  const page = pageReader(scope);
  return [...textBlocks(page)].flatMap(([block, pieces]) => {
    const length = collapseSpaces(textOfPieces(pieces)).length;
    if (length < min_characters || block.matches("ul,ol,nav")) return [];
    const drawn = pieces.filter((piece) => piece.node && piece.text.trim());
    /** @param {(style: CSSStyleDeclaration, text: string) => number} count */
    const sum = (count) => drawn.reduce((total, { holder, text }) => total + count(page.styleOf(holder), text), 0);
    const letters = sum((_, text) => lettersIn(text).length) || 1;
    const { holder } = drawn.reduce((longest, piece) => (piece.text.length > longest.text.length ? piece : longest));
    const size = parseFloat(page.styleOf(holder).fontSize);
    const boxes = lineBoxes(drawn.map((piece) => /** @type {Text} */ (piece.node)));
    /** @type {Array<{top: number, left: number, right: number}>} */
    const lines = [];
    for (const { top, left, right } of boxes) {
      const line = lines.at(-1);
      if (line && Math.abs(top - line.top) < size / 2) Object.assign(line, { left: Math.min(left, line.left), right: Math.max(right, line.right) });
      else lines.push({ top, left, right });
    }
    if (!lines.length) return [];
    const characterWidth = boxes.reduce((total, box) => total + box.width, 0) / sum((_, text) => text.length);
    const leading = Math.max(...[block, holder].map((one) => parseFloat(page.styleOf(one).lineHeight)));
    return [{
      element: page.describe(block),
      length,
      size,
      lines: lines.length,
      widest_line: Math.min(Math.round(Math.max(...lines.map((line) => line.right - line.left)) / characterWidth), length),
      line_height: Number.isNaN(leading) ? null : leading,
      capitals: sum((style, text) => text.match(style.textTransform === "uppercase" ? /[\p{Lu}\p{Ll}]/gu : /\p{Lu}/gu)?.length ?? 0) / letters,
      italics: sum((style, text) => (style.fontStyle === "normal" ? 0 : lettersIn(text).length)) / letters,
      justified: page.styleOf(block).textAlign === "justify",
      is_heading: drawnWithin(block, HEADINGS) !== null,
    }];
  });
}

/**
 * Lists the runs of lines that start with the same bullet or dash, in one block or in blocks that follow each other.
 * @param {Scope} scope
 */
function readBulletedLines(scope) {
  const page = pageReader(scope);
  /** @type {Array<{first: Element, last: Element, sign: string, lines: string[]}>} */
  const runs = [];
  let isOpen = false;
  for (const [block, pieces] of textBlocks(page)) {
    const isMarkedUp = block.matches(`li,dt,dd,[role],button,label,summary,${HEADINGS}`) || /^inline|table-cell/.test(page.styleOf(block).display);
    const isCode = /mono/i.test(page.styleOf(block).fontFamily);
    for (const line of textOfPieces(pieces).split("\n").map(collapseSpaces).filter(Boolean)) {
      const [, spaced, bare] = LEADING_BULLET.exec(line) ?? [];
      const [sign, run] = [isCode ? undefined : spaced ?? bare, runs.at(-1)];
      const follows = run?.last === block || (!isMarkedUp && run?.last.nextElementSibling === block);
      if (run && isOpen && run.sign === sign && follows) Object.assign(run, { last: block }).lines.push(line);
      else if (sign) runs.push({ first: block, last: block, sign, lines: [line] });
      isOpen = Boolean(sign);
    }
  }
  return runs.filter((run) => run.lines.length > 1).map(({ first, sign, lines }) => ({
    element: page.describe(first),
    sign,
    lines: lines.length,
    questions: lines.filter((line) => /[?!]$/.test(line)).length,
  }));
}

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

register({ passages: readPassages, typeset: readTextStyles, "signed-lines": readBulletedLines, "side-scrollers": readSideScrollers });
