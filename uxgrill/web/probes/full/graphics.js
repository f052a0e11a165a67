// Lists what shows where a control is and what state it has: a field's edge, an icon with no words, a checked mark.

const TYPED_OR_CHOSEN_IN = "select,textarea,[contenteditable=true i][role=textbox],input:not([type=checkbox i],[type=radio i],[type=range i]," +
  "[type=color i],[type=image i],[type=file i],[type=button i],[type=submit i],[type=reset i])";
const CHECKED = "input:checked,:is([role=checkbox],[role=radio],[role=switch])[aria-checked=true i]";
const SVG_SHAPES = "path,rect,circle,ellipse,line,polyline,polygon,text,use";
// The borders that Chromium and Firefox give a field in light and dark schemes.
const BROWSER_BORDER = /^rgb\((118, 118, 118|133, 133, 133|143, 143, 157)\)$/;

/** @typedef {{kind: string, drawnBy: Element, box: Edges, parts: Element[]}} Graphic `box` is where `parts` draw it */

/** An element's style, and those of the pseudo-elements that it has. */
function stylesOf(/** @type {Element} */ element) {
  return [null, "::before", "::after"].map((name) => getComputedStyle(element, name)).filter((style, i) => !i || (style.content !== "none" && style.opacity !== "0"));
}

/**
 * The colours that an element's styles paint. A thin line never reaches its colour in pixels, so they count besides.
 * @param {Element} element
 * @param {boolean} withBorders whether its own borders are a part of the graphic
 * @returns {Rgba[]}
 */
function declaredColours(element, withBorders) {
  const colours = stylesOf(element).flatMap((style, i) => [
    style.backgroundColor,
    ...["top", "right", "bottom", "left"].flatMap((side) =>
      ((i || withBorders) && parseFloat(style.getPropertyValue(`border-${side}-width`)) > 0 ? style.getPropertyValue(`border-${side}-color`) : [])),
    ...(style.outlineStyle === "none" ? [] : [style.outlineColor]),
    ...((i ? /^"[^"]/.test(style.content) : isSymbol(element)) ? [style.webkitTextFillColor] : []),
    // The shapes that a `use` draws may take the colour of the text.
    ...(element.matches(SVG_SHAPES) ? [style.fill, style.stroke, element.matches("use") ? style.color : "none"].filter((paint) => !/^(none|url)/.test(paint)) : []),
  ]).map(toRgba);
  const shadows = shadowsOf(getComputedStyle(element)).filter((shadow) => withBorders && !shadow.blur).map((shadow) => shadow.colour);
  return [...colours, ...shadows].flatMap(([red, green, blue, alpha]) => (alpha > 0 ? [[red, green, blue, effectiveOpacity(element, alpha)]] : []));
}

