// The page as drawn: every element that is laid out, with its box, text and style.

const STYLE_LENGTH = 1000;
const OPERABLE = "a,button,input,select,textarea,summary,[role],[tabindex],[onclick],[contenteditable],iframe,img";
const TABBABLE = "a[href],button,input,select,textarea,summary,iframe,[tabindex],[contenteditable]:not([contenteditable=false])";
// What is inside these is a drawing, a fallback or a field's value.
const NOT_ENTERED = "svg,select,textarea,canvas,video,audio,object,iframe,[contenteditable]:not([contenteditable=false])";

/** @type {Element[]} the elements of the latest `readLayout`, by their number */
let laidOut = [];

/** Lists the laid-out elements in order, up to `max_elements`. A node's `text` comes before its first child, and its `tail` follows it. */
function readLayout(/** @type {Scope & {max_elements: number, styles: string[]}} */ request) {
  const isMasked = maskTest(request);
  const elements = allElements();
  const selectorOf = bundleSelectorMaker(isMasked);
  const nameOf = accessibleNamer(elements, isMasked);
  const { styleOf, isWithinReach } = visibilityTests();
  const styles = styleTable(request.styles);
  /** @type {Record<string, any>[]} */
  const nodes = [];
  /** @type {Map<Element | null, number>} */
  const forms = new Map();
  let truncated = false;
  laidOut = [];

  /** @param {Element} element */
  function controlFacts(element) {
    const field = /** @type {HTMLInputElement} */ (element);
    /** @param {string} name */
    const quoted = (name) => (isMasked(element) ? element.getAttribute(name) && "" : element.getAttribute(name));
    const href = element.matches("a") ? quoted("href") : null;
    return {
      name: element.matches(`${CONTROLS},img,[onclick],[aria-label],[aria-labelledby]`) ? nameOf(element) : "",
      type: element.matches("input") ? field.type : "",
      href: href && shortened(href, MAX_ADDRESS_LENGTH),
      hint: quoted("name") || quoted("id") || quoted("placeholder") || "",
      form: forms.get(field.form),
      tabbable: element.matches(TABBABLE) && field.tabIndex >= 0 && !element.matches(":disabled,[inert],[inert] *"),
      onclick: element.hasAttribute("onclick"),
      expanded: element.getAttribute("aria-expanded"),
      controls: quoted("aria-controls"),
      haspopup: element.getAttribute("aria-haspopup"),
    };
  }

  /** @param {HTMLImageElement} image */
  const pictureFacts = (image) => ({
    src: sourceOf(image, isMasked),
    alt: isMasked(image) ? image.getAttribute("alt") && "[hidden]" : image.getAttribute("alt"),
    natural_width: image.naturalWidth,
    natural_height: image.naturalHeight,
    finished: image.complete,
    has_srcset: Boolean(image.srcset) || parentElementOf(image)?.localName === "picture",
  });

  /**
   * @param {Element} element
   * @param {number} parent
   * @param {boolean} isCut whether an ancestor is clipped to nothing
   */
  function add(element, parent, isCut) {
    const style = styleOf(element);
    const hasBox = style.display !== "contents";
    if (hasBox && !element.checkVisibility()) return null;
    if (nodes.length === request.max_elements) {
      truncated = true;
      return null;
    }
    const above = nodes[parent] ?? {};
    const hidden = style.visibility !== "visible";
    const masked = isMasked(element);
    const isOperable = element.matches(OPERABLE);
    const isPage = element === document.body || element === document.documentElement;
    isCut ||= isCutToNothing(style);
    // JSON leaves out what is undefined, and most elements have little to say.
    /** @type {Record<string, any>} */
    const node = {
      tag: element.localName,
      parent,
      style: styles.indexOf(style),
      box: pageBox(element),
      classes: element.getAttribute("class") ?? undefined,
      role: element.getAttribute("role") ?? undefined,
      label: (!masked && element.matches(LANDMARKS) && element.getAttribute("aria-label")) || undefined,
      level: parseInt(element.getAttribute("aria-level") ?? "") || undefined,
      hidden: hidden || undefined,
      visually_hidden: isCut || (!isPage && !isWithinReach(element)) || undefined,
      transparent: above.transparent || style.opacity === "0" || undefined,
      aria_hidden: above.aria_hidden || element.matches("[aria-hidden=true i]") || undefined,
      masked: masked || undefined,
      selector: isOperable || style.cursor === "pointer" || element.matches(LANDMARKS) ? selectorOf(element) : undefined,
      control: isOperable && !hidden ? controlFacts(element) : undefined,
      picture: element instanceof HTMLImageElement ? pictureFacts(element) : undefined,
    };
    const index = nodes.push(node) - 1;
    laidOut.push(element);
    if (element instanceof HTMLFormElement) forms.set(element, index);
    if (element.matches(NOT_ENTERED)) return node;
    const showsText = !hidden && !masked && !element.matches("details:not([open])");
    let [holder, key] = [node, "text"];
    for (const child of drawnChildren(element)) {
      if (child instanceof Text && showsText) holder[key] = ((holder[key] ?? "") + child.data).replace(/\s+/g, " ");
      const added = child instanceof Element && add(child, index, isCut);
      if (added) [holder, key] = [added, "tail"];
    }
    return node;
  }

  add(document.documentElement, -1, false);
  const schemes = styleOf(document.documentElement).colorScheme + (document.querySelector("meta[name=color-scheme]")?.getAttribute("content") ?? "");
  const isDark = schemes.includes("dark") && (!schemes.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
  return {
    nodes,
    styles: styles.rows,
    width: innerWidth,
    height: innerHeight,
    lang: document.documentElement.getAttribute("lang")?.trim() || null,
    canvas: isDark ? "rgb(18, 18, 18)" : "rgb(255, 255, 255)",
    dialogs: elements.filter((element) => element.matches(DIALOGS) && !parentElementOf(element)?.closest(DIALOGS)).length,
    truncated,
  };
}

/**
 * Makes a table that stores each distinct set of computed styles once.
 * @param {string[]} keys the CSS properties to keep, with underscores for their hyphens
 */
function styleTable(keys) {
  const names = keys.map((key) => key.replaceAll("_", "-"));
  /** @type {Record<string, string>[]} */
  const rows = [];
  // No CSS value can hold a NUL, so the joined values can be split again.
  const rowNumber = memoize((/** @type {string} */ joined) => {
    const values = joined.split("\0");
    return rows.push(Object.fromEntries(keys.map((key, i) => [key, values[i]]))) - 1;
  });
  /** @param {CSSStyleDeclaration} style */
  const indexOf = (style) => rowNumber(names.map((name) => style.getPropertyValue(name).slice(0, STYLE_LENGTH)).join("\0"));
  return { rows, indexOf };
}

register({ "evidence-layout": readLayout });
