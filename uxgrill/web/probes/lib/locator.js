// Gives an element its locator: a name that goes by what it is and not by where it stands, in one way for all checks.
// A change here that renames an element needs a new LOCATOR_SCHEME.

const TEXT_LENGTH = 40;
const ADDRESS_LENGTH = 120;
const TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];
const LANDMARKS =
  "main,nav,header,footer,aside,search,dialog,[role=main],[role=navigation],[role=banner],[role=search]," +
  "[role=contentinfo],[role=complementary],[role=dialog],[role=alertdialog]," +
  ":is(section,form,[role=region],[role=form])[aria-label],form[name]";
// These are known by the text inside them. A container goes by its first words only when all else fails.
const NAMED_BY_CONTENT =
  "a,button,summary,label,legend,h1,h2,h3,h4,h5,h6,p,span,li,dt,dd,td,th," +
  "[role=button],[role=link],[role=tab],[role=menuitem],[role=option],[role=checkbox],[role=radio],[role=switch]";
const HOLDS_NO_WORDS = "script,style,template,noscript,textarea,select,[contenteditable]";

/**
 * One part of a locator, as `[key="value"]`. It is empty for an empty value.
 * @param {string} key
 * @param {string} value
 */
function locatorPart(key, value, length = TEXT_LENGTH) {
  return value ? `[${key}="${shortened(value, length).replace(/["\\]/g, "\\$&")}"]` : "";
}

/**
 * The first words inside an element, leaving out those that are masked.
 * @param {Element} element
 * @param {(element: Element) => boolean} isMasked
 * @param {"own" | "inner" | "first"} reach its own text, all but that of lists within, or its first piece
 */
function leadingText(element, isMasked, reach) {
  let text = "";
  /** @param {Element} parent */
  const gather = (parent) => {
    if (parent.matches(HOLDS_NO_WORDS) || isMasked(parent)) return;
    for (const child of drawnChildren(parent)) {
      if (text.length > 4 * TEXT_LENGTH || (reach === "first" && text.trim())) return;
      if (child instanceof Text) text = (text + child.data).replace(/\s+/g, " ");
      if (!(child instanceof Element) || reach === "own") continue;
      if (reach === "first" || !child.matches("ul,ol,table")) gather(child);
    }
  };
  gather(element);
  return text.trim();
}

/**
 * Makes a test of whether an id can be used to name an element.
 * @param {(element: Element) => boolean} isMasked
 * @returns {(root: Root) => (id: string) => boolean} whether an id is hand-written and unique in a root
 */
function idTest(isMasked) {
  return memoize((/** @type {Root} */ root) => {
    const holders = groupBy(root.querySelectorAll("[id]"), (element) => element.getAttribute("id"));
    return (id) => holders.get(id)?.length === 1 && !holders.get(id)?.some(isMasked) && isHandWritten(id);
  });
}

/**
 * Makes a function that gives an element's locator. It caches, so it is good for one look at the page only.
 * A locator is the element's unique id, or else its landmarks and ancestors with ids, followed by its tag and
 * its most telling attribute or text. Elements that would share a locator get `:nth(2)` and so on.
 * @param {(element: Element) => boolean} isMasked
 * @returns {(element: Element) => string}
 */
