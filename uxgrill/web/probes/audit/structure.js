// Lists a document's elements with what each is and says, from which the core builds the page tree.
// Words, names, addresses and classes leave the page only as digests, so that no secret is stored.

const NAMING_ATTRIBUTES = ["aria-label", "alt", "title", "placeholder"];
const PLAIN_TAGS = new Set(["div", "span", "p", "li", "ul", "tr", "td", "code", "em", "b", "strong"]);

/**
 * The classes that say what an element is. A CSS module's class counts without its hash.
 * @param {string} attribute
 */
function handWrittenClasses(attribute) {
  const isStyledComponent = /(^|\s)sc-/.test(attribute);
  return attribute
    .split(/\s+/)
    .map((name) => name.replace(/^(.+[^_]_[^_]+)__[\w-]{5,8}$/, "$1").replace(/^_(\w+?)_[a-z0-9]{5}_\d+$/, "$1"))
    .filter((name) => isHandWritten(name) && !PATTERNS.state_class.test(name) && !PATTERNS.generated_class.test(name))
    .filter((name) => !(isStyledComponent && /^(?=.*[A-Z])[A-Za-z]{5,7}$/.test(name)));
}

/**
 * Lists every element's parent, kind, words and selector, as the core's `Structure`.
 * `marks` has a letter for each: `h` is hidden, `m` shows in the main area, and `s` shows elsewhere.
 * @param {Scope & {dialog_first?: boolean, error_words: string, empty_words: string}} scope
 */
function readStructure(scope) {
  const numbers = numberElements();
  const elements = [...numbers.keys()];
  const area = mainArea(scope);
  const [isMasked, isInScope] = [maskTest(scope), scopeTest(scope)];
  const { kinds, kindOf } = kindTable(scope);
  const { keys, readKeys } = keyTable(elements, isMasked);
  const [selectorOf, stepsUnder] = [selectorMaker(isMasked), memoize(stepsOfChildren)];
  const [parents, kindNumbers, words] = /** @type {number[][]} */ ([[], [], []]);
  const [marks, steps] = /** @type {string[][]} */ ([[], []]);
  /** @type {boolean[]} */
  const inMain = [];
  let hasVirtualRows = false;

  elements.forEach((element, number) => {
    const parent = numbers.get(/** @type {Element} */ (drawnParent(element))) ?? -1;
    // A transparent element counts, since axe judges it and a pointer may bring it out.
    const isDrawn = isDisplayed(element) || isSetAside(element)
      || (marks[parent] !== "h" && getComputedStyle(element).display === "contents");
    const shows = isDrawn && isInScope(element);
    // What a navigation offers stays when the content under it is gone.
    inMain.push((element === area.root || (Boolean(inMain[parent]) && !area.isLeftOut(element))) && !element.matches(NAVIGATION));
    const text = shows ? wordsShownBy(element) : "";
    const said = text && isMasked(element) ? "masked" : text;
    const isPlain = isPlainElement(element);
    if (shows && !isPlain && !isMasked(element)) readKeys(element, number);
    hasVirtualRows ||= shows && isVirtualList(element);
    parents.push(parent);
    marks.push(!shows ? "h" : inMain[number] ? "m" : "s");
    words.push(digestOf(said));
    kindNumbers.push(kindOf(element, said, shows, isPlain));
    // Most selectors are sent as what they add to their parent's.
    const extended = element.assignedSlot || element.hasAttribute("id") || element === document.body ? null : parentElementOf(element);
    steps.push(extended ? ` > ${stepsUnder(extended).get(element)}` : selectorOf(element));
  });

  return {
    kinds,
    kind_of: kindNumbers,
    parent_of: parents,
    words,
    marks: marks.join(""),
    heading: digestOf(stableWords(mainHeading(area, isMasked) || document.title)),
    content: readContent(scope, area),
    keys,
    selectors: steps.join("\n").replaceAll(":nth-of-type", ""),
    has_virtual_rows: hasVirtualRows,
  };
}

/**
 * Whether an element has only a class and a tag that gives it no trait. Most do, and need few questions.
 * @param {Element} element
 */
function isPlainElement(element) {
  return PLAIN_TAGS.has(element.localName) && element.getAttributeNames().every((name) => name === "class");
}

/**
 * Makes the list of a document's `ElementKind`s, and a function that gives an element's number in that list.
 * @param {{error_words: string, empty_words: string}} wording
 */
function kindTable({ error_words, empty_words }) {
  const [saysError, saysEmpty] = [new RegExp(error_words, "i"), new RegExp(empty_words, "i")];
  const traitsOf = traitReader();
  const hasAlerts = selectEverywhere("[role=alert]").length > 0;
  /** @type {Map<string, number>} */
  const known = new Map();
  /** @type {object[]} */
  const kinds = [];

  /** @type {(element: Element, words: string) => string[]} */
  function traitsOfWords(element, words) {
    // One word, such as "Failed", is the state of a record.
    const isPhrase = /\S \S|[^\0-\u2fff]/.test(words);
    const mayBeNotice = words.length <= THRESHOLDS.notice_max_characters && ((isPhrase && saysError.test(words)) || (hasAlerts && element.closest("[role=alert]") !== null));
    return namesOfTrue({
      number: !/\p{L}/u.test(words),
      time: element.localName.endsWith("time") || (words.length <= THRESHOLDS.notice_max_characters && PATTERNS.time_text.test(words)),
      error: mayBeNotice && !saysEmpty.test(words),
    });
  }

  /** @type {(element: Element, words: string, shows: boolean, isPlain: boolean) => number} */
  function kindOf(element, words, shows, isPlain) {
    const role = isPlain ? "" : /^\s*([a-z-]+)/.exec(element.getAttribute("role") ?? "")?.[1] ?? "";
    const input = element instanceof HTMLInputElement ? element.type : "";
    const attribute = element.getAttribute("class") ?? "";
    const traits = shows ? traitsOf(element, Boolean(words), isPlain) : [];
    if (words) traits.push(...traitsOfWords(element, words));
    const state = !shows ? "" : isPlain ? attribute : attribute + stateAttributes(element);
    const key = `${element.localName} ${role} ${input} ${traits.join()} ${state}`;
    if (!known.has(key)) {
      const classes = shows ? handWrittenClasses(attribute).slice(0, 1).map((name) => digestOf(name).toString(36)) : [];
      known.set(key, kinds.length);
      kinds.push({ tag: element.localName, role, input, classes, traits, state: digestOf(state) });
    }
    return /** @type {number} */ (known.get(key));
  }
  return { kinds, kindOf };
}