/** Whether an element draws a picture whose colours its styles do not tell. */
function drawsAnImage(/** @type {Element} */ element) {
  return element.matches("img") || stylesOf(element).some((style) => /url\(/.test(style.backgroundImage + style.content) || style.filter !== "none");
}

/** @returns {Graphic | null} a field's edge, which a wrapper that fits it closely may draw */
function edgeOf(/** @type {Element} */ field) {
  const [style, own] = [getComputedStyle(field), field.getBoundingClientRect()];
  const isUnstyled = style.appearance !== "none" && (style.borderTopStyle === "inset" || BROWSER_BORDER.test(style.borderTopColor));
  const isDocument = own.height > innerHeight / 2; // an editor that fills its pane needs no edge to be found
  if (isUnstyled || isDocument || field.matches("[readonly]")) return null;
  const parts = [field];
  for (let outer = drawnParent(field); outer; outer = drawnParent(outer)) {
    const { width, height } = outer.getBoundingClientRect();
    if (height > own.height + THRESHOLDS.field_wrapper_max_extra_height_px || width > own.width + THRESHOLDS.field_wrapper_max_extra_width_px) break;
    if (declaredColours(outer, true).length) parts.push(outer);
  }
  const drawnBy = parts[parts.length - 1];
  return { kind: "edge", drawnBy, box: drawnBy.getBoundingClientRect(), parts };
}

/** Whether an element is small enough for an icon, a check box or a switch. */
function isIconSized(/** @type {Element} */ element) {
  const { width, height } = element.getBoundingClientRect();
  return isRendered(element) && Math.min(width, height) > THRESHOLDS.thin_line_max_px && Math.max(width, height) <= THRESHOLDS.icon_max_px;
}

/** @returns {Graphic | null} the icon of a control that has exactly one */
function iconIn(/** @type {Element} */ control) {
  const isIcon = (/** @type {Element} */ part) => (part instanceof SVGElement ? !part.ownerSVGElement : part.matches("img") ? /svg/i.test(part.getAttribute("src") ?? "")
    : isSymbol(part) || stylesOf(part).some((style, i) => /url\(/.test(style.maskImage + style.backgroundImage) || (i && /^"[^"]/.test(style.content))));
  const icons = drawnTree(control).filter((part) => isIconSized(part) && isIcon(part));
  if (icons.length !== 1 || drawnTree(control).some((part) => part.matches(SELECTORS.logo_or_avatar))) return null;
  return { kind: "icon", drawnBy: icons[0], box: icons[0].getBoundingClientRect(), parts: drawnTree(icons[0]) };
}

/**
 * The box that shows a checked state: the control, or what stands in for it in or beside it, or in its label.
 * @param {Element} control
 * @param {(element: Element) => boolean} hasWords
 * @returns {Graphic | null}
 */
function markOf(control, hasWords) {
  if (control.matches("input") && isIconSized(control) && getComputedStyle(control).appearance !== "none") return null;
  const labels = nativeLabels(control);
  const candidates = [...drawnTree(control), ...labels.flatMap((label) => drawnTree(label)), ...(control.matches("input") ? [control.nextElementSibling ?? []].flat() : [])];
  const drawnBy = candidates.find((part) => isIconSized(part) && !hasWords(part) && drawnTree(part).some((inner) => declaredColours(inner, true).length));
  if (drawnBy) return { kind: "mark", drawnBy, box: drawnBy.getBoundingClientRect(), parts: drawnTree(drawnBy) };
  for (const owner of [control, ...labels].filter(isRendered)) {
    const box = pseudoElementBox(owner, getComputedStyle(owner, "::before"));
    if (box && box.right - box.left <= THRESHOLDS.icon_max_px) return { kind: "mark", drawnBy: owner, box, parts: [owner] };
  }
  return null;
}

/** Lists the graphics of the controls in scope, as the core's `Graphic`. */
function readGraphics(/** @type {Scope} */ scope) {
  const page = pageReader(scope);
  const [showsText, { backdropOf }, selectorOf] = [showsTextTest(page), backdropFinder(page), selectorMaker(page.isMasked)];
  const hasWords = (/** @type {Element} */ element) => drawnTree(element).some((part) => showsText(part) && !isSymbol(part));
  const modal = page.all.findLast((element) => element.matches(MODAL_DIALOGS) && isRendered(element));
  const isInactive = (/** @type {Element} */ control) =>
    drawnWithin(control, ":disabled,[aria-disabled=true i],[inert],.disabled") || page.styleOf(control).cursor === "not-allowed" || (modal && !drawnContains(modal, control));

  /** @param {Element} control */
  function graphicOf(control) {
    if (control.matches(CHECKED)) return markOf(control, hasWords);
    if (!page.isVisible(control) || page.styleOf(control).pointerEvents === "none") return null;
    if (control.matches(TYPED_OR_CHOSEN_IN)) return edgeOf(control);
    return control.matches("input,label,[aria-checked]") || [control, ...allLabels(control)].some(hasWords) ? null : iconIn(control);
  }

  const controls = page.all.filter((element) => element.matches(`${CONTROLS},${TYPED_OR_CHOSEN_IN}`) && page.isInScope(element) && !isInactive(element));
  return controls.flatMap((control) => {
    const graphic = graphicOf(control);
    if (!graphic || !page.isWithinReach(graphic.drawnBy) || coverOf(graphic.drawnBy)) return [];
    const { kind, drawnBy, box, parts } = graphic;
    const origin = drawnBy.getBoundingClientRect();
    return {
      element: page.describe(control),
      kind,
      drawn_by: selectorOf(drawnBy),
      box: { x: box.left - origin.left, y: box.top - origin.top, width: box.right - box.left, height: box.bottom - box.top },
      // A box has its border whether it is checked or not.
      colours: parts.filter(isRendered).flatMap((part) => declaredColours(part, kind !== "mark" || part !== drawnBy)),
      has_image: kind !== "edge" && parts.some(drawsAnImage),
      layers: backdropOf(drawnParent(drawnBy) ?? drawnBy, []).layers,
      look: digestOf(page.describe(drawnBy).appearance + (drawnBy.getAttribute("src") ?? "")),
    };
  });
}

register({ graphics: readGraphics });
