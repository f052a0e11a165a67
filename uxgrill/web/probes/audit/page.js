// Small facts about the document as a whole.

const CAN_CHANGE_THE_PAGE =
  "script:not([type*=json i]),iframe,frame,object,embed,meta[http-equiv=refresh i],[onload],[onerror],[onfocus],[ontoggle],[onscroll],[onanimationend]";

function isErrorPage() {
  return /^(chrome-error:|about:(neterror|certerror|blocked))/.test(document.documentURI);
}

/** What the collector watches while a page settles, as the core's `PageState`. */
function readState(/** @type {Element[]} */ elements = allElements()) {
  const roots = rootsOf(elements);
  const inFrames = /** @type {HTMLIFrameElement[]} */ (selectEverywhere("iframe", roots))
    .reduce((sum, frame) => sum + (frame.contentDocument?.getElementsByTagName("*").length ?? 0), 0);
  const animations = roots.flatMap((root) => root.getAnimations()).filter(endsSoon);
  return {
    url: location.href,
    stable_path: stableCode(percentDecoded(location.pathname + (/^#[/!]/.test(location.hash) ? location.hash : ""))),
    document_id: DOCUMENT_ID,
    ready_state: document.readyState,
    element_count: elements.length + inFrames,
    finite_animations: animations.length,
    animated: digestOf(animations.map((one) => /** @type {any} */ (one).animationName ?? /** @type {any} */ (one).transitionProperty).join()),
    started: digestOf(animations.map((one) => one.startTime ?? "").join("")),
    is_error_page: isErrorPage(),
    password_field: selectEverywhere("input[type=password]", roots).some(isRendered),
    modal_dialog: selectEverywhere(MODAL_DIALOGS, roots).some(isRendered),
    focus_in_foreign_frame: focusIsInForeignFrame(),
    scrolled_to: [visualViewport?.pageLeft ?? scrollX, visualViewport?.pageTop ?? scrollY],
  };
}

/**
 * `readState`, with what the main area shows and the open dialog.
 * @param {Scope & {dialog_first?: boolean, finish_animations?: boolean, skip_content?: boolean}} request
 */
function readStateAndContent(request) {
  const elements = allElements();
  if (document.readyState === "loading") return readState(elements);
  if (request.finish_animations) finishAnimations(rootsOf(elements));
  const kinds = new Set(elements.map((element) => element.localName + (element.getAttribute("class") ?? "")));
  const state = { ...readState(elements), kinds: digestOf([...kinds].sort().join().replace(/\d+/g, "")) };
  if (request.skip_content) return state;
  const area = mainArea(request, elements);
  const content = readContent(request, area);
  const custom = elements.filter((element) => element.localName.includes("-") && element.matches(":defined"));
  return {
    ...state,
    has_scripts: custom.length > 0 || elements.some((element) => element.matches(CAN_CHANGE_THE_PAGE)),
    // The session then looks for closed shadow roots, which may hold the content that is waited for.
    may_hide_content: !content.characters || custom.some((element) => !element.shadowRoot && !element.firstElementChild && takesUpRoom(element)),
    content,
    dialog: area.dialog && dialogFacts(area.dialog, request),
  };
}

/** Whether the viewport tag has a phone lay the page out at the width of its screen. */
function asksForDeviceWidth() {
  const content = [...document.querySelectorAll("meta[name=viewport i]")].pop()?.getAttribute("content") ?? "";
  return /width\s*=/i.test(content) ? /device-width/i.test(content) : /initial-scale/i.test(content);
}

/** The viewport's size in CSS pixels, its pixel ratio and whether it takes touch, as the core's `Screen`. */
function readScreen() {
  const touch = navigator.maxTouchPoints > 0;
  // A phone's innerWidth grows with the content, but what it shows at its zoom is still the screen.
  const shown = touch && visualViewport && visualViewport.scale !== 1 ? visualViewport : null;
  return {
    width: Math.round(shown ? shown.width * shown.scale : innerWidth),
    height: Math.round(shown ? shown.height * shown.scale : innerHeight),
    scale: devicePixelRatio,
    touch,
  };
}

function readPreferences() {
  /** @param {string} query */
  const holds = (query) => matchMedia(`(${query})`).matches;
  return {
    dark_mode: holds("prefers-color-scheme: dark"),
    reduced_motion: holds("prefers-reduced-motion: reduce"),
    forced_colors: holds("forced-colors: active"),
    locale: navigator.language,
  };
}

register({
  screen: readScreen,
  preferences: readPreferences,
  state: () => readState(),
  "state-and-content": readStateAndContent,
  title: () => ({ text: document.title }),
  markup: () => document.documentElement.getHTML({ shadowRoots: allRoots().filter((root) => root instanceof ShadowRoot) }),
  "fits-device": asksForDeviceWidth,
  "visible-text": readVisibleText,
  "is-error-page": isErrorPage,
});
