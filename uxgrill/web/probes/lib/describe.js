// What a report shows of an element: its name, a CSS selector, a snippet and its box. Also finds an element by that selector.

const SNIPPET_VALUE_LENGTH = 80;
const SNIPPET_ATTRIBUTES = 8;
const NOT_NUMBERED = "head,script,style,template,noscript";

/** @type {Map<Element, number> | null} the numbers that `numberElements` gave last */
let elementNumbers = null;

/** @type {Map<string, WeakRef<Element>>} `describer`'s elements by selector, which saves searching the document for each */
const describedElements = new Map();

/**
 * For each child element, the CSS that tells it from its siblings.
 * @param {ParentNode} parent
 */
function stepsOfChildren(parent) {
  const byTag = groupBy(childNodesOf(parent).filter((child) => child instanceof Element), (child) => child.localName);
  /** @type {Map<Element, string>} */
  const steps = new Map();
  for (const [tag, siblings] of byTag) {
    const name = CSS.escape(tag);
    siblings.forEach((sibling, i) => steps.set(sibling, siblings.length > 1 ? `${name}:nth-of-type(${i + 1})` : name));
  }
  return steps;
}

/**
 * Makes a function that gives an element's selector. It caches, so it is good for one look at the page only.
 * @param {(element: Element) => boolean} isMasked
 * @returns {(element: Element) => string} CSS that finds exactly this element, one part for each shadow root
 */
function selectorMaker(isMasked) {
  const uniqueIdsOf = idTest(isMasked);
  const stepsUnder = memoize(stepsOfChildren);

  /** @type {(element: Element) => string} */
  const pathOf = memoize((/** @type {Element} */ element) => {
    const id = element.getAttribute("id") ?? "";
    if (uniqueIdsOf(rootOf(element))(id)) return `#${CSS.escape(id)}`;
    const parent = parentNodeOf(element);
    if (element === document.body) return "body";
    if (!parent || parent instanceof Document) return ":root";
    return `${parent instanceof Element ? pathOf(parent) : ":host"} > ${stepsUnder(parent).get(element)}`;
  });

  /** @type {(element: Element) => string} */
  function selectorOf(element) {
    const root = element.getRootNode();
    return (root instanceof ShadowRoot ? selectorOf(root.host) + BOUNDARY : "") + pathOf(element);
  }
  return selectorOf;
}

/**
 * An element's opening tag and first words, for a report. It never includes a field's value.
 * @param {Element} element
 * @param {(element: Element) => boolean} isMasked
 */
function snippetOf(element, isMasked) {
  if (isMasked(element)) return `<${element.localName}>`;
  const attributes = element
    .getAttributeNames()
    .filter((name) => !["value", "srcdoc", "nonce"].includes(name))
    .slice(0, SNIPPET_ATTRIBUTES)
    .map((name) => ` ${name}="${shortened(element.getAttribute(name) ?? "", SNIPPET_VALUE_LENGTH)}"`);
  const text = shortened(leadingText(element, isMasked, "inner"), SNIPPET_VALUE_LENGTH);
  return `<${element.localName}${attributes.join("")}>${text}`;
}

