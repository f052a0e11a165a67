// How running text is set, and where text is cut off.

/**
 * @param {Element} element
 * @param {(inner: Element) => boolean} enters
 * @returns {Text[]}
 */
function drawnTexts(element, enters) {
  return [...drawnChildren(element)].flatMap((child) => {
    if (child instanceof Text) return [child];
    return child instanceof Element && enters(child) ? drawnTexts(child, enters) : [];
  });
}

/** @param {Text[]} texts */
function joinedText(texts) {
  return texts.map((text) => text.data).join("").replace(/\s+/g, " ").trim();
}

/** @param {Text[]} texts */
function textRects(texts) {
  return lineBoxes(texts.filter((text) => text.data.trim()));
}

/**
 * Pieces of one line differ in height, so a new line is one whose middle lies outside the piece before.
 * @param {DOMRect[]} rects
 */
function countLines(rects) {
  /** @param {DOMRect} rect */
  const middle = (rect) => (rect.top + rect.bottom) / 2;
  /** @type {(one: DOMRect, other: DOMRect) => boolean} */
  const shareALine = (one, other) => Math.abs(middle(one) - middle(other)) < Math.max(one.height, other.height) / 2;
  return rects.filter((rect, i) => i === 0 || !shareALine(rect, rects[i - 1])).length;
}

/** @param {{least_length: number, most: number, sized: string[]}} request */
function readProse({ least_length, most, sized }) {
  const { styleOf, isVisible } = sight();
  /** @param {Element} inner a list item's own lines do not include the paragraphs and lists inside it */
  const isInTheLine = (inner) =>
    styleOf(inner).display === "contents" || (styleOf(inner).display.startsWith("inline") && isVisible(inner));
  /** @type {object[]} */
  const passages = [];
  /** @type {Record<string, number>} */
  const sizes = {};
  for (const element of allElements()) {
    const tag = element.localName;
    const [wantsSize, wantsPassage] = [sized.includes(tag) && !sizes[tag], /^(p|li)$/.test(tag) && passages.length < most];
    if (!(wantsSize || wantsPassage) || !isVisible(element)) continue;
    const style = styleOf(element);
    const size = parseFloat(style.fontSize);
    if (size && wantsSize) sizes[tag] = size;
    const texts = size && wantsPassage ? drawnTexts(element, isInTheLine) : [];
    const { length } = joinedText(texts);
    const rects = length >= least_length ? textRects(texts) : [];
    if (!rects.length) continue;
    passages.push({
      tag,
      length,
      lines: countLines(rects),
      left: rects.reduce((edge, rect) => Math.min(edge, rect.left + scrollX), Infinity),
      right: rects.reduce((edge, rect) => Math.max(edge, rect.right + scrollX), -Infinity),
      font_size: size,
      line_height: style.lineHeight,
      letter_spacing: style.letterSpacing,
      text_align: style.textAlign,
      text_transform: style.textTransform,
    });
  }
  return { passages, sizes, width: innerWidth };
}

/** @param {Scope} scope */
function readCutTexts(scope) {
  const isMasked = maskTest(scope);
  const { styleOf, isVisible } = sight();
  /** @param {Element} inner what clips or scrolls by itself answers for its own text */
  const passesTextOn = (inner) =>
    styleOf(inner).display === "contents" || (styleOf(inner).overflowX === "visible" && isVisible(inner));
  const texts = [];
  for (const element of allElements()) {
    const style = styleOf(element);
    if (!/hidden|clip/.test(style.overflowX) || element.scrollWidth <= element.clientWidth) continue;
    if (element.matches("html,input,textarea,select") || !isVisible(element)) continue;
    const left = element.getBoundingClientRect().left + element.clientLeft;
    const right = left + element.clientWidth;
    const inside = drawnTexts(element, passesTextOn);
    // Text that lies wholly outside is the next slide of a carousel, not a line that is cut.
    const shown = textRects(inside).filter((rect) => rect.left < right && rect.right > left);
    const hidesSome = inside.some((text) => isMasked(parentElementOf(text) ?? element));
    texts.push({
      tag: element.localName,
      classes: element.getAttribute("class") ?? "",
      text: shortened(hidesSome ? joinedText(inside).replace(/\S/g, "•") : joinedText(inside), NAME_LENGTH),
      scroll_width: element.scrollWidth,
      client_width: element.clientWidth,
      lost: shown.reduce((most, rect) => Math.max(most, rect.right - right, left - rect.left), 0),
      is_deliberate: style.textOverflow !== "clip" || style.webkitLineClamp !== "none",
    });
  }
  return { texts };
}

register({ "evidence-prose": readProse, "evidence-cut-texts": readCutTexts });
