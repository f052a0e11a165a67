// What a screen reader is told about an element besides its role and name. The names are those of the core's `Trait`.

/** @type {Record<string, string>} */
const TRAIT_OF_ATTRIBUTE = {
  "aria-expanded": "expandable",
  popovertarget: "expandable",
  "aria-pressed": "pressable",
  "aria-checked": "checkable",
  "aria-selected": "selectable",
  "aria-required": "required",
  required: "required",
  "aria-live": "live",
  "aria-current": "current",
};
// For these, "false" is the same as no attribute. For the others it is a state that is announced.
const FALSE_IS_ABSENT = ["required", "live", "current"];
const TELLS_A_STATE = /^(data-|aria-(current|selected|checked|expanded|disabled)$)/;
const ICON_FONT = /^[^,]*(icon|symbols)/i;
const MAX_STATE_LENGTH = 20;

/**
 * The keys whose value is true.
 * @param {Record<string, boolean>} facts
 */
function namesOfTrue(facts) {
  return Object.keys(facts).filter((name) => facts[name]);
}

/**
 * The attributes that may tell a row's state. A value with a digit in it is taken for an id.
 * @param {Element} element
 */
function stateAttributes(element) {
  let state = "";
  for (const name of element.getAttributeNames()) {
    const value = TELLS_A_STATE.test(name) ? (element.getAttribute(name) ?? "") : "0";
    if (value.length <= MAX_STATE_LENGTH && !/\d/.test(value)) state += ` ${name}=${value}`;
  }
  return state;
}

/**
 * Whether an element's one word is really a picture, such as an icon font's name for an icon, or a person's initials.
 * @param {Element} element
 */
function isDecoration(element) {
  const isNamedSo = PATTERNS.decoration_class.test(element.getAttribute("class") ?? "") && /^([a-z_]+|\p{Lu}{1,3})$/u.test(ownWords(element));
  return isNamedSo || ICON_FONT.test(getComputedStyle(element).fontFamily);
}

/**
 * Makes a function that lists an element's traits. It caches, so it is good for one look at the page only.
 * @returns {(element: Element, hasWords: boolean, isPlain: boolean) => string[]}
 */
function traitReader() {
  const lazyVisibility = memoize((/** @type {null} */ _) => visibilityTests());

  /** @type {(element: Element | null) => string[]} those that also hold for all inside an element */
  const inheritedTraits = memoize((/** @type {Element | null} */ element) => {
    if (!element) return [];
    const outer = inheritedTraits(drawnParent(element));
    if (!element.matches("[inert],[aria-hidden=true i],[aria-disabled=true i],:disabled,.disabled")) return outer;
    const own = namesOfTrue({
      hidden: element.matches(INERT_OR_ARIA_HIDDEN),
      inert: element.hasAttribute("inert"),
      disabled: element.matches("[aria-disabled=true i],:disabled,.disabled"),
    });
    return [...new Set([...outer, ...own])];
  });

  return (element, hasWords, isPlain) => {
    const traits = [...inheritedTraits(element)];
    if (isPlain && !traits.length) return traits;
    for (const name of element.getAttributeNames()) {
      if (!Object.hasOwn(TRAIT_OF_ATTRIBUTE, name)) continue;
      const trait = TRAIT_OF_ATTRIBUTE[name];
      if (!FALSE_IS_ABSENT.includes(trait) || !/^(false|off)$/i.test(element.getAttribute(name) ?? "")) traits.push(trait);
    }
    const { localName, tabIndex } = /** @type {HTMLElement} */ (element);
    const isLink = localName === "a" && element.hasAttribute("href");
    const isInTabOrder = tabIndex >= 0 && (localName !== "a" || isLink || element.hasAttribute("tabindex"));
    if (isLink) traits.push("linked");
    if (isInTabOrder) traits.push("tabbable");
    if (localName === "summary") traits.push("expandable");
    if (element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type)) traits.push("checkable");
    if (element.matches(":checked,[aria-checked=true i]")) traits.push("checked");
    if (iconOf(element) && !element.closest(CONTROLS) && getComputedStyle(element).cursor === "pointer") traits.push("clickable");
    const isHiddenText = hasWords && traits.includes("hidden");
    const isOutOfTabOrder = !isInTabOrder && element.hasAttribute("tabindex");
    const isInvisible = (isHiddenText || isOutOfTabOrder) && !(isRendered(element) && lazyVisibility(null).isWithinReach(element));
    if (isInvisible || (isHiddenText && isDecoration(element))) traits.push("aside");
    return traits;
  };
}