/** Makes a function that gives a digest of how an element looks: its type and colours, and all that is painted behind it. */
function appearanceDigester() {
  /** A picture is known by its path, its query without tokens, and the size of its file. */
  const picture = (/** @type {string} */ address) =>
    address.replace(/^\w+:\/\/[^/]*/, "").replace(/\?.*/, stableCode) + /** @type {any} */ (performance.getEntriesByName(address)[0])?.decodedBodySize;
  /** @type {(element: Element | null) => number} */
  const backgroundDigest = memoize((element) => {
    if (!element) return 0;
    const styles = [null, "::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo)).filter((style, i) => !i || style.content !== "none");
    const own = styles.map((style) => style.backgroundColor + style.backgroundImage + style.opacity + style.filter).join();
    const outer = backgroundDigest(drawnParent(element));
    // A wrapper that paints nothing changes nothing.
    return own === "rgba(0, 0, 0, 0)none1none" ? outer : digestOf(own.replace(/https?:[^"]*/g, picture) + outer);
  });
  const layers = memoize(() => allElements()
    .filter((element) => element.matches("img,video") || getComputedStyle(element).position === "absolute")
    .map((element) => ({ element, box: element.getBoundingClientRect() })));
  return (/** @type {Element} */ element) => {
    const style = getComputedStyle(element);
    const [x, y] = centreOf(element.getBoundingClientRect());
    const behind = layers(null).filter(({ box }) => box.left < x && x < box.right && box.top < y && y < box.bottom);
    const paints = behind.map(({ element }) => backgroundDigest(element) + picture(/** @type {any} */ (element).currentSrc ?? ""));
    const type = [style.webkitTextFillColor, style.fill, style.fontSize, style.fontWeight, style.textShadow, style.textDecorationLine];
    return digestOf([...type, backgroundDigest(element), ...paints].join());
  };
}

/**
 * Makes a function that describes an element as the core's `Element`: its locator, selector, snippet and box.
 * @param {(element: Element) => boolean} isMasked
 * @param {boolean} withAppearance for elements that may be left to a person, whose decision holds only while they look the same
 */
function describer(isMasked, withAppearance = false) {
  const appearanceOf = withAppearance ? appearanceDigester() : () => 0;
  const nameOf = locatorMaker(isMasked);
  const selectorOf = selectorMaker(isMasked);
  return memoize((/** @type {Element} */ element) => {
    const selector = selectorOf(element);
    describedElements.set(selector, new WeakRef(element));
    const snippet = snippetOf(element, isMasked);
    // Its number in the `Structure`, which is the same after a reload. It is a list, as frames add theirs.
    const number = (elementNumbers ?? numberElements()).get(element);
    const node = number === undefined ? [] : [number];
    return { name: nameOf(element), selector, snippet, box: pageBox(element), node, appearance: appearanceOf(element) };
  });
}

/**
 * Finds the element with a selector that `describer` gave, also in a frame of the same origin.
 * @param {string} selector
 */
function describedElement(selector) {
  const known = describedElements.get(selector)?.deref();
  return known?.isConnected ? known : elementAt(selector, true);
}

/**
 * Numbers the document's elements in drawn order, except for the parts of an SVG.
 * Hidden elements are numbered too, so that opening a menu renumbers nothing.
 */
function numberElements() {
  /** @type {Map<Element, number>} */
  const numbers = new Map();
  /** @param {Element} element */
  function visit(element) {
    numbers.set(element, numbers.size);
    if (element instanceof SVGElement) return;
    for (const child of drawnChildren(element)) {
      if (child instanceof Element && !child.matches(NOT_NUMBERED)) visit(child);
    }
  }
  visit(document.documentElement);
  return (elementNumbers = numbers);
}

// Stands in a selector or a locator where it enters a shadow root or a frame.
const BOUNDARY = " >>> ";

/** All matches of a selector. One that enters a frame matches nothing, unless `enterFrames` is set and the origin is the same. */
function elementsAt(/** @type {string} */ selector, enterFrames = false) {
  const [outermost, ...inner] = selector.split(BOUNDARY);
  /** @type {(host: any) => Document | ShadowRoot | null} */
  const rootIn = (host) => host.shadowRoot ?? (enterFrames ? host.contentDocument : null);
  return inner.reduce(
    (hosts, step) => hosts.flatMap((host) => [...(rootIn(host)?.querySelectorAll(step) ?? [])]),
    [...document.querySelectorAll(outermost)],
  );
}

/** @type {(selector: string, enterFrames?: boolean) => Element | null} the first match */
const elementAt = (selector, enterFrames) => elementsAt(selector, enterFrames)[0] ?? null;
