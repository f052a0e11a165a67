// Runs axe in one frame, and names the elements that it reports.

const RULES_ABOUT_ROLES = /^(aria-|list|dlitem|definition-list|nested-interactive|scrollable-region)/;

/** @type {any} uxgrill's own copy of axe, once `installAxe` has run */
let axeCore = null;
const shortcutsFor = memoize(axeShortcuts);

/**
 * Runs axe's source and keeps axe for the probes. Whatever the page had as `window.axe` is put back.
 * @param {() => void} runSource
 */
function installAxe(runSource) {
  const page = /** @type {any} */ (window);
  const before = Object.getOwnPropertyDescriptor(page, "axe");
  // No timer fires in a sandbox that allows no scripts. axe needs only those of no length, to defer its rules.
  if (matchMedia("(scripting: none)").matches) {
    page.setTimeout = (/** @type {() => void} */ run, delay = 0) => void (delay || Promise.resolve().then(run));
  }
  runSource();
  axeCore = page.axe;
  axeCore.configure({ noHtml: true });
  if (before) Object.defineProperty(page, "axe", before);
  else delete page.axe;
}

/**
 * Runs axe inside a frame, with the context that tells it to leave out the rules for whole pages.
 * @param {object} context
 * @param {object} options
 */
async function runInFrame(context, options) {
  const partial = await axeCore.runPartial(context, { ...options });
  return axeCore.finishRun([{ ...partial, frames: [] }], options);
}

/**
 * Runs axe in this document, and describes the elements that it reports.
 * It never talks across frames here: its messages would reach the page's own listeners.
 * @param {Scope & {tags: string[], rules: string[], off: string[], clear_ratio: number, context: {behind: any} | null, roles?: Record<string, object>}} request
 * `roles` stand in for the `ElementInternals` of custom elements, by their selectors.
 */
async function runAxe({ tags, rules, off, clear_ratio, context, roles, ...scope }) {
  if (roles) {
    const internals = Object.entries(roles).map(([selector, role]) => [describedElement(selector) ?? {}, role]);
    /** @type {any} */ (globalThis)._elementInternals = new WeakMap(/** @type {any} */ (internals));
  }
  const isMasked = maskTest(scope);
  const options = {
    runOnly: tags.length ? { type: "tag", values: tags } : { type: "rule", values: rules },
    // `frame-tested` only asks whether axe could talk to a frame.
    rules: Object.fromEntries([
      ...[...off, "frame-tested"].map((id) => [id, { enabled: false }]),
      ...rules.map((id) => [id, { enabled: true }]),
    ]),
    resultTypes: ["violations", "incomplete"],
    iframes: false,
    // Preloading fetches the page's style sheets again, and only this rule reads them.
    preload: (rules.includes("css-orientation-lock") || (tags.includes("experimental") && !off.includes("css-orientation-lock"))) && { assets: ["cssom"] },
  };
  const { include, exclude } = regionsOf(scope);
  setBehindThisFrame(context?.behind ?? null);
  const texts = textReading(clear_ratio);
  /** @param {boolean} wholeGrid */
  async function run(wholeGrid) {
    shortcutsFor(axeCore)(options, texts, wholeGrid);
    return context
      ? runInFrame({ ...context, exclude }, options)
      : axeCore.run({ include: include.length ? include : [document], exclude }, { ...options, elementRef: true, selectors: false });
  }
  let results = await run(false);
  // A point that no element covers can lie outside a partial grid, and axe then gives the rule up.
  if (results.incomplete.some((/** @type {any} */ rule) => rule.error && [CONTRAST_RULE, LINK_RULE].includes(rule.id))) {
    results = await run(true);
  }

  /** @type {(node: any) => Element} */
  const elementOf = (node) => node.element ?? axeCore.utils.shadowSelect(node.target?.[0] ?? ":root") ?? document.documentElement;
  const [describe, appearanceOf] = [describer(isMasked), appearanceDigester()];
  /** @param {Element} element one whose finding a person may have to decide */
  const describeFully = (element) => ({ ...describe(element), appearance: appearanceOf(element) });
  const ruleFacts = (/** @type {any} */ rule, describeOne = describe) => ({
    id: rule.id,
    help: rule.help,
    help_url: rule.helpUrl,
    tags: [...rule.tags],
    nodes: rule.nodes.map((/** @type {any} */ node) => ({
      element: describeOne(elementOf(node)),
      impact: node.impact ?? rule.impact ?? null,
      // A summary may quote a masked element. That of contrast names only colours and sizes.
      summary: isMasked(elementOf(node)) && rule.id !== CONTRAST_RULE ? "" : (node.failureSummary ?? ""),
      ratio: (rule.id.startsWith(CONTRAST_RULE) && node.any?.[0]?.data?.contrastRatio) || 0,
      ...contrastFailure(rule, node),
      fact: FACT_READERS[rule.id]?.(elementOf(node), node) ?? "",
    })),
  });
  const faulty = results.violations.flatMap((/** @type {any} */ rule) => (RULES_ABOUT_ROLES.test(rule.id) ? rule.nodes.map(elementOf) : []));
  /** @param {any[]} list */
  const ids = (list) => [...new Set(list.map((rule) => rule.id))];
  return {
    rules: ids([...results.violations, ...results.incomplete, ...results.passes, ...results.inapplicable]),
    crashed: ids(results.incomplete.filter((/** @type {any} */ rule) => rule.error)),
    violations: results.violations.map((/** @type {any} */ rule) => ruleFacts(rule)),
    incomplete: results.incomplete.map((/** @type {any} */ rule) => ruleFacts(rule, describeFully)),
    unjudged: findUnjudgedTexts(texts, results, elementOf, scope).map((text) => ({ ...text, element: describeFully(text.element) })),
    custom_elements: roles ? [] : customElementsNear(faulty).map(selectorMaker(() => false)),
  };
}

