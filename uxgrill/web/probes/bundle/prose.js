// How running text is set, and what else a page's words are set in where it has none.

const SHOWS_TYPED_TEXT = "select,textarea,input:not([type=checkbox i],[type=radio i],[type=range i],[type=color i],[type=image i])";

/** @typedef {Array<{node: Text, start: number, end: number}>} Run text that only the width of its box breaks into lines */

/** The rectangles in which a run of text is drawn, leaving out whitespace. */
function rectsOfRun(/** @type {Run} */ run) {
  return run.filter(({ node, start, end }) => node.data.slice(start, end).trim())
    .flatMap(({ node, start, end }) => [...rangeOf(node, start, end).getClientRects()].filter((box) => box.width > 0 && box.height > 0));
}

/**
 * The longest stretch of an element's text that has no forced line break.
 * The lines of an address or a verse end where their author says, and tell nothing of the column's width.
 * @param {Element} element
 * @param {Visibility} visibility
 */
function longestRun(element, { styleOf, isVisible }) {
  /** @type {Run[]} */
  const runs = [[]];
  /** @param {Element} parent */
  function gather(parent) {
    const keepsBreaks = /^(pre|break-spaces)/.test(styleOf(parent).whiteSpace);
    for (const child of drawnChildren(parent)) {
      if (child instanceof Text) {
        let start = 0;
        for (const line of keepsBreaks ? child.data.split("\n") : [child.data]) {
          if (start) runs.push([]);
          runs[runs.length - 1].push({ node: child, start, end: start + line.length });
          start += line.length + 1;
        }
      } else if (child instanceof Element) {
        const { display, position, float } = styleOf(child);
        if (display === "none" || /absolute|fixed/.test(position) || float !== "none") continue;
        if (child.localName === "br" || !/^(inline|contents|ruby)/.test(display)) runs.push([]);
        else if (display === "contents" || isVisible(child)) gather(child);
      }
    }
  }
  gather(element);
  const texts = runs.map((run) => run.map(({ node, start, end }) => node.data.slice(start, end)).join(""));
  return runs.map((run, i) => ({ run, length: collapseSpaces(texts[i]).length })).reduce((best, next) => (next.length > best.length ? next : best));
}

/**
 * Counts the lines that text boxes make up. Pieces of one line differ in height, so their middles are compared.
 * @param {DOMRect[]} rects
 */
function countLines(rects) {
  /** @param {DOMRect} rect */
  const middle = (rect) => (rect.top + rect.bottom) / 2;
  /** @type {(one: DOMRect, other: DOMRect) => boolean} */
  const shareALine = (one, other) => Math.abs(middle(one) - middle(other)) < Math.max(one.height, other.height) / 2;
  return rects.filter((rect, i) => i === 0 || !shareALine(rect, rects[i - 1])).length;
}

/**
 * Measures a sample of the page's paragraphs, or its other text by font size if it has none.
 * Headings, and what `margins` selects, are no body text.
 * @param {Scope & {min_length: number, max_passages: number, sized: string[], margins: string}} request
 */
function readProse(request) {
  const visibility = visibilityTests();
  const { styleOf, isVisible } = visibility;
  const selectorOf = bundleSelectorMaker(maskTest(request));
  const elements = allElements();

  /** @param {Element} element */
  function passageOf(element) {
    const { run, length } = longestRun(element, visibility);
    const drawn = rectsOfRun(run);
    const rects = drawn.length ? drawn : [element.getBoundingClientRect()];
    const style = styleOf(element);
    return {
      tag: element.localName,
      selector: selectorOf(element),
      length,
      lines: countLines(rects),
      left: rects.reduce((edge, rect) => Math.min(edge, rect.left + scrollX), Infinity),
      right: rects.reduce((edge, rect) => Math.max(edge, rect.right + scrollX), -Infinity),
      font_size: parseFloat(style.fontSize),
      line_height: style.lineHeight,
      letter_spacing: style.letterSpacing,
      text_align: style.textAlign,
      text_transform: style.textTransform,
    };
  }

  /** For each font size, how many characters have it, and the longest passage. */
  function textBySize(/** @type {string} */ leftOut) {
    const showsText = showsTextTest(visibility);
    /** @type {Map<string, {characters: number, length: number, element: Element}>} */
    const groups = new Map();
    for (const element of elements) {
      const isField = element.matches(SHOWS_TYPED_TEXT) && isVisible(element);
      if (!(isField || showsText(element)) || drawnWithin(element, leftOut)) continue;
      const group = groups.get(styleOf(element).fontSize) ?? { characters: 0, length: -1, element };
      const { length } = longestRun(element, visibility);
      if (length > group.length) Object.assign(group, { length, element });
      group.characters += isField ? (element.getAttribute("placeholder") ?? "").length : joinedText(ownTexts(element)).length;
      groups.set(styleOf(element).fontSize, group);
    }
    return [...groups.values()].map(({ characters, element }) => ({ characters, longest: passageOf(element) }));
  }

  const passages = [];
  /** @type {Record<string, number>} */
  const sizes = {};
  for (const element of elements) {
    const tag = element.localName;
    const [wantsSize, wantsPassage] = [request.sized.includes(tag) && !sizes[tag], /^(p|li)$/.test(tag) && passages.length < request.max_passages];
    if (!(wantsSize || wantsPassage) || !isVisible(element)) continue;
    const size = parseFloat(styleOf(element).fontSize);
    if (size && wantsSize) sizes[tag] = size;
    if (!size || !wantsPassage || drawnWithin(element, request.margins)) continue;
    const { run, length } = longestRun(element, visibility);
    if (length >= request.min_length && rectsOfRun(run).length) passages.push(passageOf(element));
  }
  const inContent = passages.length ? [] : textBySize(`${HEADINGS},${request.margins}`);
  const other = passages.length || inContent.length ? inContent : textBySize(HEADINGS);
  return { passages, sizes, width: innerWidth, other_text: other };
}

register({ "evidence-prose": readProse });