/**
 * Makes the `ElementKeys` of a document, and a function that adds one element's to them.
 * @param {Element[]} elements
 * @param {(element: Element) => boolean} isMasked
 */
function keyTable(elements, isMasked) {
  /** @type {Record<string, Record<number, number>>} */
  const keys = { id: {}, name: {}, address: {}, folder: {}, icon: {}, description: {} };
  // Asking each field for its `labels` would search the whole document each time.
  const labels = new Map(elements.flatMap((label) => (label instanceof HTMLLabelElement ? [[label.control, label]] : [])));
  /** @type {(element: Element | undefined) => string} */
  const wordsIn = (element) => (element ? leadingText(element, isMasked, "inner") : "");

  /** @param {Element} element */
  function nameOf(element) {
    const label = labels.get(/** @type {HTMLElement} */ (element));
    // Some themes draw the star of a required field.
    if (label) return wordsIn(label) + getComputedStyle(label, "::after").content;
    if (element.hasAttribute("aria-labelledby")) return wordsIn(referencedBy(element, "aria-labelledby")[0]);
    return NAMING_ATTRIBUTES.map((name) => element.getAttribute(name)).find(Boolean) ?? "";
  }

  /** @type {(element: Element, number: number) => void} */
  function readKeys(element, number) {
    /** @type {(key: string, text: string) => void} */
    const put = (key, text) => void (text && (keys[key][number] = digestOf(text)));
    put("icon", iconOf(element));
    put("name", nameOf(element));
    if (!element.hasAttributes()) return;
    put("id", writtenId(element));
    const [address, folder] = addressOf(element);
    put("address", address);
    put("folder", folder);
    const hint = element.hasAttribute("aria-describedby") ? referencedBy(element, "aria-describedby")[0] : null;
    if (hint) put("description", [hint, ...hint.querySelectorAll("*")].map(ownWords).find(Boolean) ?? "");
  }
  return { keys, readKeys };
}

/**
 * An element's id if a person wrote it. One that only repeats a heading's words does not count, as it changes with them.
 * @param {Element} element
 */
function writtenId(element) {
  const id = element.getAttribute("id") ?? "";
  if (!id || !isHandWritten(id)) return "";
  /** @param {string | null | undefined} text */
  const letters = (text) => (text ?? "").toLowerCase().replace(/\P{L}/gu, "");
  return element.matches(HEADINGS) && letters(element.textContent) === letters(id) ? "" : id;
}

/**
 * Where a link or a picture leads and the path above that, without the page's own origin. For a field, its name.
 * @param {Element} element
 */
function addressOf(element) {
  if (element.matches("input,select,textarea")) return [stableCode(element.getAttribute("name") ?? ""), ""];
  const isLink = element instanceof HTMLAnchorElement && !PLACEHOLDER_HREF.test(element.getAttribute("href") ?? "");
  const written = isLink ? element.href : element instanceof HTMLImageElement ? element.src : "";
  const address = written.slice(0, 500).replace(location.origin, "");
  return [address, /^([^?#]*\?|(\w+:\/\/[^/]+)?\/[^?#]+\/(?=[^/]))/.exec(address)?.[0] ?? ""];
}

/**
 * What tells one icon from another: a drawing's first path, or the classes of an icon font.
 * @param {Element} element
 */
function iconOf(element) {
  if (element.localName === "i") return element.hasChildNodes() ? "" : (element.getAttribute("class") ?? "");
  if (!(element instanceof SVGElement)) return "";
  const part = element.querySelector("use,path");
  return (part?.getAttribute("d") ?? part?.getAttribute("href") ?? part?.getAttribute("xlink:href") ?? "svg").slice(0, 200);
}

/**
 * The page's main heading. That of an item in a feed is data, and not the page's.
 * @param {MainArea} area
 * @param {(element: Element) => boolean} isMasked
 */
function mainHeading(area, isMasked) {
  const shown = selectEverywhere(HEADINGS).filter((heading) => isRendered(heading) && drawnContains(area.root, heading));
  const headings = shown.filter((heading) => !drawnClosest(heading, (outer) => outer !== area.root && area.isLeftOut(outer)));
  const main = headings.find((heading) => heading.matches("h1")) ?? headings.slice(0, 1).find((heading) => !heading.closest("li,tr,article,a"));
  return main ? leadingText(main, isMasked, "inner") : "";
}

/**
 * The words that an element draws itself. They never include what a person has typed.
 * @param {Element} element
 */
function wordsShownBy(element) {
  if (element instanceof HTMLInputElement) return /^(submit|button|reset)$/.test(element.type) ? element.value : "";
  return element instanceof HTMLTextAreaElement ? "" : ownWords(element);
}

register({ structure: readStructure });
