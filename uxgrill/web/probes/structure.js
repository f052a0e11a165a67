// How a page is built: every element's kind, parent and words, from which the core finds rows and shapes.
// Classes and words leave the page only as digests, so that no secret is stored or shapes anything.

const HOLDS_NOTHING_TO_NUMBER = "head,script,style,template,noscript";
const STATE_CLASS = new RegExp(
  "^(is|has|ng|v)-|-mod-|(^|-)(active|current|selected|disabled|open|opened|show|shown|collapsed|expanded|" +
    "odd|even|first|last|focus|focused|hover|checked|visible|hidden|loaded|fade|in|dirty|touched)$",
  "i",
);
const GENERATED_CLASS = /^(css|sc|jsx|svelte|emotion|astro|go)-/;
const BAR_CLASS = /(^|[-_])(nav|navbar|navigation|menu|menubar|toolbar|tabs|breadcrumbs?|pagination|actions|buttons|btn-group)$/i;

/** @type {Map<Element, number> | null} */
let elementNumbers = null;

/**
 * FNV-1a, cut to 30 bits. Only no text gives 0.
 * @param {string} text
 */
function digestOf(text, start = 0) {
  let hash = start || 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return text ? hash >>> 2 || 1 : start;
}

/**
 * Those that say what an element is. A CSS module's class counts without its hash.
 * @param {string} attribute
 */
function handWrittenClasses(attribute) {
  const isStyledComponent = /(^|\s)sc-/.test(attribute);
  return attribute
    .split(/\s+/)
    .map((name) => name.replace(/^(.+[^_]_[^_]+)__[\w-]{5,8}$/, "$1").replace(/^_(\w+?)_[a-z0-9]{5}_\d+$/, "$1"))
    .filter((name) => isHandWritten(name) && !STATE_CLASS.test(name) && !GENERATED_CLASS.test(name))
    .filter((name) => !(isStyledComponent && /^(?=.*[A-Z])[A-Za-z]{5,7}$/.test(name)));
}

/** Hidden ones are numbered too, so that opening a menu renumbers nothing. A drawing's parts are not. */
function numberElements() {
  /** @type {Map<Element, number>} */
  const numbers = new Map();
  /** @param {Element} element */
  function visit(element) {
    numbers.set(element, numbers.size);
    if (element instanceof SVGElement) return;
    for (const child of drawnChildren(element)) {
      if (child instanceof Element && !child.matches(HOLDS_NOTHING_TO_NUMBER)) visit(child);
    }
  }
  visit(document.documentElement);
  return (elementNumbers = numbers);
}

/**
 * The page of a trial has been loaded again since its structure was read, and has the same numbers.
 * @param {Element} element
 */
function nodeOf(element) {
  const number = (elementNumbers ?? numberElements()).get(element);
  return number === undefined ? [] : [number];
}

/** @param {Scope & {dialog_first?: boolean}} scope */
function readStructure(scope) {
  const numbers = numberElements();
  const elements = [...numbers.keys()];
  const area = mainArea(scope);
  const isMasked = maskTest(scope);
  const bearers = new Set(area.bearers());
  /** @type {Map<string, number>} */
  const known = new Map();
  /** @type {object[]} */
  const kinds = [];

  /** @param {Element} element */
  function kindOf(element) {
    const role = /^\s*([a-z-]+)/.exec(element.getAttribute("role") ?? "")?.[1] ?? "";
    const input = element instanceof HTMLInputElement ? element.type : "";
    const attribute = element.getAttribute("class") ?? "";
    const key = `${element.localName} ${role} ${input} ${attribute}`;
    if (!known.has(key)) {
      const classes = handWrittenClasses(attribute);
      const digests = classes.map((name) => digestOf(name).toString(36));
      known.set(key, kinds.length);
      kinds.push({ tag: element.localName, role, input, classes: digests, is_bar: classes.some((name) => BAR_CLASS.test(name)) });
    }
    return known.get(key);
  }

  const parents = elements.map((element) => numbers.get(/** @type {Element} */ (drawnParent(element))) ?? -1);
  /** @type {string[]} */
  const marks = [];
  elements.forEach((element, number) => {
    const outer = marks[parents[number]];
    const shows = isRendered(element) || isSetAside(element) || (outer !== "h" && getComputedStyle(element).display === "contents");
    const isInside = element === area.root || ((outer === "a" || outer === "m") && !area.isLeftOut(element));
    // What a navigation offers stays when the content under it is gone.
    const counts = isInside && !element.matches(NAVIGATION);
    marks.push(!shows ? "h" : !counts ? "s" : bearers.has(element) ? "m" : "a");
  });

  // A button's words are no data, and giving one a name must not make its row another.
  const words = elements.map(() => 0);
  for (let number = elements.length - 1; number > 0; number--) {
    const element = elements[number];
    if (marks[number] === "h" || isTool(element) || isMasked(element)) continue;
    const own = element instanceof HTMLImageElement ? (element.getAttribute("src") ?? "").slice(0, 200) : ownWords(element);
    words[number] = digestOf(own, words[number]);
    if (words[number]) words[parents[number]] = digestOf(`${words[number]}`, words[parents[number]]);
  }

  const content = readContent(scope, area);
  return {
    kinds,
    kind_of: elements.map(kindOf),
    parent_of: parents,
    words,
    marks: marks.join(""),
    heading: digestOf(stableWords(mainHeading([...bearers], isMasked) || document.title)),
    content,
  };
}

/**
 * That of an item in a feed is data, and not the page's.
 * @param {Element[]} bearers
 * @param {(element: Element) => boolean} isMasked
 */
function mainHeading(bearers, isMasked) {
  const headings = bearers.flatMap((bearer) => bearer.closest(HEADINGS) ?? []);
  const main = headings.find((heading) => heading.matches("h1")) ?? headings.slice(0, 1).find((heading) => !heading.closest("li,tr,article,a"));
  return main ? leadingText(main, isMasked, "inner") : "";
}

/**
 * A button that is a whole list item or a whole card is none: it holds the data.
 * @param {Element} element
 */
function isTool(element) {
  if (!element.matches("button,[role=button]") || element.querySelector(`p,${HEADINGS}`)) return false;
  const item = element.parentElement;
  return !item?.matches("li,[role=listitem]") || item.textContent?.trim() !== element.textContent?.trim();
}

/** @param {Element} element */
function ownWords(element) {
  return ownTexts(element).map((text) => text.data).join(" ").replace(/\s+/g, " ").trim();
}

register({ structure: readStructure });
