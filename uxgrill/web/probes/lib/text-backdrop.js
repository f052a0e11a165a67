// Works out from styles what is painted behind and over a text. Where styles cannot tell, it says so, and pixels must.

/** @typedef {{background: Rgba, opacity: number}} Layer */
/**
 * @typedef {object} Backdrop
 * @property {Layer[] | null} layers the flat colours behind the text, innermost first; null if styles cannot tell
 * @property {string} effect something that changes the text's colours and that axe does not see, or ""
 * @property {boolean} [isOverlapped] only another element's box keeps the layers from being known
 * @property {number} [look] under a filter, a digest that is equal for texts which are drawn in the same colours
 */

const DRAWS_A_PICTURE = "img,svg,video,canvas,picture,object,embed,iframe";
// A blur is left out: it hides a text on purpose.
const FILTER_THAT_RECOLOURS = /(brightness|contrast|saturate|opacity)\((?!1\))|(grayscale|invert|sepia|hue-rotate)\((?!0(deg)?\))|url\(/;

/** @type {{layers: Layer[] | null, canvas: Rgba} | null} in a frame, what the page around it paints behind it */
let behindThisFrame = null;

function setBehindThisFrame(/** @type {typeof behindThisFrame} */ behind) {
  behindThisFrame = behind;
}

/** Whether a style paints a background: an image, or a colour that is not fully transparent. */
function hasBackground(/** @type {CSSStyleDeclaration} */ style) {
  return style.backgroundImage !== "none" || toRgba(style.backgroundColor)[3] > 0;
}

/** The colour of an empty page in this element's colour scheme, or under forced colours. */
function canvasColourAt(/** @type {Element} */ element) {
  const isUsual = getComputedStyle(element).colorScheme === "normal" && !document.querySelector("meta[name=color-scheme i]");
  if (isUsual && !FORCED_COLOURS.matches) return toRgba("rgb(255, 255, 255)");
  // An animation resolves the system colour, and leaves the DOM alone.
  const animation = element.animate([{ floodColor: "Canvas" }, { floodColor: "Canvas" }], { duration: Infinity });
  const colour = toRgba(getComputedStyle(element).floodColor);
  animation.cancel();
  return colour;
}

/** A style's visible box shadows. */
function shadowsOf(/** @type {CSSStyleDeclaration} */ { boxShadow }) {
  if (boxShadow === "none") return [];
  return [...boxShadow.matchAll(/(\w+\([^)]*\)) ([^,]*)/g)].flatMap(([, colour, rest]) => {
    const [x, y, blur, spread] = rest.split(" ").map(parseFloat);
    return toRgba(colour)[3] > 0 ? { colour: toRgba(colour), x, y, blur, spread, isInset: rest.includes("inset") } : [];
  });
}

/**
 * Where a pseudo-element paints a background, if that may be where a text is.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style the pseudo-element's
 * @returns {Edges | null}
 */
function pseudoElementBox(element, style) {
  if (style.content === "none" || style.opacity === "0") return null;
  const isPainted = hasBackground(style) || style.backdropFilter !== "none" || style.boxShadow.includes("inset");
  const edges = isPainted ? pseudoElementPlace(element, style)?.edges : null;
  if (!edges) return null;
  const [width, height] = [edges.right - edges.left, edges.bottom - edges.top];
  if (Math.min(width, height) <= THRESHOLDS.thin_line_max_px) return null;
  if (/absolute|fixed/.test(style.position)) return edges;
  // One in the flow has a place of its own, unless it shares a grid's cell or a margin pulls it over.
  const isPulledOver = Math.min(parseFloat(style.marginTop), parseFloat(style.marginBottom)) < -height / 2 || parseFloat(style.marginRight) < -width / 2;
  return isPulledOver || style.gridRowStart !== "auto" ? edgesOf(element.getBoundingClientRect()) : null;
}

/** The band in the middle of a line where its letters are. The boxes of tightly set lines overlap each other. */
function middleOf(/** @type {Edges} */ { left, top, right, bottom }) {
  const margin = (bottom - top) / 4;
  return { left: left + 1, top: top + margin, right: right - 1, bottom: bottom - margin };
}

/**
 * Indexes all that the page paints, by place: the `boxes` of elements, their `pseudoElements` and their `texts`.
 * @param {Visibility} visibility
 * @param {(element: Element) => Edges[]} linesOf
 */
