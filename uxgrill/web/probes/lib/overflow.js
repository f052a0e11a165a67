// How wide the page is, and what sticks out of it.

const MAX_STICKING_OUT = 50;
const NEEDS_TWO_DIMENSIONS = `${TABLES_AND_GRIDS},img,svg,canvas,video,math,[role=img],[role=application],[role=toolbar]`;

/** The widths of the page, or of the pane that scrolls in its place, and what sticks out if it is too wide. */
function readOverflow(/** @type {Scope} */ scope) {
  const whole = pageScroller();
  const pane = whole.scrollWidth > whole.clientWidth + 1 ? null : pagePane(allElements());
  const scrollsSideways = pane && /auto|scroll/.test(getComputedStyle(pane).overflowX) && pane.scrollWidth > pane.clientWidth;
  const page = scrollsSideways && !isBoxOfTable(pane) ? pane : whole;
  const widths = {
    scroll_width: page.scrollWidth,
    client_width: page.clientWidth,
    body_scroll_width: document.body?.scrollWidth ?? 0,
    pane: page === whole ? null : describer(maskTest(scope))(page),
  };
  return page.scrollWidth > page.clientWidth ? { ...widths, ...stickingOut(scope, page, page === whole ? null : page) } : widths;
}

/**
 * Whether a pane scrolls sideways for a table, and holds little else: a pager, a toolbar, a caption.
 * One that holds the main area, its heading or prose is the page's own.
 * @param {Element} pane
 */
function isBoxOfTable(pane) {
  const { clippersOf } = visibilityTests();
  const inside = drawnTree(pane);
  const edge = pane.getBoundingClientRect().left + pane.clientLeft - pane.scrollLeft;
  /** @param {Element} table */
  function sticksOut(table) {
    const { left, right } = table.getBoundingClientRect();
    const end = clippersOf(table.firstElementChild ?? table)[0] === pane ? Math.max(right, left + table.scrollWidth) : right;
    return clippersOf(table)[0] === pane && (left < edge - 1 || end > edge + pane.clientWidth + 1);
  }
  if (inside.some((one) => one.matches(`${MAIN},h1`)) || !inside.some((one) => one.matches(TABLES_AND_GRIDS) && sticksOut(one))) return false;
  const besides = [...contentElementsUnder(pane, (one) => one.matches(`${TABLES_AND_GRIDS},${NAVIGATION},${CONTROLS}`))];
  return besides.map(ownWords).join("").length <= THRESHOLDS.notice_max_characters;
}

/**
 * Lists the elements that reach past the edge of the page or its pane, the outermost and widest first.
 * @param {Scope} scope
 * @param {Element} page
 * @param {Element | null} pane
 */
function stickingOut(scope, page, pane) {
  const { styleOf, clippersOf } = visibilityTests();
  const start = pane ? pane.getBoundingClientRect().left + pane.clientLeft - pane.scrollLeft : -scrollX;
  const isRightToLeft = styleOf(document.body ?? document.documentElement).direction === "rtl";
  /** @param {DOMRect} box */
  const pastEdge = (box) => (isRightToLeft ? start - box.left : box.right - start - page.clientWidth);
  const isPinned = selfOrAncestorTest((element) => styleOf(element).position === "fixed");

  /** @type {Map<Element, number>} */
  const past = new Map();
  for (const element of allElements()) {
    const box = element.getBoundingClientRect();
    let beyond = box.width ? pastEdge(box) : 0;
    // A long word leaves its box behind.
    if (element.scrollWidth > element.clientWidth && styleOf(element).overflowX === "visible") {
      for (const text of ownTexts(element)) beyond = Math.max(beyond, pastEdge(rangeOf(text, 0, text.length).getBoundingClientRect()));
    }
    if (beyond < 1) continue;
    const clippers = clippersOf(element);
    if (pane ? !clippers.includes(pane) : isPinned(element)) continue;
    const inner = pane ? clippers.slice(0, clippers.indexOf(pane)) : clippers;
    if (inner.every((clipper) => styleOf(clipper).overflowX === "visible")) past.set(element, beyond);
  }

  // A wrapper that only grew with the table inside it is as exempt as the table.
  const widenedByGraphic = new Set();
  for (const element of past.keys()) {
    if (!element.matches(NEEDS_TWO_DIMENSIONS)) continue;
    for (let outer = drawnParent(element); outer; outer = drawnParent(outer)) widenedByGraphic.add(outer);
  }
  const describe = describer(maskTest(scope));
  const found = [...past].map(([element, beyond]) => ({ element, beyond, outermost: !drawnClosest(drawnParent(element), (outer) => past.has(outer)) }));
  found.sort((a, b) => Number(b.outermost) - Number(a.outermost) || b.beyond - a.beyond);
  return {
    overhangs: found.map(({ beyond }) => Math.round(beyond)),
    sticking_out: found.slice(0, MAX_STICKING_OUT).map(({ element, beyond, outermost }) => ({
      element: describe(element),
      tag: element.localName,
      classes: element.getAttribute("class") ?? "",
      overhang: beyond,
      outermost,
      two_dimensional: widenedByGraphic.has(element) || element.closest(NEEDS_TWO_DIMENSIONS) !== null,
    })),
  };
}

register({ overflow: readOverflow });
