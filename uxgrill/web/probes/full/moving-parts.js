// What moves on a page by itself, and what might stop it.

const MOVES = /^(transform|translate|rotate|scale|left|right|top|bottom|inset|margin|width|height|offset|opacity|visibility|backgroundPosition|textIndent|strokeDash|clipPath)/;
const MAY_BE_ANIMATED = /\.(gif|apng|webp)([?#]|$)|^data:image\/(gif|apng|webp)/i;
const FETCH_PICTURE_MS = 3000;

/** @typedef {{element: Element, kind: string, seconds: number | null}} MovingPart null seconds never end */

/**
 * Whether a style sheet has a `prefers-reduced-motion` rule for this element's animation.
 * @param {Element} element
 */
function respectsReducedMotion(element) {
  /** @type {(rules: Iterable<CSSRule>, isAsked: boolean) => boolean} */
  const has = (rules, isAsked) => [...rules].some((rule) => {
    if (rule instanceof CSSStyleRule) return isAsked && /animation/.test(rule.style.cssText) && matchesRule(element, withoutPseudos(rule.selectorText, ["before", "after"]));
    return rule instanceof CSSGroupingRule && has(rule.cssRules, isAsked || (rule instanceof CSSMediaRule && /reduced-motion/.test(rule.conditionText)));
  });
  return [...document.styleSheets].some((sheet) => has(rulesOf(sheet), false));
}

/**
 * The running animations, marquees, videos that play by themselves, and pictures that may be animated.
 * @param {PageReader} page
 * @returns {MovingPart[]}
 */
function movingPartsOf(page) {
  const animations = rootsOf(page.all).flatMap((root) => root.getAnimations()).flatMap((animation) => {
    const { effect, playState, timeline } = animation;
    if (!(effect instanceof KeyframeEffect) || !effect.target || playState !== "running" || !(timeline instanceof DocumentTimeline)) return [];
    const seconds = Number(effect.getComputedTiming().activeDuration) / 1000;
    const moves = effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => name !== "offset" && MOVES.test(name)));
    return moves ? [{ element: effect.target, kind: "animation", seconds: Number.isFinite(seconds) ? seconds : null }] : [];
  });
  const others = page.all.flatMap(/** @returns {MovingPart[]} */ (element) => {
    if (element.matches("marquee:not([scrollamount='0'],[loop])")) return [{ element, kind: "marquee", seconds: null }];
    if (element.matches("svg") && element.querySelector("[repeatCount=indefinite]") && !(/** @type {SVGSVGElement} */ (element).animationsPaused())) {
      return [{ element, kind: "animation", seconds: null }];
    }
    if (element instanceof HTMLVideoElement && element.autoplay && !element.paused && !element.controls && !element.srcObject) {
      return [{ element, kind: "video", seconds: element.loop || !Number.isFinite(element.duration) ? null : element.duration }];
    }
    const isPicture = element instanceof HTMLImageElement && element.naturalWidth > 1 && MAY_BE_ANIMATED.test(element.currentSrc);
    return isPicture ? [{ element, kind: "picture", seconds: 0 }] : [];
  });
  return [...animations, ...others];
}

/**
 * Lists what moves by itself, with the facts that tell whether it can be stopped or only shows that something loads.
 * @param {Scope & {stop_words: string}} request
 */
function readMovingParts({ stop_words, ...scope }) {
  const page = pageReader(scope);
  // What blinks is see-through half of the time, and what decorates is hidden from screen readers only.
  const parts = movingPartsOf(page).filter(({ element }) => page.isInScope(element) && element.checkVisibility()
    && isRendered(drawnParent(element) ?? element) && page.isWithinReach(drawnParent(element) ?? element));
  if (!parts.length) return [];
  const buttons = page.all.filter((one) => one.matches("button,[role=button],[role=switch],input,a[href^='#']") && one.checkVisibility());
  const hasStop = buttons.some((button) => new RegExp(stop_words, "i").test(page.nameOf(button)));
  const textLength = readVisibleText().trim().length;
  return parts.map(({ element, ...facts }) => {
    const withParent = [element, drawnParent(element)].filter((one) => one !== null);
    const { offsetWidth, offsetHeight } = /** @type {HTMLElement} */ (element);
    return {
      element: page.describe(element),
      ...facts,
      side: Math.max(offsetWidth ?? element.clientWidth, offsetHeight ?? element.clientHeight) || element.getBoundingClientRect().width,
      says_wait: drawnWithin(element, "[role=progressbar],[role=status],[aria-busy=true],progress") !== null
        || withParent.some((one) => PATTERNS.busy_indicator_name.test(["class", "id", "alt", "aria-label"].map((name) => one.getAttribute(name)).join(" "))),
      has_stop: hasStop,
      has_button_beside: buttons.some((button) => withParent.some((one) => !one.matches("body,main") && drawnContains(one, button)) || drawnContains(button, element)),
      heeds_preference: facts.kind === "animation" && respectsReducedMotion(element),
      is_alone: textLength === 0,
    };
  });
}

/**
 * The bytes of a picture that the page has loaded already, in base64. Null if they are not to be had.
 * @param {{selector: string, max_bytes: number}} request
 */
async function readPictureBytes({ selector, max_bytes }) {
  const source = /** @type {HTMLImageElement | null} */ (elementAt(selector))?.currentSrc ?? "";
  if (source.startsWith("data:")) return /;base64,(.*)/.exec(source)?.[1] ?? null;
  if (!source.startsWith(`${location.origin}/`)) return null;
  try {
    const response = await fetch(source, { cache: "force-cache", mode: "same-origin", signal: AbortSignal.timeout(FETCH_PICTURE_MS) });
    const bytes = new Uint8Array(await response.arrayBuffer());
    if (!response.ok || bytes.length > max_bytes) return null;
    let text = "";
    for (let start = 0; start < bytes.length; start += 0x8000) text += String.fromCharCode(...bytes.subarray(start, start + 0x8000));
    return btoa(text);
  } catch {
    return null;
  }
}

register({ "moving-parts": readMovingParts, "picture-bytes": readPictureBytes });
