// What an app shows while its content is on the way: spinners, skeletons, splash screens and their words.

const ENDLESS_SVG_ROTATION = "animateTransform[type=rotate][repeatCount=indefinite]";
const MAX_PLACEHOLDERS = 20;

/** Whether an element has no controls or media, and no words but those such as "Loading". */
function holdsNoContent(/** @type {Element} */ element) {
  if (element.querySelector(`${CONTROLS},${ENTRY_FIELDS},canvas,video,iframe`)) return false;
  const words = shownWords(element);
  return !words || PATTERNS.loading_text.test(words);
}

/** Whether an element holds an endless animation, or a picture that could be animated. */
function isAnimated(/** @type {Element} */ element) {
  const isDrawnMoving = element.querySelector("img,animate,animateTransform") !== null || showsBackgroundImage(element);
  return isDrawnMoving || element.getAnimations({ subtree: true }).some((one) => one.effect?.getComputedTiming().iterations === Infinity);
}

/**
 * Whether an animation turns something round, fast. A build tool may have given it any name.
 * @param {Animation} animation
 */
function spins({ effect }) {
  const turns = (/** @type {ComputedKeyframe} */ frame) => /rotate\((-?36\d|-?359|-?1turn)/.test(`${frame.transform}rotate(${frame.rotate}`);
  return effect instanceof KeyframeEffect && Number(effect.getComputedTiming().duration) <= THRESHOLDS.spin_max_ms && effect.getKeyframes().some(turns);
}

/**
 * Whether the page's header shows a status such as "Running…". A link, a button or a plain badge of that name does not count.
 * @param {Element} root the main area
 */
function saysItIsWorking(root) {
  const headers = [...document.querySelectorAll("header,[role=banner]")].filter(isPageFurniture);
  const outside = headers.filter((header) => root === document.body || !drawnContains(root, header));
  return outside.flatMap((header) => [...header.querySelectorAll("*")]).some((element) => {
    const said = PATTERNS.working_text.exec(element.getAttribute("aria-label") || element.getAttribute("alt") || ownWords(element));
    if (!said || !isRendered(element) || element.closest(CONTROLS)) return false;
    return Boolean(said[2]) || element.matches("img,svg,[role=img],[role=status]") || isAnimated(element.parentElement ?? element);
  });
}

/**
 * The elements with an endless animation of the kind that spinners and skeletons have.
 * @param {Root[]} roots
 * @returns {Set<Element>}
 */
function spinningElements(roots) {
  const endless = roots.flatMap((root) => root.getAnimations()).filter((animation) => animation.effect?.getComputedTiming().iterations === Infinity);
  const named = endless.filter((animation) => !(animation instanceof CSSAnimation) || PATTERNS.loading_animation_name.test(animation.animationName) || spins(animation));
  const drawings = selectEverywhere(ENDLESS_SVG_ROTATION, roots).flatMap((turn) => turn.closest("svg") ?? []);
  return new Set([...named.flatMap((animation) => /** @type {KeyframeEffect} */ (animation.effect).target ?? []), ...drawings]);
}

/**
 * Finds the spinners, skeletons, loading texts and busy regions that show in the main area.
 * @param {Element[]} elements
 * @param {Element} root the main area
 * @param {(element: Element) => boolean} isLeftOut
 */
function findPlaceholders(elements, root, isLeftOut) {
  const spinning = spinningElements(rootsOf(elements));
  const hasLoadingName = memoize((/** @type {string} */ name) => PATTERNS.loading_class.test(name));
  /** @param {Element} element */
  function isPlaceholder(element) {
    if (element instanceof HTMLImageElement) return PATTERNS.loading_text.test(element.alt) || PATTERNS.loading_image_file.test(element.src);
    const first = element.firstChild;
    if (first instanceof Text && first.length < 200 && PATTERNS.loading_text.test(first.data.trim())) {
      // In a list it is the state of a record, unless the list has nothing else.
      return !element.closest(`${CONTROLS},code,pre,option`) && holdsNoContent(element.closest("td,li")?.closest("tbody,ul,ol") ?? element);
    }
    const name = `${element.getAttribute("class") ?? ""} ${element.getAttribute("id") ?? ""}`;
    if (hasLoadingName(name)) {
      if (element === root || element.matches(CONTROLS) || element.querySelector(CONTROLS) || shownWords(element).length > THRESHOLDS.splash_max_characters) return false;
      // A class such as `loading-icon` may only say how it would look while loading.
      return PATTERNS.static_placeholder_class.test(name) || isAnimated(element) || PATTERNS.loading_text.test(shownWords(element));
    }
    if (element.matches("progress:indeterminate,[role=progressbar]:not([aria-valuenow])")) {
      return element.matches("progress") || PATTERNS.loading_text.test(element.getAttribute("aria-label") ?? "") || isAnimated(element);
    }
    // What floats behind a page's words is decoration.
    return spinning.has(element) && !/absolute|fixed/.test(getComputedStyle(element).position) && holdsNoContent(element);
  }

  /** @type {Array<{element: Element, holdsContent: boolean, facts: object}>} */
  const found = [];
  for (const element of elements) {
    const isBusy = element.getAttribute("aria-busy") === "true";
    if (!(isBusy || isPlaceholder(element)) || !isRendered(element)) continue;
    const isCounted = found.some((outer) => !outer.holdsContent && drawnContains(outer.element, element));
    if (isCounted || !drawnContains(root, element) || drawnClosest(element, isLeftOut)) continue;
    const { width, height } = element.getBoundingClientRect();
    if (width <= 1 || height <= 1) continue;
    const holdsContent = isBusy && !holdsNoContent(element);
    found.push({ element, holdsContent, facts: placeholderFacts(element, root, holdsContent, spinning) });
    if (found.length === MAX_PLACEHOLDERS) break;
  }
  return found;
}

/**
 * A placeholder's size, and that of the empty slot around it, by which the core tells whether content is missing.
 * @param {Element} element
 * @param {Element} root
 * @param {boolean} holdsContent
 * @param {Set<Element>} spinning
 */
function placeholderFacts(element, root, holdsContent, spinning) {
  let [slot, outer] = [element, drawnParent(element)];
  for (; slot !== root && outer && holdsNoContent(outer); outer = drawnParent(outer)) slot = outer;
  const room = slot.getBoundingClientRect();
  // Words beside a spinner, or a wrapper around it, do not make it larger.
  const spinner = [...spinning].find((one) => drawnContains(slot, one) && isRendered(one));
  const { width, height } = (spinner ?? element).getBoundingClientRect();
  return {
    side: Math.max(width, height),
    room: holdsContent ? 0 : (Math.min(room.width, innerWidth) * Math.min(room.height, innerHeight)) / (innerWidth * innerHeight),
    in_line: slot !== root && getComputedStyle(slot).display.startsWith("inline") && outer !== null && (ownTexts(outer).length > 0 || outer.matches(CONTROLS)),
    has_words: PATTERNS.loading_text.test(shownWords(slot).slice(0, 200)),
    spins: spinner !== undefined && (spinner.getAnimations().some(spins) || spinner.querySelector(ENDLESS_SVG_ROTATION) !== null),
  };
}

/**
 * Whether a splash screen or a full-screen spinner covers the main area.
 * @param {Element[]} contentElements the first things that the main area shows
 */
function isUnderASplash(contentElements) {
  const cover = drawnClosest(document.elementFromPoint(innerWidth / 2, innerHeight / 2), (element) =>
    fillsScreen(element) && /absolute|fixed/.test(getComputedStyle(element).position));
  if (!cover || !isRendered(cover) || cover.matches("iframe") || cover.querySelector(`${CONTROLS},iframe`) || shownWords(cover).length > THRESHOLDS.splash_max_characters) return false;
  const isOpaque = toRgba(getComputedStyle(cover).backgroundColor)[3] > THRESHOLDS.opaque_min_alpha;
  if (!isOpaque && ![...spinningElements([document])].some((one) => cover.contains(one))) return false;
  const outside = contentElements.filter((shown) => !drawnContains(cover, shown));
  const hits = outside.map((shown) => document.elementFromPoint(...centreOf(shown.getBoundingClientRect())));
  return hits.some(Boolean) && hits.every((hit) => !hit || cover.contains(hit));
}

/** Whether an element is nearly as wide and as high as the viewport. */
function fillsScreen(/** @type {Element} */ element) {
  const { width, height } = element.getBoundingClientRect();
  return width > THRESHOLDS.full_screen_min_share * innerWidth && height > THRESHOLDS.full_screen_min_share * innerHeight;
}