function locatorMaker(isMasked) {
  const uniqueIdsOf = idTest(isMasked);
  /** @param {Element} element */
  const idOf = (element) => element.getAttribute("id") ?? "";
  /** @param {Element} element */
  const isPage = (element) => element === document.documentElement || element === document.body;
  /** @param {Element} element */
  const hasUniqueId = (element) => !isPage(element) && uniqueIdsOf(rootOf(element))(idOf(element));

  /** @type {(element: Element, reach: "own" | "inner" | "first") => string} */
  const wordsOf = (element, reach) => stableWords(leadingText(element, isMasked, reach));

  // The first of these that says anything describes the element.
  /** @type {Array<(element: Element, get: (attribute: string) => string) => string>} */
  const partReaders = [
    (element) => (isHandWritten(idOf(element)) ? `#${idOf(element)}` : ""),
    (_, get) => TEST_IDS.map((key) => locatorPart(key, stableCode(get(key)))).find(Boolean) ?? "",
    (element, get) => {
      const isChoice = element.matches(`${CHOICE_FIELDS},button`);
      const name = locatorPart("name", stableCode(get("name")));
      return name && isChoice ? name + locatorPart("value", stableCode(get("value"))) : name;
    },
    (_, get) => locatorPart("aria-label", stableWords(get("aria-label"))),
    (element, get) => (element.matches(LANDMARKS) ? locatorPart("role", get("role")) || " " : ""),
    (_, get) => locatorPart("href", stableAddress(get("href")), ADDRESS_LENGTH),
    // One picture often serves many rows, and then only its description tells them apart.
    (_, get) => locatorPart("src", stableAddress(get("src")), ADDRESS_LENGTH) + locatorPart("alt", stableWords(get("alt"))),
    (_, get) => locatorPart("title", stableWords(get("title"))),
    (element) => locatorPart("text", wordsOf(element, element.matches(NAMED_BY_CONTENT) ? "inner" : "own")),
    (element) => {
      const label = /** @type {HTMLInputElement} */ (element).labels?.[0];
      return label ? locatorPart("label", wordsOf(label, "inner")) : "";
    },
    (_, get) => locatorPart("placeholder", stableWords(get("placeholder"))),
    (element, get) => {
      const isButton = element.matches("input[type=submit],input[type=button],input[type=reset]");
      return isButton ? locatorPart("value", stableWords(get("value"))) : "";
    },
    (element) => {
      const icon = element.matches("a,button,[role=button]") ? element.querySelector("img,use") : null;
      if (!icon || isMasked(icon)) return "";
      const address = icon.getAttribute("src") ?? icon.getAttribute("href") ?? icon.getAttribute("xlink:href");
      return locatorPart("icon", stableAddress(address ?? ""), ADDRESS_LENGTH);
    },
    (element, get) => (element.localName === "input" ? locatorPart("type", get("type").toLowerCase()) : ""),
    (element, get) => locatorPart("role", get("role")) + locatorPart("starts", wordsOf(element, "first")),
  ];

  /** @param {Element} element */
  function describe(element) {
    if (isPage(element)) return element.localName;
    if (isMasked(element)) return `${element.localName}[masked]`;
    /** @param {string} attribute */
    const get = (attribute) => element.getAttribute(attribute) ?? "";
    for (const read of partReaders) {
      const found = read(element, get);
      if (found) return (element.localName + found).trimEnd();
    }
    return element.localName;
  }

  /** @type {(element: Element | null) => string} what an element and its ancestors add before the names of those inside it */
  const prefixFrom = memoize((/** @type {Element | null} */ element) => {
    if (!element) return "";
    if (hasUniqueId(element)) return `#${idOf(element)} `;
    const anchors = !isPage(element) && !isMasked(element) && (element.matches(LANDMARKS) || isHandWritten(idOf(element)));
    return prefixFrom(parentElementOf(element)) + (anchors ? `${describe(element)} ` : "");
  });

  // Identical elements are ranked among all elements, also hidden ones and those with no fault, so that fixing one renames no other.
  // The first has no rank, so that it keeps its name when an identical one is added.
  const namesOf = memoize((/** @type {Root} */ root) => {
    const unnamed = groupBy(root.querySelectorAll("*"), (element) => element.localName);
    /** @type {Map<Element, string>} */
    const names = new Map();
    return (/** @type {Element} */ wanted) => {
      const ranks = new Map();
      for (const element of unnamed.get(wanted.localName) ?? []) {
        const name = hasUniqueId(element) ? `#${idOf(element)}` : prefixFrom(parentElementOf(element)) + describe(element);
        const rank = (ranks.get(name) ?? 0) + 1;
        ranks.set(name, rank);
        names.set(element, rank === 1 ? name : `${name}:nth(${rank})`);
      }
      unnamed.delete(wanted.localName);
      return names.get(wanted) ?? describe(wanted);
    };
  });

  /** @type {(element: Element) => string} */
  function nameOf(element) {
    const root = rootOf(element);
    return (root instanceof ShadowRoot ? nameOf(root.host) + BOUNDARY : "") + namesOf(root)(element);
  }
  return nameOf;
}