/**
 * The colours and required ratio of a text that has too little contrast with its background. Empty for any other node.
 * @param {any} rule
 * @param {any} node
 */
function contrastFailure(rule, node) {
  const data = rule.id.startsWith(CONTRAST_RULE) ? node.any?.[0]?.data : null;
  // axe sets a `messageKey` where it could not decide, or where it measured against a text shadow.
  if (!data?.fgColor || !data.bgColor || data.messageKey) return {};
  return { fg_color: data.fgColor, bg_color: data.bgColor, required_ratio: parseFloat(data.expectedContrastRatio) };
}

/**
 * The custom elements around these that have no role in their markup. One set through `ElementInternals` cannot be read from here.
 * @param {Element[]} elements
 */
function customElementsNear(elements) {
  const near = elements.flatMap((element) => [element, drawnParent(element), ...element.querySelectorAll(":scope > *, :scope > * > *")]);
  return /** @type {Element[]} */ ([...new Set(near)].filter((one) => one?.localName.includes("-") && one.matches(":defined:not([role])")));
}

/** For each listed frame, the context that axe would give it, and what lies `behind` it; null for one that screen readers skip. */
function axeFrameContexts() {
  const contexts = new Map();
  for (const { frameSelector, frameContext } of axeCore.utils.getFrameContexts(document)) {
    contexts.set(axeCore.utils.shadowSelect(frameSelector), frameContext);
  }
  axeCore.teardown();
  // axe knows of no page in an `object` or an `embed`.
  const ofAnObject = { include: [], exclude: [], initiator: false, focusable: true, page: false };
  const { behindFrame } = backdropFinder(visibilityTests());
  return listedFrames.map((frame) => {
    const context = contexts.get(frame) ?? (frame.matches("object,embed") ? ofAnObject : null);
    return context && { ...context, behind: behindFrame(frame) };
  });
}

register({
  "has-axe": () => axeCore !== null,
  "install-axe": installAxe,
  axe: runAxe,
  "axe-frame-contexts": axeFrameContexts,
});
