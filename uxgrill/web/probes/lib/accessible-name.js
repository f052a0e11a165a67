// The accessible names of controls and images, worked out without axe.

const HOLDS_NO_NAME = "script,style,template,noscript,input,select,textarea,[aria-hidden=true i]";
const NAME_LENGTH = 200;

/**
 * Makes a function that gives an element's accessible name, shortened. That of a masked element is "[hidden]".
 * @param {Element[]} elements all of the page's, among which the labels are found
 * @param {(element: Element) => boolean} isMasked
 * @returns {(element: Element) => string}
 */
function accessibleNamer(elements, isMasked) {
  /** @type {Map<Element | null, Element[]>} */
  const labelsOf = groupBy(elements.filter((label) => label instanceof HTMLLabelElement), (label) => label.control);

  /** @type {(element: Element, evenHidden: boolean) => string} */
  function contentOf(element, evenHidden) {
    if (isMasked(element)) return "[hidden]";
    const given = element.getAttribute("aria-label")?.trim() || element.getAttribute("alt");
    if (given) return ` ${given} `;
    let text = "";
    for (const child of drawnChildren(element)) {
      if (text.trim().length > NAME_LENGTH) break;
      if (child instanceof Text) text += child.data;
      if (!(child instanceof Element) || child.matches(HOLDS_NO_NAME)) continue;
      const { display, visibility } = getComputedStyle(child);
      if (evenHidden || (display !== "none" && visibility === "visible")) text += contentOf(child, evenHidden);
    }
    return text.trim() ? text : (element.getAttribute("title") ?? text);
  }

  /** @type {Array<(element: Element) => string | null>} */
  const sources = [
    (element) => referencedBy(element, "aria-labelledby").map((label) => contentOf(label, true)).join(" "),
    (element) => element.getAttribute("aria-label"),
    (element) => (labelsOf.get(element) ?? []).map((label) => contentOf(label, false)).join(" "),
    (element) => {
      if (!(element instanceof HTMLInputElement)) return element.matches("select,textarea") ? "" : contentOf(element, false);
      if (element.type === "image") return element.alt;
      if (element.type === "button") return element.value;
      return /^(submit|reset)$/.test(element.type) ? element.value || element.type : "";
    },
    (element) => element.getAttribute("title"),
  ];

  return (element) => {
    for (const source of sources) {
      const name = collapseSpaces(source(element));
      if (name) return isMasked(element) ? "[hidden]" : shortened(name, NAME_LENGTH);
    }
    return "";
  };
}