function paintedPlaces({ styleOf }, linesOf) {
  const places = { boxes: boxIndex(), pseudoElements: boxIndex(), texts: boxIndex() };
  for (const element of allElements()) {
    if (!isRendered(element)) continue;
    const style = styleOf(element);
    const shadows = shadowsOf(style);
    const spread = Math.max(0, ...shadows.map((shadow) => (shadow.isInset || shadow.spread <= THRESHOLDS.thin_line_max_px ? 0 : shadow.spread)));
    const isVeil = spread > 0 || shadows.some((shadow) => shadow.isInset) || style.backdropFilter !== "none"
      || (style.position === "absolute" && parseFloat(style.borderTopWidth) > THRESHOLDS.thin_line_max_px);
    if (isVeil || hasBackground(style) || element.matches(DRAWS_A_PICTURE)) {
      for (const { left, top, right, bottom } of element.getClientRects()) {
        places.boxes.add({ left: left - spread, top: top - spread, right: right + spread, bottom: bottom + spread }, element);
      }
    }
    for (const name of ["::before", "::after"]) {
      const pseudo = getComputedStyle(element, name);
      const box = pseudoElementBox(element, pseudo);
      // One that dims the whole page is there for a drawer or a menu, and tells nothing about the texts under it.
      if (box && pseudo.position === "fixed" && Number(pseudo.zIndex) > 0) places.boxes.add(box, document.head);
      else if (box) places.pseudoElements.add(box, element);
    }
    for (const line of linesOf(element)) places.texts.add(middleOf(line), element);
  }
  return places;
}

/**
 * What one element paints behind all that it holds.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {boolean} paintsTheCanvas its background fills the page, whatever its box
 */
