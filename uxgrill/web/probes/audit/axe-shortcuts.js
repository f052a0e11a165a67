// Spares axe work that cannot change its violations, through the `matches` of its rules.

const LINK_RULE = "link-in-text-block";
const RULES_FOR_WHOLE_GRID = ["target-size", "color-contrast-enhanced"];
// These ask of every element whether it is hidden, and only then whether they apply to it.
const RULES_FOR_FEW_ELEMENTS = [
  "aria-allowed-attr", "aria-conditional-attr", "aria-prohibited-attr", "aria-valid-attr", "aria-valid-attr-value", "nested-interactive",
];
const DRAWS_ITS_OWN_TEXT = new Set(["input", "select", "textarea"]);
const BLOCK_TO_AXE = /^(block|list-item|table|table-.*|flex|grid|inline-block)$/;

/** @typedef {(node: Element, virtual: any, context: any) => boolean} Matches */

/**
 * Configures axe to skip needless work, and returns a function to call before each run. Call it once for each copy of axe.
 * @param {any} axe
 */
function axeShortcuts(axe) {
  /** @type {(id: string) => Matches} */
  const matchesOf = (id) => axe.utils.getRule(id).matches;
  const [contrastMatches, linkMatches] = [matchesOf(CONTRAST_RULE), matchesOf(LINK_RULE)];
  axe.configure({
    rules: RULES_FOR_FEW_ELEMENTS.map((id) => {
      const applies = matchesOf(id);
      /** @type {Matches} */
      const matches = (node, virtual, context) => applies(node, virtual, context) && axe.commons.dom.isVisibleToScreenReaders(virtual);
      return { id, matches, excludeHidden: false };
    }),
  });

  /**
   * Sets the two rules about colours up for one run.
   * @param {object} options those of the run
   * @param {ReturnType<typeof textReading>} texts
   * @param {boolean} wholeGrid whether axe's grid must hold every element
   */
  return function prepareRun(options, texts, wholeGrid) {
    /** @type {Matches} */
    function needsAxe(node, virtual, context) {
      if (!DRAWS_ITS_OWN_TEXT.has(virtual.props.nodeName)) {
        const hasText = virtual.children.some((/** @type {any} */ { props }) => props.nodeType === Node.TEXT_NODE && /\S/.test(props.nodeValue));
        if (!hasText || (!node.checkVisibility() && getComputedStyle(node).display !== "contents") || texts.isClear(node)) return false;
      }
      // axe passes whatever it takes for hidden, which is no judgement.
      if (!contrastMatches(node, virtual, context) || !axe.commons.dom.isVisibleOnScreen(node)) return false;
      texts.givenToAxe.add(node);
      return true;
    }

    const chosen = memoize((/** @type {any} */ context) => {
      const runs = (/** @type {string} */ id) => axe.utils.ruleShouldRun(axe.utils.getRule(id), context, options);
      /** @type {(id: string, matches: Matches) => Element[]} */
      const elementsOf = (id, matches) => (runs(id) ? axe.utils.select(axe.utils.getRule(id).selector, context) : [])
        .flatMap((/** @type {any} */ virtual) => (matches(virtual.actualNode, virtual, context) ? virtual.actualNode : []));
      const [doubtful, links] = [elementsOf(CONTRAST_RULE, needsAxe), elementsOf(LINK_RULE, linkMatches)];
      // axe searches the grid for what an open dialog may have made inert.
      const isPartEnough = !RULES_FOR_WHOLE_GRID.some(runs) && !axe.utils.querySelectorAll(axe._tree, "dialog[open]").length;
      if (isPartEnough && doubtful.length + links.length) {
        const blocks = links.flatMap((link) => drawnClosest(drawnParent(link), (outer) => BLOCK_TO_AXE.test(getComputedStyle(outer).display)) ?? []);
        buildGridOf(axe, elementsAround([...new Set([...doubtful, ...links, ...blocks])]));
      }
      return { [CONTRAST_RULE]: new Set(doubtful), [LINK_RULE]: new Set(links) };
    });
    /** @type {(id: typeof CONTRAST_RULE | typeof LINK_RULE, own: Matches) => {id: string, matches: Matches}} */
    const rule = (id, own) => ({ id, matches: wholeGrid ? own : (node, _, context) => chosen(context)[id].has(node) });
    axe.configure({ rules: [rule(CONTRAST_RULE, needsAxe), rule(LINK_RULE, linkMatches)] });
  };
}
