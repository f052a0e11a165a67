// Buttons, tabs and in-page links that should open or show something, and the state of one of them.

const BUTTONS = "button,[role=button],input[type=button],a[aria-expanded]";

/** @type {number | null} the changes to the DOM since the first `readWidget`, which starts counting them */
let mutationCount = null;
/** @type {Array<Set<string>>} what `shownApartFrom` gave before the click */
let shownBefore = [];

/** The links and menu items in an element, including itself. */
function linksWithin(/** @type {Element} */ element) {
  return drawnTree(element).filter((inner) => inner.matches("a[href],[role=link],[role=menuitem]"));
}

/** Lists the buttons, tabs and in-page links, each with the element that it should open. */
function readTriggers(/** @type {Scope} */ scope) {
  const isMasked = maskTest(scope);
  const selectorOf = bundleSelectorMaker(isMasked);
  const elements = allElements();
  const nameOf = accessibleNamer(elements, isMasked);
  const { isVisible } = visibilityTests();
  const linksIn = memoize(linksWithin);
  /** @param {Element} element */
  const tabListOf = (element) => (element.matches("[role=tab]") ? drawnWithin(element, "[role=tablist]") : null);
  const tabLists = elements.map(tabListOf).filter(Boolean);
  /** @param {Element} nav */
  const isCollapsed = (nav) => linksIn(nav).length > 0 && !linksIn(nav).some((link) => isVisible(link) && isOnScreen(link));
  /** @type {(parent: Element) => Element | null} */
  const collapsedNavIn = memoize((/** @type {Element} */ parent) => {
    const children = drawnChildren(parent).filter((child) => child instanceof Element);
    const navs = parent.closest(NAVIGATION) ? children : children.flatMap((child) => (child.matches(NAVIGATION) ? child : (child.querySelector(NAVIGATION) ?? [])));
    // A footer's menu is off the screen too, but only because it is further down.
    return navs.find((nav) => isCollapsed(nav) && !(isVisible(nav) && nav.getBoundingClientRect().top >= innerHeight)) ?? null;
  });

  const candidates = elements.filter((element) => element.matches(`${BUTTONS},a[href^="#"],[role=tab],[aria-expanded]`));
  return candidates.filter(isRendered).map((element) => {
    const [isButton, parent, tabList] = [element.matches(BUTTONS), drawnParent(element), tabListOf(element)];
    const beside = isButton && parent ? collapsedNavIn(parent) : null;
    const target = namedTarget(element) ?? (element.matches("a[href]") && !isButton ? null : beside);
    return {
      selector: selectorOf(element),
      text: leadingText(element, isMasked, "inner") || (isMasked(element) ? "[hidden]" : ""),
      label: element.matches("[aria-label],[aria-labelledby],[title]") ? nameOf(element) : "",
      visible: isVisible(element),
      is_button: isButton,
      href: element.matches("a") ? element.getAttribute("href") : null,
      expanded: element.getAttribute("aria-expanded"),
      selected: element.getAttribute("aria-selected") === "true",
      disabled: element.matches(":disabled,[aria-disabled=true]"),
      tab_list: tabList && serialOf(tabList),
      tab_count: tabList ? tabLists.filter((other) => other === tabList).length : 0,
      target: target && selectorOf(target),
      controls_target: referencedBy(element, "aria-controls").length > 0,
      target_is_nav: target?.matches(NAVIGATION) ?? false,
      target_links: target && isButton ? linksIn(target).length : 0,
      hidden_nav_beside: beside !== null,
    };
  });
}

/** The links on screen and the visible texts outside a trigger. They go by their words, as an app may draw them anew. */
function shownApartFrom(/** @type {Element | undefined} */ trigger) {
  const visibility = visibilityTests();
  const outside = (/** @type {Element} */ one) => !trigger || !drawnContains(trigger, one);
  const links = linksWithin(document.documentElement).filter((link) => outside(link) && isOnScreen(link) && visibility.isVisible(link));
  const texts = allElements().filter(showsTextTest(visibility)).filter(outside);
  // A clock or a counter is no new text.
  return [new Set(links.map((link) => link.textContent ?? "")), new Set(texts.map((one) => ownWords(one).replace(/\d+/g, "")))];
}

/**
 * The state of a trigger and its target, to compare before and after a click.
 * @param {{selector: string, target: string | null, at_once: boolean}} request
 */
async function readWidget(request) {
  if (mutationCount === null) {
    mutationCount = 0;
    const watch = new MutationObserver((changes) => (mutationCount = (mutationCount ?? 0) + changes.length));
    for (const root of allRoots()) watch.observe(root, { subtree: true, childList: true, attributes: true });
  }
  const [trigger] = elementsAt(request.selector);
  // An app may draw a panel anew, or for the first time, when it opens.
  const findTarget = () => (trigger && namedTarget(trigger)) ?? (request.target ? elementAt(request.target) : null);
  const placeOf = () => Object.values(findTarget()?.getBoundingClientRect().toJSON() ?? {}).join();
  finishAnimations();
  const earlier = placeOf();
  if (!request.at_once) await nextFrame().then(awaitRepaint);
  const target = findTarget();
  const { isVisible } = visibilityTests();
  /** @type {(element: Element) => boolean} a wrapper of floated or placed content has no size of its own */
  const shows = (element) => isVisible(element) || drawnChildren(element).some((child) => child instanceof Element && shows(child));
  const shown = shownApartFrom(trigger);
  if (request.at_once) shownBefore = shown;
  const [new_links, new_texts] = shown.map((now, kind) => [...now].filter((words) => !shownBefore[kind]?.has(words)).length);
  return {
    document_id: DOCUMENT_ID,
    address: location.href,
    element_count: allElements().length,
    mutations: mutationCount,
    moving: placeOf() !== earlier,
    expanded: trigger?.getAttribute("aria-expanded") === "true",
    selected: trigger?.getAttribute("aria-selected") === "true",
    target_shows: Boolean(target && shows(target)),
    target_top: target?.checkVisibility({ visibilityProperty: true }) ? target.getBoundingClientRect().top : null,
    links_on_screen: target ? linksWithin(target).filter((link) => isVisible(link) && isOnScreen(link)).length : 0,
    new_links,
    new_texts,
    viewport_height: innerHeight,
  };
}

register({ "evidence-triggers": readTriggers, "evidence-widget": readWidget });