function paintOf(element, style, paintsTheCanvas) {
  const hasBox = style.display !== "contents";
  const isPainted = hasBox && style.visibility === "visible";
  const background = toRgba(isPainted ? style.backgroundColor : "rgba(0, 0, 0, 0)");
  const insetShadows = isPainted ? shadowsOf(style).filter((shadow) => shadow.isInset) : [];
  // A field's picture that is not repeated is an icon, such as a list's arrow, and its padding keeps the text off it.
  const isIcon = element.matches(FIELDS_WITH_TEXT) && !/gradient/.test(style.backgroundImage) && style.backgroundRepeat.startsWith("no-repeat");
  const filter = FILTER_THAT_RECOLOURS.test(style.filter) || style.mixBlendMode !== "normal" ? style.filter + style.mixBlendMode : "";
  const isPictured = (style.backgroundImage !== "none" && !isIcon) || style.backdropFilter !== "none"
    || (background[3] > 0 && style.backgroundClip === "text") || /blur\((?!0px)/.test(style.filter)
    || (background[3] < 1 && style.filter.includes("drop-shadow"));
  const opacity = hasBox ? Number(style.opacity) : 1;
  const isSvg = element instanceof SVGSVGElement;
  if (!(background[3] > 0 || opacity < 1 || filter || isPictured || isSvg || insetShadows.length)) return null;
  const box = paintsTheCanvas ? null : edgesOf(element.getBoundingClientRect());
  return { element, box, background, opacity, insetShadows, filter, isPictured, isSvg };
}

/**
 * The colours of the inset shadows that lie flat behind all of some lines. Null if one reaches only a part of them.
 * @param {ReturnType<typeof shadowsOf>} shadows
 * @param {Edges} box of the element that has the shadows
 * @param {Edges[]} lines
 */
function shadowColoursBehind(shadows, { left, top, right, bottom }, lines) {
  const colours = [];
  for (const { colour, x, y, blur, spread } of shadows) {
    const depth = spread + blur / 2;
    const unshaded = { left: left + x + depth, top: top + y + depth, right: right + x - depth, bottom: bottom + y - depth };
    if (2 * (spread - blur) >= Math.min(right - left, bottom - top)) colours.push(colour);
    else if (!lines.every((line) => encloses(unshaded, line))) return null;
  }
  return colours;
}

/**
 * Makes the functions that tell what lies behind a text. They cache, so they are good for one look at the page only.
 * @param {Visibility} visibility
 */
function backdropFinder(visibility) {
  const { styleOf, clippersOf, clippersInside } = visibility;
  const [root, showsText] = [document.documentElement, showsTextTest(visibility)];
  const linesOf = memoize((/** @type {Element} */ element) => lineBoxes(ownTexts(element)).map(edgesOf));
  const lazyPlaces = memoize((/** @type {null} */ _) => paintedPlaces(visibility, linesOf));
  const canvasPainter = hasBackground(styleOf(root)) ? root : document.body;
  const canvas = canvasColourAt(root);
  // A frame is transparent, unless its colour scheme differs from that of the page around it.
  const aroundFrame = behindThisFrame?.canvas.join() === canvas.join() ? behindThisFrame : null;
  const outermost = aroundFrame ? aroundFrame.layers : [{ background: canvas, opacity: 1 }];
  const isOnWhite = outermost?.every(({ background, opacity }) => opacity === 1 && background.slice(0, 3).every((part) => part === 255));
  const canvasEffect = isOnWhite ? "" : aroundFrame ? "frame" : "color-scheme";

  /** @type {(element: Element | null) => Element[]} */
  const selfAndAncestors = memoize((element) => (element ? [element, ...selfAndAncestors(drawnParent(element))] : []));
  /** The backgrounds of its own ancestors may lie over such a text. */
  const isSentToTheBack = selfOrAncestorTest((element) => styleOf(element).zIndex.startsWith("-"));
  /** @type {(element: Element | null) => Array<NonNullable<ReturnType<typeof paintOf>>>} of the element and its ancestors */
  const paintsOf = memoize((element) => {
    if (!element) return [];
    const [own, outer] = [paintOf(element, styleOf(element), element === canvasPainter), paintsOf(drawnParent(element))];
    return own ? [own, ...outer] : outer;
  });

  /**
   * Whether something of one kind is painted on a line of `owner`. What is scrolled out of its pane only seems to be.
   * @param {keyof ReturnType<typeof paintedPlaces>} kind
   * @param {Element} owner
   * @param {Edges} line
   * @param {(other: Element) => boolean} counts
   */
  function isPaintedOn(kind, owner, line, counts, panesOf = clippersOf) {
    const showsThere = (/** @type {Element} */ element, /** @type {Element} */ other) =>
      panesOf(element).every((pane) => selfAndAncestors(other).includes(pane) || overlap(pane.getBoundingClientRect(), line));
    return lazyPlaces(null)[kind].some(line, (box, other) => overlap(box, line) && counts(other) && showsThere(other, owner) && showsThere(owner, other));
  }

  /**
   * @param {Element} element
   * @param {Edges[]} lines of its text
   * @returns {Backdrop}
   */
  function backdropOf(element, lines) {
    const [style, middles, paints] = [styleOf(element), lines.map(middleOf), paintsOf(element)];
    const layers = [];
    let effect = FORCED_COLOURS.matches && style.forcedColorAdjust === "auto" ? "forced-colors" : "";
    let [isKnown, showsThrough] = [style.textShadow === "none", true];
    for (const { element: outer, box, background, opacity, insetShadows, isPictured, isSvg } of paints) {
      // A text in a pane can be scrolled to anywhere in that pane, and shows nowhere else.
      const pane = clippersInside(element).findLast((one) => drawnContains(outer, one))?.getBoundingClientRect();
      const isAllOnIt = !box || middles.every((line) => encloses(box, line)) || (pane !== undefined && encloses(box, middleOf(pane)));
      const isOnIt = isAllOnIt || (pane ? [pane] : middles).some((place) => overlap(box, place));
      if (showsThrough && isOnIt) {
        const shades = box ? shadowColoursBehind(insetShadows, box, middles) : [];
        if (shades?.length !== 0) effect = "inset-shadow";
        if (isSvg) effect = "svg";
        isKnown &&= shades !== null && !isPictured && !isSvg && (isAllOnIt || background[3] === 0);
        layers.push(...(shades ?? []).map((shade) => ({ background: shade, opacity: 1 })));
      }
      if ((isOnIt && background[3] > 0) || opacity < 1) layers.push({ background: isOnIt ? background : toRgba("rgba(0, 0, 0, 0)"), opacity });
      showsThrough = opacity < 1 || (showsThrough && !(isOnIt && background[3] === 1));
    }
    if (showsThrough && canvasEffect) {
      effect ||= canvasEffect;
      isKnown &&= outermost !== null;
      layers.push(...(outermost ?? []));
    }

    /** @type {(kind: Parameters<typeof isPaintedOn>[0], counts: (other: Element) => boolean) => boolean} */
    const shares = (kind, counts) => middles.some((line) => isPaintedOn(kind, element, line, counts));
    if (shares("pseudoElements", () => true)) [effect, isKnown] = ["pseudo-element", false];
    isKnown &&= !shares("texts", (other) => other !== element && fillOf(styleOf(other))[3] > 0 && showsText(other));
    const isOverlapped = isKnown && (isSentToTheBack(element) || shares("boxes", (other) => !selfAndAncestors(element).includes(other)));
    isKnown &&= !isOverlapped;
    if (!paints.some((paint) => paint.filter)) return { layers: isKnown ? layers : null, effect, isOverlapped };
    const parts = [fillOf(style), ...paints.map((paint) => paint.filter), ...layers.flatMap(Object.values)];
    return { layers: null, effect: "filter", look: isKnown ? digestOf(parts.join()) : 0 };
  }

  /** What a frame element's own page shows behind the frame, for `setBehindThisFrame`. */
  function behindFrame(/** @type {Element} */ frame) {
    return { layers: backdropOf(frame, []).layers, canvas: canvasColourAt(frame) };
  }
  return { backdropOf, behindFrame, isPaintedOn, linesOf, canvasPainter };
}
